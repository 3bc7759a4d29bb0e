"""Holds an exported shader to `kerato eval`."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
import points
from command import evaluate, kerato
from drivers import RUNNERS
from points import Columns
from signature import Signature

TOLERANCE = 1e-3  # of the peak


class Exported:
    """A model in all three languages. `inputs` go to both `export` and `eval`, and `options` to `export` alone."""

    def __init__(self, model: str, inputs: str = "", options: str = "") -> None:
        for extension in (".glsl", ".hlsl", ".wgsl"):
            kerato(f"export {model} {inputs} {options} -o shader{extension}")
        self.describe(model, inputs, options, Signature.of(Path("shader.glsl")))
        self.runners = {name: (Path("shader" + extension), run) for name, (extension, run) in RUNNERS.items()}

    def describe(self, model: str, inputs: str, options: str, signature: Signature) -> None:
        self.model, self.options, self.signature = f"{model} {inputs}", options, signature
        shown = json.loads(kerato(f"show {model} --json"))
        self.inputs = {definition["name"]: definition for definition in shown["inputs"]}
        self.outputs = self.signature.fields or [shown["outputs"][-1]["name"]]
        self.random = np.random.default_rng(4)

    def run(self, values: Columns) -> dict[str, np.ndarray]:
        count = len(next(iter(values.values())))
        arguments = np.zeros((count, len(self.signature.parameters), 4), np.float32)
        for i, (name, width) in enumerate(self.signature.parameters):
            value = np.radians(values[name.removesuffix("_radians")]) if name.endswith("_radians") else values[name]
            arguments[:, i, :width] = value.reshape(count, width)
        return {name: run(path, self.signature, arguments)[..., :3] for name, (path, run) in self.runners.items()}

    def parameters(self, count: int) -> Columns:
        widths = {name.removesuffix("_radians"): width for name, width in self.signature.parameters}
        return {
            name: points.values_of(self.inputs[name], width, count, self.random)
            for name, width in widths.items()
            if name in self.inputs
        }

    def hold_to(self, exact: np.ndarray, values: Columns, groups: int = 1) -> None:
        """Each group of rows has its own peak."""
        peaks = np.abs(exact).reshape(groups, -1, *exact.shape[1:]).max((1, 3), keepdims=True)
        assert peaks.max() > 0
        for runner, results in self.run(values).items():
            errors = np.abs(results - exact).reshape(groups, -1, *exact.shape[1:]) / np.maximum(peaks, 1e-12)
            row = np.unravel_index(np.argmax(errors), exact.shape)[0]
            where = {name: value[row] for name, value in values.items()}
            assert errors.max() <= TOLERANCE, f"{runner} gives {results[row]}, not {exact[row]}, at {where}"

    def check(self) -> None:
        names = dict(self.signature.parameters)
        if "tangent" in names:
            self.check_fiber()
            return
        if {"uv", "iris_point", "position"} & set(names):
            self.check_eye()
            return
        if "normal" in names:
            self.check_surface()
            return
        values = self.parameters(300)
        others = {}
        if "cos_theta" in names:
            values["theta"] = np.linspace(0, 90, 300)
            others["cos_theta"] = np.cos(np.radians(values["theta"]))
        self.hold_to(evaluate(self.model, values, self.outputs), values | others)

    def check_surface(self) -> None:
        def vectors_in(angles: Columns, frames: np.ndarray) -> Columns:
            vectors = points.vectors(angles | {name: 90 - angles[name] for name in ("theta_i", "theta_o")}, frames)
            return vectors | {"normal": vectors["tangent"]}

        self.check_directions(*points.surface_directions(self.random), vectors_in)

    def check_eye(self) -> None:
        """The point and normal that a mesh would have come from eye.surface, whose eyeball is 24 mm wide."""
        count = 1000
        names = dict(self.signature.parameters)
        radius, turn = np.sqrt(self.random.uniform(size=count)), self.random.uniform(0, 2 * np.pi, count)
        radius[0] = 0
        x, y = (11.9 if "uv" in names else 5.5) * radius * [np.cos(turn), np.sin(turn)]
        uv = {"u": 0.5 + x / 24, "v": 0.5 - y / 24}
        surface = evaluate("eye.surface", uv, ["normal_x", "normal_y", "normal_z", "height"])[..., 0]
        values = {
            "uv": np.stack([uv["u"], uv["v"]], 1),
            "normal": surface[:, :3],
            "position": np.stack([x, y, surface[:, 3]], 1),
        }
        materials = self.parameters(count) | {"iris_depth": self.random.uniform(3, 4, count)}
        columns = {name: value for name, value in materials.items() if name in names}

        theta, phi, view = points.eye_directions(count, 120 if "iris_point" in names else 90, self.random)
        if "iris_point" in names:
            # The model has the light on the +x side, and the shader has it anywhere.
            def turned(vectors: np.ndarray) -> np.ndarray:
                flat = (vectors[:, 0] + 1j * vectors[:, 1]) * np.exp(1j * np.radians(phi))
                return np.column_stack([flat.real, flat.imag, vectors[:, 2:]])

            columns |= {"x": x, "y": y, "theta": theta}
            values |= {
                "iris_point": turned(np.stack([x, y], 1)) / 5.5,
                "normal": turned(values["normal"]),
                "light": view,
            }
        else:
            columns |= (uv if "uv" in names else {"x": x, "y": y}) | {"theta": theta, "phi": phi}
            values["view"] = view
        if "uv" in names:
            columns["light_theta"], columns["light_phi"], values["light"] = points.eye_directions(
                count, 180, self.random
            )
        self.hold_to(evaluate(self.model, columns, self.outputs), values | materials)

    def check_fiber(self) -> None:
        def vectors_in(angles: Columns, frames: np.ndarray) -> Columns:
            vectors = points.vectors(angles, frames)
            vectors["tangent"] *= -1 if "tip-to-root" in self.options else 1
            return vectors

        self.check_directions(*points.directions(self.random), vectors_in)

    def check_directions(
        self, angles: Columns, is_degenerate: np.ndarray, vectors_in: Callable[[Columns, np.ndarray], Columns]
    ) -> None:
        materials = {name: np.repeat(v, len(is_degenerate), 0) for name, v in self.parameters(points.MATERIALS).items()}
        angles = {name: np.tile(values, points.MATERIALS) for name, values in angles.items()}
        is_degenerate = np.tile(is_degenerate, points.MATERIALS)
        rotations = points.rotations(len(is_degenerate), self.random)

        # Rounding turns a vector along the axis to any phi, so in a rotated frame it can only be held finite.
        exact = evaluate(self.model, angles | materials, self.outputs)
        frames = np.where(is_degenerate[:, None, None], np.eye(3), rotations)
        self.hold_to(exact, vectors_in(angles, frames) | materials, points.MATERIALS)
        black_texels = {name: 0 * values for name, values in materials.items()}
        for material in (materials, black_texels):
            for runner, results in self.run(vectors_in(angles, rotations) | material).items():
                assert np.isfinite(results).all() and results.min() >= 0, runner
