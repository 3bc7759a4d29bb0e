// Fragment shaders that light a mesh. Every model, and every table, is kerato's exported GLSL from models.js.
'use strict';

const samplerOf = (shader, texture) => `${shader.entry}_${texture.name}`;
const uniformOf = (parameter) => (parameter.isControl ? 'controls.' : 'input_') + parameter.name;

/** The shader's text, with uniforms for its textures. */
function included(shader) {
  return shader.source + shader.textures.map((t) => `uniform highp sampler${t.size.length}D ${samplerOf(shader, t)};\n`).join('');
}

/** A call with these arguments by name. Any other is a vector of the scene, or a slider's uniform. */
function called(shader, given = {}) {
  const loose = shader.parameters.filter((p) => !p.isControl).map((p) => given[p.name] ?? (p.isVector ? p.name : uniformOf(p)));
  const textures = shader.textures.map((texture) => samplerOf(shader, texture));
  return `${shader.entry}(${[...loose, ...(shader.controls ? ['controls'] : []), ...textures].join(', ')})`;
}

function sliderUniforms(model) {
  const loose = model.parameters.filter((p) => !p.isVector && !p.isControl);
  return loose.map((p) => `uniform ${p.width > 1 ? 'vec3' : 'float'} ${uniformOf(p)};\n`).join('') +
    (model.controls ? `uniform ${model.controls} controls;\n` : '');
}

const SCATTERING = {
  none: { label: 'none', glsl: () => 'direct *= exp(-fibers);' },
  diffuse: {
    label: "Karis's diffuse stand-in",
    glsl: ({ diffuse }) => `
      float shadow = exp(-0.5 * fibers);
      direct = exp(-fibers) * direct + shadow * 0.5 * ${called(diffuse, { sigma_a: 'absorption', scatter: '1.0', shadow: 'shadow' })};`,
  },
  dual: {
    label: 'dual scattering',
    glsl: ({ dualSlab }) => {
      const slab = (depth) => called(dualSlab, { depth, forward: 'forward', backward: 'backward' });
      return `
        averagesAt(dot(tangent, light), forward, backward);
        vec3 through = ${slab('fibers')}.transmitted, returned = (1.0 - exp(-fibersBehind)) * ${slab('200.0')}.multiple;
        // Light that several fibers have spread is a broad lobe, toward the light or away from it.
        float facing = dot(light, view), broad = sqrt(max(1.0 - pow(dot(tangent, light), 2.0), 0.0)) / (PI * PI);
        direct = exp(-fibers) * direct + broad * ((through - exp(-fibers)) * (backward * (1.0 + facing) + forward * (1.0 - facing)) +
                                                  through * returned * (1.0 + facing));`;
    },
  },
};

const SHADING = {
  hair(model, mesh, state) {
    const { averages, dualSlab, diffuse } = PAGE.helpers;
    const lookup = called(averages, { theta_radians: 'asin(min(abs(sine), 1.0))', sigma_a: 'absorption[c]', beta_n: 'roughnessAround' });
    return [averages, dualSlab, diffuse].map(included).join('') + `
      uniform sampler2D strandMap;
      uniform vec3 absorption;
      uniform float roughnessAround, parallax, shift, isDithered, frame;

      void averagesAt(float sine, out vec3 forward, out vec3 backward) {
          for (int c = 0; c < 3; ++c) {
              KeratoAveragesResult averages = ${lookup};
              forward[c] = averages.forward;
              backward[c] = averages.backward;
          }
      }

      void main() {
          vec3 tangent, forward, backward, light = toLight, view = cameraView;
          float coverage = 1.0, fibers, fibersBehind, buried;
          ${mesh.fragment}
          // Each pixel of each strand steps through its thresholds by the golden ratio, so their mean soon is its coverage.
          float threshold = fract(random(uvec3(gl_FragCoord.xy, instance)).x + 0.618034 * frame);
          if (coverage <= (isDithered > 0.0 ? threshold : 0.5)) discard;

          averagesAt(dot(tangent, view), forward, backward);
          vec3 open = ${called(dualSlab, { depth: 'buried + 0.25 * fibersBehind', forward: 'forward', backward: 'backward' })}.transmitted;
          vec3 sky = ambient * (forward + backward) * open, direct = ${called(model)};
          ${SCATTERING[state.scattering].glsl(PAGE.helpers)}
          color = vec4(irradiance * direct + sky, 1.0);
      }`;
  },

  eye: (model, mesh) => `
    void main() {
        vec3 light = toLight, view = cameraView;
        ${mesh.fragment}
        color = vec4(irradiance * ${called(model)}.direct + ${called(model)}.ambient, 1.0);
    }`,

  sphere: (model, mesh) => `
    uniform float frame;

    // The model's own, from directions that crowd around the mirror's, so that they find a highlight of any width.
    vec3 albedoOf(vec3 normal, vec3 view) {
        const int count = 128;
        vec3 mirrored = reflect(-view, normal), sum = vec3(0.0);
        vec3 side = normalize(cross(mirrored, vec3(0.0, 1.0, 1e-3))), up = cross(mirrored, side);
        vec2 shift = fract(0.5 + frame * vec2(0.7548777, 0.5698403));
        for (int i = 0; i < count; ++i) {
            float u = (float(i) + shift.x) / float(count), angle = PI * u * u * u * u, turn = 2.0 * PI * fract(shift.y + 0.618034 * float(i));
            vec3 light = cos(angle) * mirrored + sin(angle) * (cos(turn) * side + sin(turn) * up);
            if (dot(light, normal) > 0.0) sum += u * u * u * sin(angle) * ${called(model)};
        }
        return 8.0 * PI * PI / float(count) * sum;
    }

    void main() {
        vec3 light = toLight, view = cameraView;
        ${mesh.fragment}
        color = vec4(irradiance * ${called(model)} + ambient * albedoOf(normal, view), 1.0);
    }`,
};

function sourcesOf(model, mesh, state) {
  const shared = mesh.shared ?? '';
  return [
    `${VERTEX_GLSL}${shared}\nvoid main() {${mesh.vertex}\n}`,
    `${included(model)}${FRAGMENT_GLSL}${shared}\n${sliderUniforms(model)}uniform float irradiance, ambient;\nout vec4 color;\n` +
      SHADING[model.scene](model, mesh, state),
  ];
}
