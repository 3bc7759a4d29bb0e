"""Integrates Mitsuba 3's hair BSDF over h into a table of hair.chiang, and holds its time and values against kerato's.

Usage: mitsuba_peer.py KERATO
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import drjit as dr
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

SIDE = 64
NODES = 64  # what kerato's own rule asks for at this roughness
SIGMA, BETA_M, BETA_N, TILT, ETA = 0.5, 0.3, 0.3, 2.0, 1.55
STEEPEST = 85  # Mitsuba's azimuths are not defined along the fiber.
TOLERANCE = 0.021  # the error of the I0 that Mitsuba shares with pbrt

Table = NDArray[np.float32]


def mitsuba_table() -> Table:
    """By phi, theta_o and theta_i. Mitsuba's tangent is y, its wi is the view, and that ray's azimuth sets h."""
    bsdf = mi.load_dict(
        {
            "type": "hair",
            "sigma_a": SIGMA,
            "longitudinal_roughness": BETA_M,
            "azimuthal_roughness": BETA_N,
            "scale_tilt": -TILT,
            "int_ior": ETA,
            "ext_ior": 1.0,
        }
    )
    nodes, weights = np.polynomial.legendre.leggauss(NODES)
    index = dr.arange(mi.UInt32, SIDE**3 * NODES)
    node, texel = index % NODES, index // NODES
    gamma = dr.gather(mi.Float, mi.Float(nodes * np.pi / 2), node)
    weight = dr.gather(mi.Float, mi.Float(weights * np.pi / 4), node) * dr.cos(gamma)
    theta_i = dr.deg2rad(STEEPEST * (2 * mi.Float(texel % SIDE) / (SIDE - 1) - 1))
    theta_o = dr.deg2rad(STEEPEST * (2 * mi.Float(texel // SIDE % SIDE) / (SIDE - 1) - 1))
    phi = dr.pi * mi.Float(texel // SIDE**2) / (SIDE - 1)

    view = dr.zeros(mi.SurfaceInteraction3f)
    view.wi = mi.Vector3f(dr.cos(theta_o) * dr.sin(gamma), dr.sin(theta_o), dr.cos(theta_o) * dr.cos(gamma))
    light = mi.Vector3f(dr.cos(theta_i) * dr.sin(gamma + phi), dr.sin(theta_i), dr.cos(theta_i) * dr.cos(gamma + phi))
    values = bsdf.eval(mi.BSDFContext(), view, light)[0] * weight
    return np.asarray(dr.block_sum(values, NODES), dtype=np.float32).reshape(SIDE, SIDE, SIDE)


def bake(kerato: str, path: Path) -> None:
    theta = f"{-STEEPEST}:{STEEPEST}:{SIDE}"
    inputs = (
        f"--theta-i {theta} --theta-o {theta} --phi 0:180:{SIDE} --sigma-a {SIGMA} --beta-m {BETA_M} "
        f"--beta-n {BETA_N} --tilt {TILT} --eta {ETA} --outputs total --precision float --device cpu"
    )
    subprocess.run([kerato, "bake", "hair.chiang", *inputs.split(), "-o", path], check=True, stdout=subprocess.DEVNULL)


def median_seconds(work: Callable[[], object]) -> float:
    """After a first run, in which Mitsuba compiles its kernel."""
    work()
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    mi.set_variant("llvm_ad_mono")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.exr"
        ours = median_seconds(lambda: bake(sys.argv[1], path))
        table = np.array(mi.Bitmap(str(path))).reshape(SIDE, SIDE, SIDE)
    theirs = median_seconds(mitsuba_table)

    # A float table is accurate against each row's peak over phi.
    difference = float(np.max(np.abs(mitsuba_table() - table) / (table.max(axis=0) + 1e-8)))
    print(f"\nhair.chiang, {SIDE}^3 on the CPU")
    print(f"  kerato, the whole command        {ours * 1e3:8.1f} ms")
    print(f"  Mitsuba {mi.__version__}, its kernel alone  {theirs * 1e3:8.1f} ms, {theirs / ours:.0f} times as long")
    print(f"  they differ by {difference:.2%} of the peak; at most {TOLERANCE:.1%} is allowed")
    return 0 if difference <= TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
