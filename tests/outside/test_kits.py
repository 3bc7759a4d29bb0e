"""Each engine's kit is loaded as that engine loads it, drawn, and held to `kerato eval`."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import readers
from command import kerato
from drivers import RUNNERS, glslang
from exported import Exported
from signature import Signature

# What runs each engine's language, and the formats that it loads, with the v of the file's first row.
ENGINES = {
    "unity": ("HLSL", ".hlsl", {".exr": 1}),
    "unreal": ("HLSL", ".ush", {".exr": 0, ".dds": 0}),
    "godot": ("GLSL 3.3", ".gdshaderinc", {".exr": 0}),
    "three": ("GLSL ES 3.0", ".glsl", {".exr": 1, ".ktx2": 0}),
    "bevy": ("WGSL", ".wgsl", {".exr": 0, ".ktx2": 0}),
}


class Kit(Exported):
    def __init__(self, engine: str, model: str, inputs: str = "") -> None:
        runner, extension, self.formats = ENGINES[engine]
        kerato(f"export {model} {inputs} --engine {engine} -o kit")
        kerato(f"export {model} {inputs} -o plain.glsl")
        self.shader = min(Path("kit").glob(f"*{extension}"), key=lambda path: len(path.name))
        self.describe(model, inputs, "", Signature.of(Path("plain.glsl"), self.load))
        self.runners = {runner: (self.shader, RUNNERS[runner][1])}

    def load(self, parameter: str) -> np.ndarray:
        header = re.sub(r"\s*\n//\s*", " ", self.shader.read_text())
        path = Path("kit", re.search(rf" {parameter}\s+(\S+), as ", header)[1])
        texels = readers.read(path)
        assert texels.shape[1] > 1 and (path.suffix != ".exr" or texels.shape[-1] >= 3)
        texels = texels[:, ::-1] if self.formats[path.suffix] == 1 else texels
        texels = np.pad(texels, [(0, 0)] * 3 + [(0, 4 - texels.shape[-1])])
        return np.ascontiguousarray(texels if len(texels) > 1 else texels[0])


def test_every_engine_is_covered() -> None:
    assert {engine["name"] for engine in json.loads(kerato("list --json"))["engines"]} - {"web"} == set(ENGINES)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("model", "inputs"), [("hair.lut", "--material blonde"), ("hair.fast", ""), ("eye.material", "--caustic table")]
)
def test_hair_and_eye(engine: str, model: str, inputs: str) -> None:
    kit = Kit(engine, model, inputs)
    for text in (path.read_text() for path in Path("kit").iterdir() if path.suffix not in kit.formats):
        assert "{{" not in text and text.count("{") == text.count("}") and text.count("```") % 2 == 0
    assert engine != "bevy" or not re.search(r"^ +\w*\d: ", kit.shader.read_text(), re.M)
    kit.check()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "bake",
    [
        "hair.ambient --theta -80:80:5 --sigma-a 0:2:4 --tilt -9:9:5 --outputs tangent,normal --atlas 2 -o t.png",
        "karis.d-tt --phi 0:180:9 -o t.dds",
        "hdrp-dfg -o t.ktx2",
    ],
)
def test_baked_tables(engine: str, bake: str) -> None:
    kerato(f"bake {bake}")
    Kit(engine, bake.split()[-1]).check()


def test_unitys_node_compiles() -> None:
    kerato("export eye.material --engine unity -o kit")
    Path("kit/use.hlsl").write_text(
        "struct UnityTexture2D { Texture2D<float4> tex; SamplerState samplerstate; };\n"
        '#include "kerato_eye_material_node.hlsl"\nfloat4 main() : SV_Target { return 0; }\n'
    )
    glslang("-D", "-V", "-S", "frag", "-e", "main", "-o", "use.spv", "kit/use.hlsl")
    assert "sRGBTexture: 0" in Path("kit/kerato_eye_material_iris_map.exr.meta").read_text()
