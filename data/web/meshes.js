// The shapes. None has a buffer: a vertex shader makes each from the numbers of its vertex and its instance.
//
// A mesh's `fragment` is GLSL that starts main(). For hair it sets the tangent, the coverage and the fibers on the way
// to the light and away from it.
'use strict';

const SHARED_GLSL = `
const float PI = 3.14159265;
uniform vec3 cameraRight, cameraUp, cameraView, toLight;
uniform float pixelSize, strandCount, curl;

vec4 random(uvec3 seed) {
    uvec4 v = uvec4(seed, 7u) * 1664525u + 1013904223u;  // PCG4D, of Jarzynski and Olano 2020
    for (int turn = 0; turn < 2; ++turn) {
        v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
        if (turn == 0) v ^= v >> 16u;
    }
    return vec4(v >> 8u) / 16777216.0;
}
`;

const VARYINGS = ['vec3 position', 'vec3 along', 'vec3 outward', 'vec2 inSection', 'vec2 onCard', 'float thinness'];
const varyings = (way) => VARYINGS.map((varying) => `${way} ${varying};\n`).join('') + `flat ${way} int instance;\n`;

const VERTEX_GLSL = SHARED_GLSL + varyings('out') + `
uniform vec2 clipScale, jitter;

void emit(vec3 point) {
    position = point;
    instance = gl_InstanceID;
    gl_Position = vec4(clipScale * vec2(dot(point, cameraRight), dot(point, cameraUp)) + jitter, -0.25 * dot(point, cameraView), 1.0);
}

vec2 sunflower(float index, float count) {
    float turn = 2.0 * PI * fract(index * 0.618034);
    return sqrt(index / count) * vec2(cos(turn), sin(turn));
}

// The point of the lock at a place in its round section, and s of the way down.
vec3 lockPoint(vec2 place, float s, vec4 seed, float wander) {
    float radius = 0.2 + 0.2 * smoothstep(0.0, 0.45, s) - 0.16 * smoothstep(0.6, 1.0, s);
    vec2 clump = 0.014 * sin(10.0 * s + 7.0 * place + 4.0 * place.yx);
    vec2 loose = curl * (0.35 + s) * (clump + wander * sin(20.0 * (0.5 + seed.x) * s + 6.3 * seed.yz));
    return vec3(radius * place.x + curl * (0.35 + s) * 0.085 * sin(7.4 * s + 0.4) + loose.x, 1.1 - 2.05 * s,
                0.45 * radius * place.y + curl * (0.105 * sin(10.5 * s - 0.6 + 0.5 * place.x) - 0.12 * place.x * place.x) + loose.y);
}

vec3 lockTangent(vec2 place, float s, vec4 seed, float wander) {
    return normalize(lockPoint(place, s + 0.005, seed, wander) - lockPoint(place, s - 0.005, seed, wander));
}

// A corner of a grid of triangles, from 0 to 1 each way.
vec2 gridPoint(int columns, int rows) {
    int cell = gl_VertexID / 6, corner = gl_VertexID % 6;
    return vec2(cell % columns + ((0x1A >> corner) & 1), cell / columns + ((0x34 >> corner) & 1)) / vec2(columns, rows);
}

vec3 onSphere(vec2 grid) {
    return vec3(sin(PI * grid.y) * vec2(cos(2.0 * PI * grid.x), sin(2.0 * PI * grid.x)), cos(PI * grid.y));
}
`;

const FRAGMENT_GLSL = SHARED_GLSL + varyings('in') + `
// Fibers to the surface of the lock, which holds a dozen from front to back.
float fibersToward(vec3 direction) {
    vec2 step = direction.xz / vec2(1.0, 0.45);
    float a = max(dot(step, step), 0.02), b = dot(inSection, step);
    float reach = (sqrt(max(b * b + a * (1.0 - dot(inSection, inSection)), 0.0)) - b) / a;
    return strandCount > 1.0 ? 7.0 * max(reach, 0.0) : 0.0;
}
`;

const SEGMENTS = 40, CARDS = 180, SHELLS = 48;
const IN_THE_LOCK = 'fibers = fibersToward(toLight); fibersBehind = fibersToward(-toLight); buried = min(fibersToward(cameraView), 4.0);';

const MESHES = {
  strands: {
    label: 'tessellated strands',
    vertex: `
      vec4 seed = random(uvec3(gl_InstanceID, 0, 0));
      vec2 grid = gridPoint(1, ${SEGMENTS});
      inSection = sunflower(float(gl_InstanceID), strandCount);
      float s = grid.y * (1.0 - 0.25 * seed.w * seed.w - 0.1 * inSection.x * inSection.x), wander = seed.x < 0.015 ? 0.04 : 0.003;
      along = lockTangent(inSection, s, seed, wander);
      // A strand is drawn a pixel wide at least, and covers that much less.
      float width = 0.125 / sqrt(strandCount) * (1.0 - 0.7 * smoothstep(0.85, 1.0, grid.y)), drawn = max(width, pixelSize);
      thinness = width / drawn;
      emit(lockPoint(inSection, s, seed, wander) + (grid.x - 0.5) * drawn * normalize(cross(along, cameraView) + 1e-6));`,
    fragment: `tangent = normalize(along); coverage = thinness; ${IN_THE_LOCK}`,
    counts: (state) => [6 * SEGMENTS, state.strands],
  },
  cards: {
    label: 'cards',
    vertex: `
      vec4 seed = random(uvec3(gl_InstanceID, 1, 0));
      vec2 grid = gridPoint(1, ${SEGMENTS}), middle = 0.96 * sunflower(float(gl_InstanceID), ${CARDS}.0);
      vec2 across = normalize(vec2(middle.y + sign(middle.y + 1e-6) * 0.5, -middle.x));
      inSection = middle + (grid.x - 0.5) * 0.3 * across;
      float s = grid.y * (1.0 - 0.15 * seed.w - 0.1 * middle.x * middle.x);
      along = lockTangent(inSection, s, seed, 0.005);
      outward = normalize(cross(along, vec3(across.x, 0.0, 0.45 * across.y)));
      onCard = vec2(0.25 * (grid.x + floor(4.0 * seed.x)), grid.y);
      emit(lockPoint(inSection, s, seed, 0.005));`,
    fragment: `
      tangent = normalize(along);
      vec3 normal = normalize(outward);
      float slant = dot(cameraView, cross(normal, tangent)) / max(abs(dot(cameraView, normal)), 0.3);
      vec3 texel = texture(strandMap, onCard + vec2(parallax * 0.02 * slant * (texture(strandMap, onCard).g - 0.5), 0.0)).rgb;
      coverage = texel.r;
      tangent = normalize(tangent + 0.25 * shift * (texel.b - 0.5) * normal);
      ${IN_THE_LOCK}
      fibers += 0.8 * (1.0 - texel.g);`,
    counts: () => [6 * SEGMENTS, CARDS],
  },
  mesh: {
    label: 'solid mesh with a shift map',
    vertex: `
      vec2 grid = gridPoint(64, ${SEGMENTS});
      inSection = vec2(cos(2.0 * PI * grid.x), sin(2.0 * PI * grid.x));
      vec2 place = inSection * sqrt(1.0 - pow(grid.y, 6.0));
      along = lockTangent(inSection, grid.y, vec4(0.0), 0.0);
      outward = cross(along, cross(vec3(0.45 * inSection.x, 0.0, inSection.y), along));
      onCard = vec2(2.0 * grid.x, 0.6 * grid.y);
      emit(lockPoint(place, grid.y, vec4(0.0), 0.0));`,
    fragment: `
      vec3 texel = texture(strandMap, onCard).rgb;
      tangent = normalize(normalize(along) + 0.5 * shift * (texel.b - 0.5) * normalize(outward));
      ${IN_THE_LOCK}
      fibers += 1.2 * (1.0 - texel.g);
      buried = 1.5 * (1.0 - texel.g);`,
    counts: () => [6 * 64 * SEGMENTS, 1],
  },
  shells: {
    label: 'shell fur',
    vertex: `
      outward = onSphere(gridPoint(48, 24));
      thinness = 1.0 - float(gl_InstanceID) / ${SHELLS - 1}.0;  // the height in the fur, from the outside in
      vec3 comb = curl * vec3(0.05, -0.2, 0.0);
      along = 0.28 * outward + 2.0 * thinness * comb;
      emit((0.55 + 0.28 * thinness) * outward + thinness * thinness * comb + vec3(0.0, 0.08, 0.0));`,
    fragment: `
      vec3 normal = normalize(outward), skewed = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6) * normal;
      vec3 root = 34.0 * skewed + 64.0;  // A cell of this lattice grows one strand.
      vec4 seed = random(uvec3(root));
      float radius = 0.5 * (1.0 - thinness / (0.6 + 0.4 * seed.w)), off = length(cross(fract(root) - 0.35 - 0.3 * seed.xyz, skewed));
      coverage = thinness <= 0.0 ? 1.0 : clamp(0.5 + (radius - off) / (60.0 * pixelSize), 0.0, 1.0) * step(0.0, radius);
      tangent = normalize(normalize(along) + 0.25 * (seed.xyz - 0.5));
      buried = 3.0 * (1.0 - thinness) * (1.0 - thinness);
      fibers = (buried + 0.1) / max(dot(normal, toLight) + 0.6 * thinness, 0.03);
      fibersBehind = 4.0;`,
    counts: () => [6 * 48 * 24, SHELLS],
  },
  eyeball: {
    vertex: `
      vec2 grid = gridPoint(96, 96);
      vec3 point = eyeballRadius * onSphere(grid);
      // The cornea stands on the sphere where it meets the limbus.
      if (grid.y < 0.5 && length(point.xy) < limbusRadius)
          point.z = sqrt(eyeballRadius * eyeballRadius - limbusRadius * limbusRadius) + sag(limbusRadius) - sag(length(point.xy));
      emit(point / (${PAGE.stages.eye.framing} * eyeballRadius));`,
    fragment: `
      vec3 point = ${PAGE.stages.eye.framing} * eyeballRadius * position, normal = normalize(point);
      float fromAxis = length(point.xy);
      if (point.z > 0.0 && fromAxis < limbusRadius) normal = normalize(vec3(point.xy, corneaRadius - (1.0 + corneaConic) * sag(fromAxis)));
      vec2 uv = 0.5 + vec2(0.5, -0.5) * point.xy / (point.z > 0.0 ? eyeballRadius : max(fromAxis, 1e-6));`,
    shared: `
      uniform float eyeballRadius, limbusRadius, corneaRadius, corneaConic;
      float sag(float r) { return r * r / (corneaRadius + sqrt(corneaRadius * corneaRadius - (1.0 + corneaConic) * r * r)); }`,
    counts: () => [6 * 96 * 96, 1],
  },
  sphere: {
    vertex: `emit(onSphere(gridPoint(128, 64)) / ${PAGE.stages.sphere.framing});`,
    fragment: 'vec3 normal = normalize(position);',
    counts: () => [6 * 128 * 64, 1],
  },
};

/** Four cards of strands side by side: coverage, height, and a shift for each strand. */
function strandMap(gl) {
  const width = 1024, height = 128, card = width / 4;
  const texels = new Uint8Array(4 * width * height).map((_, i) => [0, 0, 128, 255][i % 4]);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const count = 240;
  for (let strand = 0; strand < count; ++strand) {
    const offset = 0.5 + 0.46 * (2 * random() - 1), shift = random(), phase = 6.3 * random();
    const length = 1 - 0.25 * random() - 0.5 * (offset - 0.5) ** 2;
    for (let y = 0; y < length * height; ++y) {
      const center = card * (strand % 4 + offset) + 2.5 * Math.sin(phase + (9 * y) / height);
      const radius = 2.4 * Math.min(1, 8 * (length - y / height));
      for (let x = Math.floor(center - 3); x <= center + 3; ++x) {
        const coverage = Math.min(1, radius + 0.5 - Math.abs(x + 0.5 - center)), at = 4 * (y * width + ((x + width) % width));
        if (coverage <= 0) continue;
        [255, (255 * strand) / count, 255 * shift].forEach((value, c) => (texels[at + c] += coverage * (value - texels[at + c])));
      }
    }
  }
  const texture = newTexture(gl, gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR, gl.REPEAT);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}
