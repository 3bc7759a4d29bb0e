"""The live page, in headless Chromium with no network. The tests draw its frames themselves, one at a time."""

import itertools
import json
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pytest
from command import evaluate, kerato
from playwright.sync_api import Browser, Page, sync_playwright

SIDE = 129  # odd, so that a pixel's center is the picture's


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        options = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=options)


@pytest.fixture(scope="module")
def index(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("live page")
    kerato(f"export --engine web -o '{folder}'")
    return folder / "index.html"


def opened(browser: Browser, index: Path, script: str) -> Iterator[Page]:
    page = browser.new_page(viewport={"width": 800, "height": 600}, offline=True)
    faults = []
    page.on("console", lambda message: "GPU stall" in message.text or faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    page.add_init_script(script)
    page.goto(index.as_uri())
    yield page
    page.close()
    assert not faults


@pytest.fixture
def page(browser: Browser, index: Path) -> Iterator[Page]:
    for page in opened(browser, index, "window.requestAnimationFrame = () => 0"):
        page.wait_for_function("renderer.targets.length > 0", polling=20)
        page.evaluate("update({ strands: 150 }, true)")
        yield page


def picture(page: Page, frames: int = 1, **changes: object) -> np.ndarray:
    """Linear RGB and coverage, indexed [y][x] from the bottom."""
    error, pixels = page.evaluate(
        """([side, frames, changes]) => {
          update(changes);
          renderer.resize(side, side);
          while (renderer.frames < frames) renderer.draw(state);
          const pixels = JSON.stringify(Array.from(renderer.read()));
          return [renderer.gl.getError(), pixels];
        }""",
        [SIDE, frames, changes],
    )
    values = np.array(json.loads(pixels), float).reshape(SIDE, SIDE, 4)
    assert error == 0 and np.isfinite(values).all() and values.min() >= 0
    return values


def choose(page: Page, scene: str, model: str) -> None:
    page.select_option("#scene", scene, force=True)
    page.select_option("#left", label=model, force=True)
    page.select_option("#right", label="none", force=True)


def set_number(page: Page, name: str, value: float) -> None:
    page.fill(f"[id='{name}-number']", str(value), force=True)
    page.dispatch_event(f"[id='{name}-number']", "change")


def test_every_model_and_mode_draws_something_of_its_own(page: Page) -> None:
    pictures = []
    for model in page.evaluate("PAGE.models.map(({ scene, name }) => [scene, name])"):
        choose(page, *model)
        pictures.append(picture(page))
    choose(page, "hair", "hair.lut")
    for mesh, scattering in itertools.product(["strands", "cards", "mesh", "shells"], ["none", "diffuse", "dual"]):
        pictures.append(picture(page, mesh=mesh, scattering=scattering, curl=0.9))
    pictures += [picture(page, mesh="cards", coverage="test"), picture(page, parallax=0, camera=[0, 0])]
    assert len({values.tobytes() for values in pictures}) == len(pictures)
    assert all(values[..., 3].mean() > 0.1 and (values[..., 0] * values[..., 3]).max() > 0.02 for values in pictures)


def test_the_controls_change_the_picture(page: Page) -> None:
    pictures = [picture(page)]
    page.eval_on_selector("#beta_m", "bar => { bar.value = 0.7; bar.dispatchEvent(new Event('input')); }")
    pictures.append(picture(page))
    page.select_option("#preset", "blonde", force=True)
    pictures.append(picture(page))
    sun = page.locator("#sun").bounding_box()
    for x, y in [(sun["x"] + 8, sun["y"] + 8), (40, 300)]:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 50, y + 10)
        page.mouse.up()
        pictures.append(picture(page))
    assert all(np.abs(after - before).mean() > 1e-4 for before, after in itertools.pairwise(pictures))
    assert page.evaluate("[state.light[0] > 40, state.camera[0] < -20]") == [True, True]


def test_a_strand_on_each_side_of_the_split_is_what_eval_gives(page: Page) -> None:
    choose(page, "hair", "hair.lut")
    page.select_option("#right", label="hair.karis", force=True)
    set_number(page, "tilt", 4)
    set_number(page, "sigma_a.G", 0.3)
    stage = {"strands": 1, "curl": 0, "ambient": 0, "irradiance": 2, "light": [130, -25], "camera": [-20, 15]}
    values = picture(page, **stage)
    point = {"theta_i": 25, "theta_o": -15, "phi": 150, "tilt": 4}
    columns = {name: np.array([value] * 2) for name, value in point.items()}
    columns["sigma_a"] = np.array([[0.5447, 0.3, 1.781]] * 2)
    for model, x in [("hair.lut", SIDE // 2 - 2), ("hair.karis", SIDE // 2 + 2)]:
        np.testing.assert_allclose(values[SIDE // 2, x, :3], 2 * evaluate(model, columns, ["total"])[0, 0], rtol=3e-3)


def test_the_eye_has_all_its_controls_and_is_what_eval_gives(page: Page) -> None:
    choose(page, "eye", "eye.material")
    kerato("export eye.material -o eye.glsl")
    lines = Path("eye.glsl").read_text().splitlines()
    controls = {line.split()[0].removeprefix("controls.") for line in lines if line.startswith("    controls.")}
    sliders = page.eval_on_selector_all("input[type=range]", "bars => bars.map((bar) => bar.id.split('.')[0])")
    assert len(controls) > 20 and controls <= set(sliders)
    values = picture(page, light=[40, 0], irradiance=2)
    columns = {"u": np.array([0.5 + 1.16 * 40 / SIDE] * 2), "light_theta": np.array([40] * 2)}
    direct, ambient = evaluate("eye.material", columns, ["direct", "ambient"])[0]
    np.testing.assert_allclose(values[SIDE // 2, SIDE // 2 + 40, :3], 2 * direct + ambient, rtol=5e-3)


def test_dither_converges_to_the_true_coverage_and_an_alpha_test_does_not(page: Page) -> None:
    width = 0.3  # of the strand, in pixels
    stage = {"strands": 1, "curl": 0, "right": -1, "zoom": width / (0.125 * SIDE / 2)}
    errors = [
        np.abs(picture(page, frames, **stage)[SIDE // 2 - 1 : SIDE // 2 + 2, :, 3].sum(1) - width).max()
        for frames in (1, 96)
    ]
    assert errors[0] >= 0.29 and errors[1] < 0.04
    assert picture(page, 8, coverage="test")[..., 3].max() == 0


@pytest.mark.parametrize("scene", ["hair", "eye", "sphere"])
def test_its_commands_run_as_written(page: Page, scene: str) -> None:
    page.select_option("#scene", scene, force=True)
    set_number(page, {"hair": "beta_m", "eye": "pupil_scale", "sphere": "roughness"}[scene], 0.75)
    for command in page.locator("pre").all_text_contents():
        assert " 0.75 " in command
        kerato(command.removeprefix("kerato") + (" --size 32" if " render " in command else ""))
    assert Path(f"{scene}.png").exists() and Path(f"{scene}.glsl").exists()


def test_it_draws_by_itself_and_keeps_a_files_name_as_text(browser: Browser) -> None:
    name = "<b>it's<\\script> 髪.json"
    kerato(f"fit surface.blinn-phong -o {shlex.quote(name)}")
    kerato(f"export {shlex.quote(name)} --engine web -o live")
    for page in opened(browser, Path("live/index.html").resolve(), ""):
        page.wait_for_function("renderer.frames > 3", polling=20)
        assert page.text_content("#left-label").startswith(name) and page.is_hidden("#message")
        assert name in shlex.split(page.locator("pre").first.text_content())


def test_ambient_light_on_the_sphere_is_times_the_models_albedo(page: Page) -> None:
    for model, sliders, albedo in [("surface.lambert", {"kd.G": 0.7}, 0.7), ("surface.phong", {"kd.G": 0.2}, 0.7)]:
        choose(page, "sphere", model)
        for name, value in sliders.items():
            set_number(page, name, value)
        assert picture(page, 16, irradiance=0, ambient=1)[SIDE // 2, SIDE // 2, 1] == pytest.approx(albedo, rel=0.01)


def test_a_fit_keeps_its_color_and_lends_it_to_the_model_beside_it(browser: Browser) -> None:
    kerato("fit hair.fast --material blonde --beta-m 0.2:0.4 --beta-n 0.3 -o blonde.json")
    for material in ["", "--material blonde"]:
        kerato(f"export blonde.json hair.fast --engine web {material} -o live")
        for page in opened(browser, Path("live/index.html").resolve(), "window.requestAnimationFrame = () => 0"):
            fitted, plain = (picture(page, left=left, right=-1, strands=150).mean((0, 1)) for left in (0, 1))
            np.testing.assert_allclose(fitted, plain, rtol=0.05)
            assert fitted[2] > 0.3 * fitted[0]
            page.evaluate("update({ left: 0, right: 1 }, true)")
            page.select_option("#preset", "black", force=True)
            kerato(page.locator("pre").first.text_content().removeprefix("kerato") + " --size 32")


def test_a_browser_without_webgl_2_gets_a_message(browser: Browser, index: Path) -> None:
    for page in opened(browser, index, "HTMLCanvasElement.prototype.getContext = () => null"):
        assert page.is_visible("#message") and "needs WebGL 2" in page.text_content("#message")
