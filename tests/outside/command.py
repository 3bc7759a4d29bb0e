"""Runs the binary that KERATO names."""

import io
import os
import shlex
import subprocess

import numpy as np
from points import Columns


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
