"""Every exported shader is compiled, run and held to `kerato eval`. KERATO names the binary."""

import io
import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import points
import pytest
from drivers import RUNNERS
from points import Columns
from signature import Signature

TOLERANCE = 1e-3  # of the peak


def kerato(words: str, rows: str | None = None) -> str:
    done = subprocess.run([os.environ["KERATO"], *shlex.split(words)], input=rows, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def evaluate(model: str, columns: Columns, outputs: list[str]) -> np.ndarray:
    """Indexed [row][output][channel]."""
    header = [
        name + channel for name, v in columns.items() for channel in ([".R", ".G", ".B"] if v[0].size > 1 else [""])
    ]
    rows = io.StringIO()
    np.savetxt(rows, np.column_stack(list(columns.values())), "%.17g", ",", header=",".join(header), comments="")
    text = kerato(f"eval {model} --rows - --outputs {','.join(outputs)}", rows.getvalue())
    names, table = text.split("\n")[0].split(","), np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)
    places = [[names.index(f"{o}.{c}" if f"{o}.{c}" in names else o) for c in "RGB"] for o in outputs]
    return table[:, places]


class Exported:
    """A model in all three languages. `inputs` go to both `export` and `eval`, and `options` to `export` alone."""

    def __init__(self, model: str, inputs: str = "", options: str = "") -> None:
        for extension in (".glsl", ".hlsl", ".wgsl"):
            kerato(f"export {model} {inputs} {options} -o shader{extension}")
        self.model, self.options = f"{model} {inputs}", options
        self.signature = Signature.of(Path("shader.glsl"))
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
        return {
            runner: run(Path("shader" + extension), self.signature, arguments)[..., :3]
            for runner, (extension, run) in RUNNERS.items()
        }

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
            self.check_with_vectors()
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
        angles, is_degenerate = points.surface_directions(self.random)
        materials = {name: np.repeat(v, len(is_degenerate), 0) for name, v in self.parameters(points.MATERIALS).items()}
        angles = {name: np.tile(values, points.MATERIALS) for name, values in angles.items()}
        is_degenerate = np.tile(is_degenerate, points.MATERIALS)
        rotations = points.rotations(len(is_degenerate), self.random)

        def values_in(frames: np.ndarray) -> Columns:
            elevations = angles | {name: 90 - angles[name] for name in ("theta_i", "theta_o")}
            vectors = points.vectors(elevations, frames)
            return vectors | {"normal": vectors["tangent"]} | materials

        exact = evaluate(self.model, angles | materials, self.outputs)
        self.hold_to(exact, values_in(np.where(is_degenerate[:, None, None], np.eye(3), rotations)), points.MATERIALS)
        for values in (values_in(rotations), values_in(rotations) | {name: 0 * v for name, v in materials.items()}):
            for runner, results in self.run(values).items():
                assert np.isfinite(results).all() and results.min() >= 0, runner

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

    def check_with_vectors(self) -> None:
        angles, is_degenerate = points.directions(self.random)
        materials = {name: np.repeat(v, len(is_degenerate), 0) for name, v in self.parameters(points.MATERIALS).items()}
        angles = {name: np.tile(values, points.MATERIALS) for name, values in angles.items()}
        is_degenerate = np.tile(is_degenerate, points.MATERIALS)
        rotations = points.rotations(len(is_degenerate), self.random)

        def values_in(frames: np.ndarray) -> Columns:
            vectors = points.vectors(angles, frames)
            vectors["tangent"] *= -1 if "tip-to-root" in self.options else 1
            return vectors | materials

        # Rounding turns a vector along the fiber to any phi, so in a rotated frame it can only be held finite.
        exact = evaluate(self.model, angles | materials, self.outputs)
        self.hold_to(exact, values_in(np.where(is_degenerate[:, None, None], np.eye(3), rotations)), points.MATERIALS)
        black_texels = {name: 0 * values for name, values in materials.items()}
        for values in (values_in(rotations), values_in(rotations) | black_texels):
            for runner, results in self.run(values).items():
                assert np.isfinite(results).all() and results.min() >= 0, runner


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


APPROXIMATIONS = [model["name"] for model in json.loads(kerato("list --json"))["models"] if model["kind"] != "exact"]


@pytest.mark.parametrize("model", sorted(set(APPROXIMATIONS) - {"hair.dual-slab"}))
def test_every_approximation(model: str) -> None:
    Exported(model).check()


def test_dual_scattering_from_its_two_averages() -> None:
    shader = Exported("hair.dual-slab")
    values, sigma = shader.parameters(300), {"sigma_a": shader.random.uniform(0, 2, (300, 3))}
    forward, backward = evaluate("hair.dual-scattering", sigma, ["forward", "backward"]).swapaxes(0, 1)
    exact = evaluate(shader.model, values | sigma, shader.outputs)
    shader.hold_to(exact, values | {"forward": forward, "backward": backward})


@pytest.mark.parametrize(
    ("model", "inputs", "options"),
    [
        ("hair.fast", "", "--tangent tip-to-root"),
        ("hair.fast", "--material red --tilt 3 --beta-n 0.4", ""),
        ("hair.fast", "--sigma-a 0.3 --beta-m 0.2 --beta-n 0.4 --tilt 0", ""),
        ("hair.fast", "", "--melanin 0:1 --redness 0:1"),
        ("hair.accurate", "", "--color 0:1 --outputs r,tt,trt,residual"),
        ("hair.lut", "--eta 1.4", "--texture 2d --eumelanin 0:8"),
        ("hair.lut", "--like deon", "--against hair.deon"),
        ("hair.fast", "--like deon", ""),
        ("hair.karis", "--highlight exact", ""),
        ("hair.karis", "", "--base-color 0:1 --roughness 0.2:1"),
        ("hair.kajiya-kay", "--form cone", ""),
        ("surface.ggx-fast", "--roughness 0.04", ""),
        ("surface.ggx-fast", "--compensation on", ""),
        ("surface.ggx-fast", "--eta 0.18,0.42,1.37 --k 3.42,2.35,1.77", ""),
        ("surface.phong", "--form classic", ""),
        ("surface.blinn-phong", "--form classic", ""),
        ("eye.caustic-table", "--iris-depth 3.2", "--texture 2d"),
        ("eye.material", "--refraction parallax --caustic mask", ""),
        ("eye.material", "--refraction off --caustic unreal --environment 1", ""),
    ],
)
def test_forms_and_options(model: str, inputs: str, options: str) -> None:
    Exported(model, inputs, options).check()


def test_maps_of_the_users_own() -> None:
    kerato("bake eye.wet-normal-map --u 0:1:24 --v 0:1:17 -o color.exr")
    kerato("bake eye.noise-map --u 0:1:9 --v 0:1:12 -o gray.exr")
    Exported(
        "eye.material", "--caustic table --iris-map color.exr --matcap color.exr --environment-map gray.exr"
    ).check()
    Exported("eye.subsurface", "--depth-map color.exr").check()


@pytest.mark.parametrize(
    "fit",
    [
        "hair.karis --material blonde",
        "surface.blinn-phong --roughness 0.5",
        "surface.schlick --eta water",
        "--formula 'a*cos(phi)^n + b*sqrt(cos(phi/2))' --start n=2 --free a,b --against hair.h-tt",
        "--formula 'exp(a*cos(phi)+b)' --against hair.distribution --outputs tt",
        "--formula 'in = tanh(a*sigma_a); b*cos(theta)^2.5/(1 + in) + c*atan(h^2)' --against hair.albedo --h -1:1",
        "--formula 'a*exp(-b*(theta_i + theta_o)^2 - sigma_a)*(abs(sin(phi/2)) + c^2)' --against hair.chiang",
    ],
)
def test_fits(fit: str) -> None:
    kerato(f"fit {fit} -o fit.json")
    Exported("fit.json", " ".join(given for given in ("--material blonde", "--eta water") if given in fit)).check()


@pytest.mark.parametrize(
    ("bake", "options"),
    [
        ("karis.d-tt --phi 0:180:9", ""),
        ("surface.dfg", ""),
        ("hair.albedo --theta 90:0:7 --sigma-a 0:4:5", ""),
        ("hair.azimuthal --phi 0:180:12 --theta 0:80:6 --beta-n 0.2:1:5", ""),
        ("hair.azimuthal --phi 0:180:12 --theta 0:80:6 --beta-n 0.2:1:7 --atlas 3 --precision float", ""),
        ("hair.azimuthal --phi 0:180:12 --theta 0:80:6 --beta-n 0.2:1:7 --atlas 3", "--texture 3d"),
        ("hair.azimuthal --phi 0:180:6 --theta 0:80:4 --beta-n 0.2:1:3 --sigma-a 0:2:5 --atlas 4", ""),
        ("hair.azimuthal --phi 0:180:6 --theta 0:80:4 --beta-n 0.2:1:3 --sigma-a 0:2:5", "--texture 3d"),
        ("hair.chiang --theta-i -90:90:9 --theta-o -90:90:9 --phi 0:180:5 --material red --outputs total", ""),
    ],
)
def test_lookups(bake: str, options: str) -> None:
    kerato(f"bake {bake} -o table.exr")
    Exported("table.exr", options=options).check()
