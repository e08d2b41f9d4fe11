"""What scripts/bench and scripts/make-data ask of each tool's module in this package.

    write_samples(data: Path) -> None
        Writes the tool's samples under data/.
    cases(folder: Path, seed: int, scale: int) -> Iterator[Case]
        Writes inputs into `folder` and yields a case for each feature and format. It is called with scale 1, the usual
        size, and with scale 10, ten times the work, and yields the same names both times.
    races(folder: Path, seed: int) -> Iterator[Race]
        The headline jobs, each beside a peer.
    extremes(folder: Path, seed: int) -> Iterator[Case]
        Optional: jobs at the large end of real use, for their memory.

Commands are bash lines, run in `folder` with the tools on PATH.
"""
import importlib
import subprocess
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "scripts" / "peers"
BUILT_PEERS = ROOT / "build" / "peers"
TOOLS = ["course-extract", "course-mesh", "maze-solve", "envsim-query", "wire-render", "plant-grow"]
OPENCV = ("-isystem", "/usr/include/opencv4", "-lopencv_imgcodecs", "-lopencv_imgproc", "-lopencv_core")


@dataclass(frozen=True)
class Case:
    name: str
    command: str


@dataclass(frozen=True)
class Race:
    name: str
    command: str
    peer_name: str
    peer_command: str
    work_ratio: float = 1.0  # how much more our command produces than the peer's


def module_of(tool: str) -> ModuleType:
    return importlib.import_module("workloads." + tool.replace("-", "_"))


def compiled_peer(name: str, *flags: str) -> Path:
    """The program of scripts/peers/NAME.cpp, built if it is out of date."""
    source, program = PEERS / f"{name}.cpp", BUILT_PEERS / name
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        BUILT_PEERS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["g++", "-std=c++20", "-O2", "-DNDEBUG", str(source), "-o", str(program), *flags], check=True)
    return program
