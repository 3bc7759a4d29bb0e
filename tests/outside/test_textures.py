"""Readers that kerato has no part in read its textures back."""

import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import readers
from command import kerato

# One channel is negative, one is large, and the others tell the axes apart.
CHANNELS = ["-scale - n_dot_v", "60000 * scale", "0.5", "bias + 2 * roughness"]
RECIPE = """[[table]]
model = "surface.dfg"
axes = [{{ input = "n_dot_v", from = 0.1, to = 1, count = 7 }}, {{ input = "roughness", from = 0, to = 1, count = 5 }}]
channels = {}
"""
VOLUME = "hair.ambient --theta -80:80:5 --sigma-a 0:2:4 --tilt -9:9:3"
OUTPUTS = ["tangent", "constant", "tangent_normal", "normal"]


def columns(command: str) -> np.ndarray:
    return np.loadtxt(io.StringIO(kerato(f"eval {command}")), delimiter=",", skiprows=1).T


def bake_flat(channels: int, options: str) -> np.ndarray:
    """Returns what the texture should hold."""
    Path("r.toml").write_text(RECIPE.format(json.dumps(CHANNELS[:channels])))
    kerato(f"bake r.toml {options}")
    cosine, roughness, scale, bias = columns("surface.dfg --n-dot-v 0.1:1:7 --roughness 0:1:5")
    expected = np.stack([-scale - cosine, 60000 * scale, 0.5 + 0 * scale, bias + 2 * roughness], -1)
    return expected.reshape(1, 5, 7, 4)[..., :channels]


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("precision", ["half", "float"])
@pytest.mark.parametrize("name", ["t.exr", "t.ktx2", "t.dds"])
def test_flat_tables_and_volumes(name: str, precision: str, channels: int) -> None:
    tolerance = {"rtol": 7e-4 if precision == "half" else 2e-4, "atol": 1e-4}
    expected = bake_flat(channels, f"--precision {precision} -o {name}")
    texels = readers.read(Path(name))
    assert texels.itemsize == (2 if precision == "half" else 4)
    np.testing.assert_allclose(texels[..., :channels], expected, **tolerance)
    assert channels < 3 or (texels[..., 2] == 0.5).all()
    assert channels != 3 or (texels[..., 3:] == 1).all()

    volume = f"{VOLUME} --outputs {','.join(OUTPUTS[:channels])}"
    kerato(f"bake {volume} --precision {precision} -o {name}")
    expected = columns(volume)[3:].T.reshape((1, 12, 5, -1) if name == "t.exr" else (3, 4, 5, -1))
    np.testing.assert_allclose(readers.read(Path(name))[..., :channels], expected, **tolerance)


@pytest.mark.parametrize(("bits", "channels"), [(8, 1), (8, 2), (8, 3), (8, 4), (16, 1), (16, 4)])
def test_png_with_its_scale(bits: int, channels: int) -> None:
    expected = bake_flat(channels, f"--precision {bits} -o t.png")
    described = json.loads(Path("t.png.json").read_text())
    offset, scale, rounding = (np.array(list(described[k].values())) for k in ("offset", "scale", "rounding_error"))
    assert (rounding <= 0.5001 * scale / (2**bits - 1)).all()
    texels = readers.read(Path("t.png"))[..., :channels]
    allowed = rounding if bits == 8 or channels == 1 else scale / 255
    assert (np.abs(offset + scale * texels - expected) <= allowed + 1e-4 * scale).all()
    assert channels < 3 or (offset[2], scale[2]) == (0, 1)


def test_openexrs_own_tools() -> None:
    expected = bake_flat(4, "--compression piz -o t.exr")
    header = subprocess.run(["exrheader", "t.exr"], capture_output=True, text=True, check=True).stdout
    assert "dataWindow (type box2i): (0 0) - (6 4)" in header and header.count("16-bit floating-point") == 4
    subprocess.run(["exrmaketiled", "-z", "zip", "-t", "4", "4", "t.exr", "tiled.exr"], check=True)
    np.testing.assert_allclose(readers.read(Path("tiled.exr")), expected, rtol=7e-4, atol=1e-4)
    assert kerato("eval tiled.exr --n-dot-v 0.1:1:9") == kerato("eval t.exr --n-dot-v 0.1:1:9")
