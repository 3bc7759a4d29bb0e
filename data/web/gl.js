// WebGL 2's plumbing.
'use strict';

const GLSL_HEADER = '#version 300 es\nprecision highp float;\nprecision highp int;\n';

class Program {
  constructor(gl, vertexSource, fragmentSource) {
    this.gl = gl;
    this.handle = gl.createProgram();
    const shaders = [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]].map(([kind, source]) => {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, GLSL_HEADER + source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      throw new Error(shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') + gl.getProgramInfoLog(this.handle));
    }
    this.uniforms = Array.from({ length: gl.getProgramParameter(this.handle, gl.ACTIVE_UNIFORMS) }, (_, index) => {
      const { name, type } = gl.getActiveUniform(this.handle, index);
      return { name, type, location: gl.getUniformLocation(this.handle, name) };
    });
  }

  /** Sets every uniform from the value of its name: a number, a list or a texture. */
  use(values) {
    const gl = this.gl;
    gl.useProgram(this.handle);
    let unit = 0;
    for (const { name, type, location } of this.uniforms) {
      const value = values[name];
      if (value === undefined) throw new Error(`the uniform ${name} has no value`);
      if (type === gl.SAMPLER_2D || type === gl.SAMPLER_3D) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(type === gl.SAMPLER_3D ? gl.TEXTURE_3D : gl.TEXTURE_2D, value);
        gl.uniform1i(location, unit++);
      } else if (type === gl.FLOAT_VEC3) {
        gl.uniform3fv(location, value.length === 1 ? [value[0], value[0], value[0]] : value);
      } else if (type === gl.FLOAT_VEC2) {
        gl.uniform2fv(location, value);
      } else {
        gl.uniform1f(location, Array.isArray(value) ? value[0] : value);
      }
    }
  }
}

function newTexture(gl, target, filter, wrap) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter === gl.NEAREST ? gl.NEAREST : gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) gl.texParameteri(target, axis, wrap);
  return texture;
}

/** A table or a map that kerato baked. */
function bakedTexture(gl, { size, channels, texels }) {
  const halves = new Uint16Array(Uint8Array.from(atob(texels), (letter) => letter.charCodeAt(0)).buffer);
  const stored = [gl.R16F, gl.RG16F, gl.RGB16F, gl.RGBA16F][channels - 1];
  const layout = [gl.RED, gl.RG, gl.RGB, gl.RGBA][channels - 1];
  const target = size.length === 3 ? gl.TEXTURE_3D : gl.TEXTURE_2D;
  const texture = newTexture(gl, target, gl.LINEAR, gl.CLAMP_TO_EDGE);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  gl[size.length === 3 ? 'texImage3D' : 'texImage2D'](target, 0, stored, ...size, 0, layout, gl.HALF_FLOAT, halves);
  return texture;
}

/** Linear light in floats, with a depth buffer. */
class Target {
  constructor(gl, format, width, height) {
    this.gl = gl;
    this.texture = newTexture(gl, gl.TEXTURE_2D, gl.NEAREST, gl.CLAMP_TO_EDGE);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    this.depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    this.framebuffer = gl.createFramebuffer();
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depth);
  }

  bind() {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  release() {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteRenderbuffer(this.depth);
    this.gl.deleteTexture(this.texture);
  }
}
