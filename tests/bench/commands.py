"""Times whole commands on two CPU threads, and measures their peak memory. Usage: commands.py KERATO"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MEMORY_BUDGET_MB = 512

# Each command with its budget in seconds. Those with none are there to strain memory.
COMMANDS: list[tuple[str, float | None]] = [
    ("bake hair.azimuthal -o n.exr", 0.15),
    ("bake hair.azimuthal --phi 0:180:64 --theta 0:90:64 --beta-n 0.05:1:64 --precision float -o n.exr", 0.15),
    ("bake hdrp-hair -o tables", 0.3),
    ("bake hair.azimuthal --max-error 0.005 -o n.ktx2", 3),
    ("compare tables/hdrp-hair-azimuthal.dds --recipe hdrp-hair-azimuthal", 1),
    ("eval hair.karis --rows 1000000.csv", 1),
    ("eval hair.karis --rows 10000000.csv", None),
    ("render hair --model hair.chiang hair.fast hair.karis -o hair.png", 10),
    ("render eye --model eye.refraction eye.snell eye.material -o eye.png", 10),
    ("render sphere --model surface.ggx surface.ggx-fast surface.blinn-phong -o sphere.png", 10),
    ("fit karis.d-tt", 0.2),
    ("fit karis.d-trt", 0.2),
    ("fit karis.h-tt", 0.2),
    ("fit karis.eta-prime", 0.2),
    ("fit hair.karis -o fit.json", 10),
    ("fit hair.fast --against hair.deon", 20),
    ("fit hair.accurate --against hair.deon", 20),
    ("fit --formula exp(a*cos(phi)+b) --against hair.distribution --outputs tt", 0.2),
    ("export hair.lut -o hair.glsl", 1),
    ("compare hair.karis fit.json -o report", 3),
    ("bake hair.dual-scattering -o dual.exr", 0.3),
    ("bake eye.caustic --x -5.5:5.5:128 --y 0:5.5:32 --theta 0:120:16 -o caustic.exr", 1),
    ("bake eye.refraction -o refraction.exr", 0.15),
    ("bake eye.tissue --material sclera --outputs profile --precision float -o profile.exr", 3),
    ("fit eye.fast --material le-grand", 2),
    ("export eye.material -o eye.hlsl", 1),
    ("fit hair.chiang --against measured.csv --free sigma_a,beta_m,beta_n,tilt -o material.json", 2),
    ("bake hair.azimuthal --phi 0:180:128 --theta 0:90:128 --beta-n 0.1:0.7:64 --sigma-a 0:4:64 -o n.exr", None),
    ("bake hair.deon --theta-i -90:90:65536 --phi 0:180:200 --material red --compression piz -o s.exr", None),
    ("bake hair.azimuthal --phi 0:180:40 --theta 0:90:256 --sigma-a 0:4:128 --beta-n 0.02 -o n.exr", None),
    ("bake hair.dual-scattering --theta 0:90:2 --beta-n 0.1:1:32768 --melanin 0:1:32 -o d.exr", None),
]


def run(kerato: Path, command: str, folder: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one run."""
    start = time.perf_counter()
    arguments = [str(kerato), *command.split(), "--device", "cpu", "--threads", "2"]
    process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"kerato {command} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def write_measurements(kerato: Path, path: Path) -> None:
    """2,000 directions of a known fiber, with 5% noise and one outlier in a hundred."""
    draw = random.Random(1)
    rows = [f"{draw.uniform(-80, 80)},{draw.uniform(-60, 60)},{draw.uniform(0, 180)}" for _ in range(2000)]
    command = "eval hair.chiang --rows - --sigma-a 0.8 --beta-m 0.2 --beta-n 0.45 --tilt 3.5 --outputs total"
    text = "\n".join(["theta_i,theta_o,phi", *rows])
    exact = subprocess.run([kerato, *command.split()], input=text, capture_output=True, text=True, check=True)
    lines = ["theta_i,theta_o,phi,value"]
    for line in exact.stdout.splitlines()[1:]:
        direction, value = line.rsplit(",", 1)
        lines.append(f"{direction},{float(value) * (10 if draw.random() < 0.01 else draw.gauss(1, 0.05))}")
    path.write_text("\n".join(lines))


def write_rows(path: Path, count: int) -> None:
    """Directions and a roughness, with all their digits."""
    draw = random.Random(2)
    ranges = [(-90, 90), (-90, 90), (0, 180), (0.1, 0.9)]
    block = "".join(",".join(str(draw.uniform(*ends)) for ends in ranges) + "\n" for _ in range(10000))
    with path.open("w") as file:
        file.write("theta_i,theta_o,phi,beta_m\n")
        file.writelines([block] * (count // 10000))


def main() -> int:
    kerato = Path(sys.argv[1]).resolve()
    all_met = True
    print("\n seconds  of budget       MB  of budget  command")
    with tempfile.TemporaryDirectory() as folder:
        write_measurements(kerato, Path(folder) / "measured.csv")
        for count in (10**6, 10**7):
            write_rows(Path(folder) / f"{count}.csv", count)
        for command, budget in COMMANDS:
            runs = [run(kerato, command, folder) for _ in range(5 if budget else 1)]
            seconds = statistics.median(seconds for seconds, _ in runs)
            megabytes = max(megabytes for _, megabytes in runs)
            is_met = megabytes <= MEMORY_BUDGET_MB and (budget is None or seconds <= budget)
            all_met &= is_met
            share = f"{seconds / budget:.0%}" if budget else ""
            print(
                f"{seconds:8.3f} {share:>10} {megabytes:8.0f} {megabytes / MEMORY_BUDGET_MB:10.0%}  "
                f"{command}{'' if is_met else '  MISSED'}"
            )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
