"""Every exported shader is compiled, run and held to `kerato eval`."""

import json

import pytest
from command import evaluate, kerato
from exported import Exported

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
