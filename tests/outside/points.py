"""The points at which a shader is held to `eval`: several materials, each under many directions."""

import itertools

import numpy as np

MATERIALS = 6
DIRECTIONS = ("theta_i", "theta_o", "phi")

Columns = dict[str, np.ndarray]


def directions(random: np.random.Generator) -> tuple[Columns, np.ndarray]:
    """Angles in degrees, and which of them are degenerate."""
    view = random.uniform(-88, 88, 200)
    near_cone = np.clip(-view + random.normal(0, 1, 200) * np.repeat([0.5, 4, 15, 60], 50), -88, 88)
    usual = np.stack([near_cone, view, random.uniform(-270, 270, 200)], 1)
    tangents = [(i, o, 90) for i, o in itertools.product((-90, -80, 0, 85, 90), repeat=2) if 90 in (abs(i), abs(o))]
    opposite = [(-o, o, phi) for o in (-60, 0, 30) for phi in (-180, 180, 540)]
    alike = [(o, o, 0) for o in (-60, 0, 30)]
    rows = np.concatenate([usual, tangents, opposite, alike])
    return dict(zip(DIRECTIONS, rows.T, strict=True)), np.arange(len(rows)) >= len(usual)


def surface_directions(random: np.random.Generator) -> tuple[Columns, np.ndarray]:
    """The same for a surface: near the mirror direction, anywhere, and on the normal and the horizon."""
    view, spread = random.uniform(0, 85, 200), np.repeat([0.1, 2, 15, 90], 50)
    light = np.clip(np.abs(view + random.normal(0, 1, 200) * spread), 0, 180)
    usual = np.stack([light, view, 180 + random.normal(0, 1, 200) * spread], 1)
    degenerate = [(0, 0, 0), (90, 0, 0), (0, 90, 0), (180, 0, 0), (90, 90, 0), (40, 40, 0), (140, 40, 180)]
    rows = np.concatenate([usual, degenerate])
    return dict(zip(DIRECTIONS, rows.T, strict=True)), np.arange(len(rows)) >= len(usual)


def values_of(definition: dict, width: int, count: int, random: np.random.Generator) -> np.ndarray:
    """The first two are the ends of the input's range, with roughness from 0.05 and absorption to 20."""
    low, high = definition["min"], 20 if definition["max"] is None else definition["max"]
    if definition["name"] in ("beta_m", "beta_n", "roughness"):
        low = max(low, 0.2 if definition["name"] == "roughness" else 0.05)
    if definition["unit"] == "degrees" and high - low > 720:
        low, high = -270, 270
    fractions = random.uniform(size=(count, width)) ** (4 if definition["max"] is None else 1)
    fractions[:2] = [[0], [1]]
    return low + fractions * (high - low)


def vectors(angles: Columns, rotations: np.ndarray) -> Columns:
    """The tangent is z and the view has no y, before each row's rotation."""

    def unit(theta: np.ndarray, phi: np.ndarray) -> np.ndarray:
        theta, phi = np.radians(theta), np.radians(phi)
        vector = np.stack([np.cos(theta) * np.cos(phi), np.cos(theta) * np.sin(phi), np.sin(theta)], 1)
        return np.einsum("nij,nj->ni", rotations, np.where(np.abs(vector) < 1e-12, 0, vector))

    zero = np.zeros(len(rotations))
    return {
        "light": unit(angles["theta_i"], angles["phi"]),
        "view": unit(angles["theta_o"], zero),
        "tangent": unit(zero + 90, zero),
    }


def rotations(count: int, random: np.random.Generator) -> np.ndarray:
    return np.linalg.qr(random.normal(size=(count, 3, 3)))[0]


def eye_directions(count: int, widest: float, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Theta and phi in degrees, and their unit vectors. The first lie on the axis, and the next at the widest angle."""
    theta, phi = random.uniform(0, widest, count), random.uniform(-180, 180, count)
    theta[:10], theta[10:20] = 0, widest
    t, p = np.radians(theta), np.radians(phi)
    return theta, phi, np.stack([np.sin(t) * np.cos(p), np.sin(t) * np.sin(p), np.cos(t)], 1)
