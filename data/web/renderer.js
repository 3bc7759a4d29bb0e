// Draws the state a frame at a time, each with its own jitter and dither, and shows their mean.
'use strict';

const FULL_SCREEN = 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';

const ACCUMULATE = `
uniform highp sampler2D history, latest;
uniform float weight;
out vec4 color;
void main() {
    color = texelFetch(latest, ivec2(gl_FragCoord.xy), 0);
    if (weight < 1.0) color = mix(texelFetch(history, ivec2(gl_FragCoord.xy), 0), color, weight);
}`;

// The same curve as `kerato render` has.
const PRESENT = `
uniform highp sampler2D history;
out vec4 color;
void main() {
    vec3 x = clamp(texelFetch(history, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1e4);
    x /= pow(1.0 + x * x * x, vec3(1.0 / 3.0));
    color = vec4(mix(12.92 * x, 1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, x)), 1.0);
}`;

const radians = (degrees) => (degrees * Math.PI) / 180;

/** Right, up and forward, for an azimuth and an elevation in degrees. */
function basisToward([azimuth, elevation]) {
  const [sine, cosine, rise, level] = [azimuth, elevation].flatMap((angle) => [Math.sin(radians(angle)), Math.cos(radians(angle))]);
  return [[cosine, 0, -sine], [-sine * rise, level, -cosine * rise], [sine * level, rise, cosine * level]];
}

class Renderer {
  /** Throws an Error that a user can read if the browser cannot run the page. */
  constructor(canvas) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error('This page needs WebGL 2, which this browser lacks or has turned off.');
    const hasFloats = gl.getExtension('EXT_color_buffer_float');
    if (!hasFloats && !gl.getExtension('EXT_color_buffer_half_float')) throw new Error('This page needs WebGL 2 with floating-point render targets.');
    this.gl = gl;
    this.format = hasFloats ? gl.RGBA32F : gl.RGBA16F;
    this.accumulate = new Program(gl, FULL_SCREEN, ACCUMULATE);
    this.present = new Program(gl, FULL_SCREEN, PRESENT);
    this.programs = new Map();
    this.targets = [];
    this.frames = 0;
    this.textures = { strandMap: strandMap(gl) };
    for (const shader of [...PAGE.models, ...Object.values(PAGE.helpers)]) {
      for (const texture of shader.textures) this.textures[samplerOf(shader, texture)] = bakedTexture(gl, texture);
    }
  }

  resize(width, height) {
    Object.assign(this.gl.canvas, { width, height });
    this.targets.forEach((target) => target.release());
    this.targets = [0, 1, 2].map(() => new Target(this.gl, this.format, width, height));
    this.frames = 0;
  }

  uniformsOf(state) {
    const { width, height } = this.gl.canvas, stage = PAGE.stages.eye;
    const pixelSize = 2 / (Math.min(height, 1.6 * width) * state.zoom), [cameraRight, cameraUp, cameraView] = basisToward(state.camera);
    // Roberts's R2 sequence, which starts at the pixel's center.
    const offset = [0.7548777, 0.5698403].map((step) => ((0.5 + step * this.frames) % 1) - 0.5);
    return {
      ...this.textures, cameraRight, cameraUp, cameraView, pixelSize,
      toLight: basisToward(state.light)[2],
      clipScale: [2 / (width * pixelSize), 2 / (height * pixelSize)],
      jitter: [(2 * offset[0]) / width, (2 * offset[1]) / height],
      frame: this.frames,
      irradiance: state.irradiance, ambient: state.ambient,
      strandCount: state.mesh === 'strands' ? state.strands : 2, curl: state.curl, parallax: state.parallax, shift: state.shift,
      isDithered: state.coverage === 'dither' ? 1 : 0,
      eyeballRadius: stage.eyeball_radius, limbusRadius: stage.limbus_radius, corneaRadius: stage.cornea_radius, corneaConic: stage.cornea_conic,
    };
  }

  drawModel(model, state, uniforms) {
    const meshName = { hair: state.mesh, eye: 'eyeball', sphere: 'sphere' }[state.scene], mesh = MESHES[meshName];
    const key = [model.entry, meshName, state.scattering].join();
    if (!this.programs.has(key)) this.programs.set(key, new Program(this.gl, ...sourcesOf(model, mesh, state)));
    for (const parameter of model.parameters.filter((p) => !p.isVector)) {
      const name = parameter.name.replace(/_radians$/, ''), value = state.values[state.scene][name];
      uniforms[uniformOf(parameter)] = name === parameter.name ? value : value.map(radians);
    }
    const ofFiber = (name) => (model.inputs.some((input) => input.name === name) ? state.values[state.scene] : model.fiber)[name];
    this.programs.get(key).use({ ...uniforms, absorption: ofFiber('sigma_a'), roughnessAround: ofFiber('beta_n') });
    this.gl.drawArraysInstanced(this.gl.TRIANGLES, 0, ...mesh.counts(state));
  }

  /** Adds one frame to the mean. */
  draw(state) {
    const gl = this.gl, { width, height } = gl.canvas, [latest, history, mean] = this.targets;
    gl.viewport(0, 0, width, height);
    latest.bind();
    gl.clearColor(PAGE.backdrop, PAGE.backdrop, PAGE.backdrop, 0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    [gl.DEPTH_TEST, gl.SCISSOR_TEST].forEach((test) => gl.enable(test));
    const uniforms = this.uniformsOf(state), split = state.right < 0 ? width : Math.round(state.split * width);
    for (const [index, from, to] of [[state.left, 0, split], [state.right, split, width]].filter(([, a, b]) => b > a)) {
      gl.scissor(from, 0, to - from, height);
      this.drawModel(PAGE.models[index], state, uniforms);
    }
    [gl.DEPTH_TEST, gl.SCISSOR_TEST].forEach((test) => gl.disable(test));

    mean.bind();
    this.accumulate.use({ history: history.texture, latest: latest.texture, weight: 1 / ++this.frames });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    this.present.use({ history: mean.texture });
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.targets = [latest, mean, history];
  }

  /** The mean so far, from the bottom left: linear red, green and blue, and coverage. */
  read() {
    const gl = this.gl, { width, height } = gl.canvas, pixels = new Float32Array(4 * width * height);
    this.targets[1].bind();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
    return pixels;
  }
}
