"""Runs an exported shader on Mesa's software drivers, with no display.

Each runner takes arguments indexed [row][parameter][component], and returns results indexed [row][field][component].
"""

import functools
import subprocess
from pathlib import Path

import moderngl
import numpy as np
import wgpu
from signature import Signature


def call(signature: Signature, load: str, extras: list[str], declare: str) -> tuple[str, str]:
    """What comes before the entry point's call, and the call.

    load.format(i) is parameter i as four floats, and declare.format(type, members) makes the struct of controls.
    """
    arguments = [f"{load.format(i)}.{'xyz'[:width]}" for i, (_, width) in enumerate(signature.parameters)]
    struct, count = signature.controls
    before = declare.format(struct, ", ".join(arguments[-count:])) if count else ""
    arguments[len(arguments) - count :] = ["controls"] * bool(count)
    return before, f"{signature.name}({', '.join(arguments + extras)})"


def accessors(signature: Signature) -> list[str]:
    return [f".{field}" for field in signature.fields] or [""]


def glslang(*arguments: str | Path) -> None:
    done = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0 and "WARNING" not in done.stdout, done.stdout


@functools.cache
def opengl() -> moderngl.Context:
    return moderngl.create_context(standalone=True, backend="egl", libgl="libGL.so.1", libegl="libEGL.so.1")


def run_glsl(path: Path, signature: Signature, arguments: np.ndarray, version: str) -> np.ndarray:
    """A pixel for each field of each row."""
    names = [f"texture{i}" for i in range(len(signature.textures))]
    before, value = call(signature, "texelFetch(arguments, ivec2({}, at.y), 0)", names, "{0} controls = {0}({1});")
    source = f"#version {version}\n{path.read_text()}\nuniform highp sampler2D arguments;\nout vec4 color;\n"
    for name, texels in zip(names, signature.textures, strict=True):
        source += f"uniform highp sampler{texels.ndim - 1}D {name};\n"
    source += "void main() {\n ivec2 at = ivec2(gl_FragCoord.xy);\n" + before
    for i, accessor in enumerate(accessors(signature)):
        source += f" if (at.x == {i}) color = vec4(vec3({value}{accessor}), 1.0);\n"
    source += "}\n"
    path.with_suffix(".frag").write_text(source)
    glslang(path.with_suffix(".frag"))
    with opengl() as gl:
        return draw(gl, source, signature, arguments)


def draw(gl: moderngl.Context, source: str, signature: Signature, arguments: np.ndarray) -> np.ndarray:
    names = [f"texture{i}" for i in range(len(signature.textures))]
    triangle = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"
    program = gl.program(vertex_shader=f"{source.splitlines()[0]}\n{triangle}", fragment_shader=source)
    for unit, (name, texels) in enumerate(zip(["arguments", *names], [arguments, *signature.textures], strict=True)):
        make = gl.texture3d if texels.ndim == 4 else gl.texture
        texture = make(texels.shape[-2::-1], 4, texels.tobytes(), dtype=f"f{texels.itemsize}")
        texture.repeat_x = texture.repeat_y = not signature.has_images
        texture.use(unit)
        if name in program:
            program[name] = unit
    size = (len(accessors(signature)), len(arguments))
    target = gl.framebuffer(gl.texture(size, 4, dtype="f4"))
    target.use()
    gl.vertex_array(program, []).render(vertices=3)
    return np.frombuffer(target.read(components=4, dtype="f4"), np.float32).reshape(size[1], size[0], 4)


@functools.cache
def vulkan() -> wgpu.GPUDevice:
    adapters = [adapter for adapter in wgpu.gpu.enumerate_adapters_sync() if adapter.info["backend_type"] == "Vulkan"]
    software = next(adapter for adapter in adapters if adapter.info["adapter_type"] == "CPU")
    return software.request_device_sync(required_features=["float32-filterable"])


def dispatch(code: str | bytes, signature: Signature, arguments: np.ndarray) -> np.ndarray:
    """Bindings 0 and 1 are the arguments and the results. The textures follow, and then the sampler.

    For a table it repeats, so a lookup that leaned on clamping would show.
    """
    gpu = vulkan()
    shape = (len(arguments), len(accessors(signature)), 4)
    results = gpu.create_buffer(size=4 * int(np.prod(shape)), usage="STORAGE|COPY_SRC")
    resources = [{"buffer": gpu.create_buffer_with_data(data=arguments, usage="STORAGE")}, {"buffer": results}]
    for texels in signature.textures:
        size = (*texels.shape[-2::-1], 1)[:3]
        kind = {"dimension": f"{texels.ndim - 1}d", "format": f"rgba{8 * texels.itemsize}float"}
        texture = gpu.create_texture(size=size, usage="TEXTURE_BINDING|COPY_DST", **kind)
        rows = {"bytes_per_row": 4 * texels.itemsize * size[0], "rows_per_image": size[1]}
        gpu.queue.write_texture({"texture": texture}, texels.tobytes(), rows, size)
        resources.append(texture.create_view())
    if signature.textures:
        repeat = {f"address_mode_{axis}": "clamp-to-edge" if signature.has_images else "repeat" for axis in "uvw"}
        resources.append(gpu.create_sampler(min_filter="linear", mag_filter="linear", **repeat))

    module = gpu.create_shader_module(code=code)
    pipeline = gpu.create_compute_pipeline(layout="auto", compute={"module": module, "entry_point": "main"})
    entries = [{"binding": i, "resource": resource} for i, resource in enumerate(resources)]
    encoder = gpu.create_command_encoder()
    work = encoder.begin_compute_pass()
    work.set_pipeline(pipeline)
    work.set_bind_group(0, gpu.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries))
    work.dispatch_workgroups(len(arguments))
    work.end()
    gpu.queue.submit([encoder.finish()])
    return np.frombuffer(gpu.queue.read_buffer(results), np.float32).reshape(shape)


def extras_of(signature: Signature) -> list[str]:
    return [f"texture{i}" for i in range(len(signature.textures))] + ["filtering"] * bool(signature.textures)


def run_wgsl(path: Path, signature: Signature, arguments: np.ndarray) -> np.ndarray:
    kinds = [f"texture_{texels.ndim - 1}d<f32>" for texels in signature.textures] + ["sampler"]
    source = path.read_text()
    source += "@group(0) @binding(0) var<storage> arguments: array<vec4f>;\n"
    source += "@group(0) @binding(1) var<storage, read_write> results: array<vec4f>;\n"
    for i, name in enumerate(extras_of(signature)):
        source += f"@group(0) @binding({i + 2}) var {name}: {kinds[i]};\n"
    load = f"arguments[id.x * {arguments.shape[1]}u + {{}}u]"
    before, value = call(signature, load, extras_of(signature), "let controls = {}({});")
    source += "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {\n" + before
    for i, accessor in enumerate(accessors(signature)):
        source += f" results[id.x * {len(accessors(signature))}u + {i}u] = vec4f(vec3f({value}{accessor}), 1.0);\n"
    return dispatch(source + "}\n", signature, arguments)


def run_hlsl(path: Path, signature: Signature, arguments: np.ndarray) -> np.ndarray:
    kinds = [f"Texture{texels.ndim - 1}D<float4>" for texels in signature.textures] + ["SamplerState"]
    source = path.read_text()
    source += "[[vk::binding(0)]] StructuredBuffer<float4> arguments;\n"
    source += "[[vk::binding(1)]] RWStructuredBuffer<float4> results;\n"
    for i, name in enumerate(extras_of(signature)):
        source += f"[[vk::binding({i + 2})]] {kinds[i]} {name};\n"
    load = f"arguments[id.x * {arguments.shape[1]} + {{}}]"
    before, value = call(signature, load, extras_of(signature), "{} controls = {{{}}};")
    source += "[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {\n" + before
    for i, accessor in enumerate(accessors(signature)):
        source += f" results[id.x * {len(accessors(signature))} + {i}] = float4((float3){value}{accessor}, 1.0);\n"
    whole, binary = path.with_suffix(".comp.hlsl"), path.with_suffix(".spv")
    whole.write_text(source + "}\n")
    glslang("-D", "-V", "-S", "comp", "-e", "main", "-o", binary, whole)
    return dispatch(binary.read_bytes(), signature, arguments)


# Each with the extension of the file that it runs.
RUNNERS = {
    "GLSL ES 3.0": (".glsl", functools.partial(run_glsl, version="300 es")),
    "GLSL 3.3": (".glsl", functools.partial(run_glsl, version="330 core")),
    "HLSL": (".hlsl", run_hlsl),
    "WGSL": (".wgsl", run_wgsl),
}
