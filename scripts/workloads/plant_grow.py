"""Benchmark cases for plant-grow."""
import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from workloads.workload import BUILT_PEERS, PEERS, ROOT, Case, Race

EZ_TREE_PACKAGES = ["@dgreenheck/ez-tree@1.1.0", "three@0.188"]
# More fertiliser would scorch, so the large trees have only about five times the segments.
FERTILIZER_AT_SCALE = {1: 1, 10: 12}
CONIFER_FERTILIZER_AT_SCALE = {1: 1, 10: 12}


def write_samples(data: Path) -> None:
    """The species, schedules, stands and L-systems under data/ are sources: nothing generates them."""


def cases(folder: Path, seed: int, scale: int) -> Iterator[Case]:
    grow = f"plant-grow --seed {seed} --fertilizer {FERTILIZER_AT_SCALE[scale]}"
    for extension in "obj", "csv", "svg", "png", "stl":
        yield Case(f"tree to {extension}", f"{grow} -o tree.{extension}")
    yield Case("tree to a pipe", f"{grow} | cat")
    yield Case("mesh to obj", f"{grow} --geometry mesh -o tree.obj")
    yield Case("mesh to a pipe", f"{grow} --geometry mesh | cat")
    for extension in "obj", "glb", "stl", "svg", "png":
        yield Case(f"leaves to {extension}", f"{grow} --geometry mesh --leaves -o tree.{extension}")
    budgets = ",".join(str(scale * triangles) for triangles in (20000, 5000, 1000))
    yield Case("three levels of detail", f"{grow} --leaves --max-triangles {budgets} -o tree.glb")
    rows = "".join(f"{4 * (tree % 10)},{4 * (tree // 10)}\n" for tree in range(10 * scale))
    (folder / "stand.csv").write_text(rows)
    yield Case("a stand of 10 trees", f"plant-grow --seed {seed} --stand stand.csv --leaves --no-roots "
                                      "--max-triangles 5000 -o stand.glb")
    (folder / "wall.obj").write_text("v 1.5 -3 -9\nv 1.5 -3 9\nv 1.5 7 9\nv 1.5 7 -9\nf 1 2 3 4\n")
    yield Case("beside a wall", f"{grow} --obstacle wall.obj -o tree.obj")
    yield Case("faults", f"{grow} --show-faults -o tree.svg --report tree.json")
    yield Case("yearly snapshots", f"{grow} --snapshots years/%03d.obj -o tree.obj")
    yield Case("conifer", f"plant-grow --seed {seed} --fertilizer {CONIFER_FERTILIZER_AT_SCALE[scale]} "
                          "--species conifer -o tree.obj")
    yield Case("age", f"plant-grow --seed {seed} --years {40 * scale} -o tree.obj")

    (folder / "thinning.json").write_text(json.dumps([{"year": 10, "every": 3, "prune": {"faults": "all"}}]))
    yield Case("pruning every third year", f"{grow} --schedule thinning.json -o tree.obj")

    rules = {"F": ["F[+F]/F[&F]F", "F[-F]\\F[^F]F"]}
    weed = {"axiom": "[&F]/" * scale, "rules": rules, "angle": 25, "iterations": 6}
    (folder / "weed.json").write_text(json.dumps(weed))
    yield Case("L-system to a mesh", f"plant-grow --seed {seed} --lsystem weed.json --geometry mesh -o weed.obj")
    broom = {"axiom": "F" + "[&F]/" * 10_000 * scale + "F", "rules": {}, "angle": 37, "iterations": 0}
    (folder / "broom.json").write_text(json.dumps(broom))
    yield Case("10,000 branches at one node", "plant-grow --lsystem broom.json --geometry mesh -o broom.obj")


def ez_tree() -> Path:
    """The peer's script, in a folder with its packages."""
    home = BUILT_PEERS / "ez-tree"
    if not (home / "node_modules").exists():
        home.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--prefix", str(home), *EZ_TREE_PACKAGES], check=True)
    return Path(shutil.copy(PEERS / "ez_tree.mjs", home))


def races(folder: Path, seed: int) -> Iterator[Race]:
    options = ["--seed", str(seed), "--fertilizer", "8", "--geometry", "mesh", "--format", "obj", "-o", "/dev/null"]
    subprocess.run([str(ROOT / "build/bin/plant-grow"), *options, "--report", str(folder / "race.json")], check=True)
    segments = json.loads((folder / "race.json").read_text())["segments"]
    script = ez_tree()
    peer_segments = int(subprocess.check_output(["node", str(script), "/dev/null"]))
    yield Race("a segment grown, meshed and written", "plant-grow " + " ".join(options), "ez-tree",
               f"node '{script}' /dev/null", segments / peer_segments)
    yield Race("the same as a GLB with textures", f"plant-grow --seed {seed} --fertilizer 8 --format glb -o /dev/null",
               "ez-tree", f"node '{script}' /dev/null", segments / peer_segments)


def extremes(folder: Path, seed: int) -> Iterator[Case]:
    yield Case("an old, well-fed conifer, meshed",
               f"plant-grow --seed {seed} --species conifer --fertilizer 12 --years 50 --geometry mesh")
