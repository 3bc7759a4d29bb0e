"""Reads textures with other people's code. Each reader gives an array indexed [z][y][x][channel], first row first."""

import re
from pathlib import Path
from unittest import mock

import numpy as np
import OpenEXR
from panda3d.core import Filename, Texture
from PIL import Image
from pyktx2 import parser as ktx2


def exr(path: Path) -> np.ndarray:
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    return np.stack([channels[c].pixels for c in "RGBA" if c in channels], -1)[None]


def ktx(path: Path) -> np.ndarray:
    """pyktx2 has no name for the RGB color model, knows the size of one format only, and pads every key to 8 bytes."""

    def bits_of(vulkan: ktx2.VkFormat) -> list[int]:
        assert vulkan.name.endswith("_SFLOAT")
        return [int(bits) for bits in re.findall(r"[RGBA](\d+)", vulkan.name)]

    with (
        mock.patch.multiple(ktx2, get_stride=lambda vulkan: sum(bits_of(vulkan)) // 8, ColorModel=int),
        mock.patch.object(ktx2.BytesReader, "get_padding_size", lambda reader, alignment: -reader.pos % alignment),
    ):
        file = ktx2.parse_path(path)
    bits, (descriptor, samples) = bits_of(file.vkFormat), file.dfd
    assert "LINEAR" in descriptor.transferFunction.name and (descriptor.colorModel, descriptor.flags) == (1, 0)
    assert (file.typeSize, descriptor.bytesPlane0) == (bits[0] // 8, sum(bits) // 8)
    assert [(sample[0], sample[2] + 1, sample[3]) for sample in samples] == [
        (i * width, width, 0xC0 | (0, 1, 2, 15)[i]) for i, width in enumerate(bits)
    ]
    assert file.levelIndices[0].byteOffset % max(4, sum(bits) // 8) == 0 and list(file.kv) == sorted(file.kv)
    slices = [np.frombuffer(image.data, f"<f{bits[0] // 8}") for image in file.levelImages]
    return np.stack(slices).reshape(-1, file.pixelHeight, file.pixelWidth, len(bits))


def dds(path: Path) -> np.ndarray:
    """Panda3D keeps the last slice and the last row first, and blue before red."""
    texture = Texture()
    assert texture.read(Filename.from_os_specific(str(path.resolve())))
    assert "srgb" not in Texture.format_format(texture.format)
    kind = {Texture.T_half_float: "<f2", Texture.T_float: "<f4"}[texture.component_type]
    shape = (texture.z_size, texture.y_size, texture.x_size, texture.num_components)
    texels = np.frombuffer(bytes(texture.get_ram_image()), kind).reshape(shape)[::-1, ::-1]
    return texels[..., [2, 1, 0, 3]] if texture.num_components == 4 else texels


def png(path: Path) -> np.ndarray:
    """Pillow keeps all of 16 bits in gray only."""
    with Image.open(path) as image:
        assert image.info["gamma"] == 1 and "srgb" not in image.info and "icc_profile" not in image.info
        texels = np.atleast_3d(np.asarray(image))
    return texels[None] / np.iinfo(texels.dtype).max


def read(path: Path) -> np.ndarray:
    return {".exr": exr, ".ktx2": ktx, ".dds": dds, ".png": png}[path.suffix](path)
