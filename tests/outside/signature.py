"""What an exported shader takes and returns, read from its GLSL as a user would read it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenEXR

WIDTHS = {"float": 1, "vec2": 2, "vec3": 3}


@dataclass
class Signature:
    name: str
    parameters: list[tuple[str, int]]  # each with its width
    controls: tuple[str, int]  # the struct that holds the last of them, if any, and how many
    has_images: bool  # which need a sampler that clamps
    textures: list[np.ndarray]  # RGBA, indexed [z][y][x] or [y][x]
    fields: list[str]  # of the result, if it is a struct

    @staticmethod
    def of(glsl: Path, load: Callable[[str], np.ndarray] | None = None) -> "Signature":
        """`load` gives a texture by its parameter's name, in place of the file that the header names."""
        text = glsl.read_text()
        result, name, declared = re.findall(r"^(\w+) (\w+)\(([^)]*)\) \{", text, re.M)[-1]
        pairs = [parameter.split()[-2:] for parameter in declared.split(",") if parameter]
        textures = [parameter for kind, parameter in pairs if kind.startswith("sampler")]
        controls = next((kind for kind, parameter in pairs if parameter == "controls"), "")
        inputs, outputs = members_of(text, controls), members_of(text, result)
        return Signature(
            name,
            [(parameter, WIDTHS[kind]) for kind, parameter in pairs + inputs if kind in WIDTHS],
            (controls, len(inputs)),
            any(not texture.endswith("_texture") for texture in textures),
            [load(texture) if load else texture_of(glsl, texture) for texture in textures],
            [member for _, member in outputs],
        )


def members_of(text: str, struct: str) -> list[tuple[str, str]]:
    body = re.search(rf"struct {struct} \{{(.*?)\}}", text, re.S)
    return re.findall(r"(\w+) (\w+);", body[1]) if body else []


def texture_of(glsl: Path, parameter: str) -> np.ndarray:
    """Loads a texture as the shader's header says to."""
    header = re.sub(r"\s*\n//\s*", " ", glsl.read_text())
    file, shape = re.search(rf" {parameter}\s+(\S+), as (.*?);", header).groups()
    channels = OpenEXR.File(str(glsl.parent / file), separate_channels=True).channels()
    blank = np.zeros_like(channels["R"].pixels)
    image = np.stack([channels[c].pixels if c in channels else blank for c in "RGBA"], -1)
    if "volume" not in shape:
        return image
    width, height, depth, columns = map(int, re.findall(r"\d+", shape))
    slices = image.reshape(-1, height, columns, width, 4).swapaxes(1, 2).reshape(-1, height, width, 4)
    return np.ascontiguousarray(slices[:depth])
