"""Every kerato command in the README and docs/ runs as written, in the order of its page."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from command import kerato

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands_in(page: Path) -> list[str]:
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S)
    return [line for block in blocks for line in block.replace("\\\n", " ").splitlines() if line.startswith("kerato ")]


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_commands(page: Path) -> None:
    # These two stand for the reader's own files.
    model, least = ("surface.ggx", 0) if page.name == "surfaces.md" else ("hair.chiang", -60)
    kerato(
        f"eval {model} --theta-i {least}:60:13 --theta-o {least}:40:3 --phi 0:180:10 --outputs total -o measured.csv"
    )
    kerato("bake bevy-dfg -o their.exr")
    path = f"{Path(os.environ['KERATO']).parent}{os.pathsep}{os.environ['PATH']}"
    for command in commands_in(page):
        done = subprocess.run(["bash", "-c", command], env=os.environ | {"PATH": path}, capture_output=True, text=True)
        assert done.returncode == 0, f"{command}: {done.stderr}"


@pytest.mark.parametrize("command", ["list", "show", "eval", "bake", "fit", "compare", "export", "render"])
def test_the_example_in_each_help(command: str) -> None:
    if command == "compare":
        kerato("fit hair.karis --material blonde -o blonde.json")
    assert kerato(re.search(r"^Example: kerato (.*)", kerato(f"{command} --help"), re.M)[1])
