"""What an exported shader takes and returns, read from its GLSL as a user would read it."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenEXR

WIDTHS = {"float": 1, "vec3": 3}


@dataclass
class Signature:
    name: str
    parameters: list[tuple[str, int]]  # each with its width
    textures: list[np.ndarray]  # RGBA, indexed [z][y][x] or [y][x]
    fields: list[str]  # of the result, if it is a struct
    width: int  # of each value that it returns

    @staticmethod
    def of(glsl: Path) -> "Signature":
        text = glsl.read_text()
        result, name, declared = re.findall(r"^(\w+) (\w+)\(([^)]*)\) \{", text, re.M)[-1]
        pairs = [parameter.split()[-2:] for parameter in declared.split(",") if parameter]
        struct = re.search(rf"struct {result} \{{(.*?)\}}", text, re.S)
        members = re.findall(r"(\w+) (\w+);", struct[1]) if struct else []
        return Signature(
            name,
            [(parameter, WIDTHS[kind]) for kind, parameter in pairs if kind in WIDTHS],
            [texture_of(glsl, parameter) for kind, parameter in pairs if kind not in WIDTHS],
            [member for _, member in members],
            WIDTHS[members[0][0] if members else result],
        )


def texture_of(glsl: Path, parameter: str) -> np.ndarray:
    """Loads a texture as the shader's header says to."""
    header = re.sub(r"\s*\n//\s*", " ", glsl.read_text())
    file, shape = re.search(rf"{parameter}\s+(\S+), as (.*?);", header).groups()
    channels = OpenEXR.File(str(glsl.parent / file), separate_channels=True).channels()
    blank = np.zeros_like(channels["R"].pixels)
    image = np.stack([channels[c].pixels if c in channels else blank for c in "RGBA"], -1)
    if "volume" not in shape:
        return image
    width, height, depth, columns = map(int, re.findall(r"\d+", shape))
    slices = image.reshape(-1, height, columns, width, 4).swapaxes(1, 2).reshape(-1, height, width, 4)
    return np.ascontiguousarray(slices[:depth])
