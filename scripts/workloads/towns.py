"""Buildings for envsim-query, as footprints and as models."""
import json
from pathlib import Path
from typing import Any, Sequence

import numpy as np

from workloads.flight_logs import degrees

Ring = list[tuple[float, float]]  # north and east


def block(north: float, east: float, length: float, width: float, turn_deg: float = 0) -> Ring:
    cos, sin = np.cos(np.radians(turn_deg)), np.sin(np.radians(turn_deg))
    return [(north + a * length / 2 * cos - b * width / 2 * sin, east + a * length / 2 * sin + b * width / 2 * cos)
            for a, b in ((-1, -1), (-1, 1), (1, 1), (1, -1))]


# name, height, outline and holes
TOWN: list[tuple[str, float, list[Ring]]] = [
    ("depot", 8, [block(-5, -35, 30, 18)]),
    ("school", 12, [[(35, -50), (35, -15), (49, -15), (49, -36), (80, -36), (80, -50)]]),
    ("town hall", 22, [block(60, 35, 46, 40), block(60, 35, 22, 16)[::-1]]),
    ("church tower", 48, [block(118, -2, 10, 10, 20)]),
    ("church", 19, [block(118, -2, 10, 10, 20)[:2] + block(118, -2, 70, 10, 20)[1::-1]]),
    ("hospital", 34, [block(150, 60, 30, 44, -10)]),
    ("market", 9, [block(165, -45, 40, 24, 20)]),
    ("offices", 27, [block(5, 55, 26, 34)]),
    *((f"house {i + 1}", 7 + i % 3, [block(40 + 17 * i, 88 + 2 * i, 11, 9, 7)]) for i in range(5))]


def write_footprints(path: Path, buildings: Sequence[tuple[str, float, list[Ring]]]) -> None:
    def positions(ring: Ring) -> list[list[float]]:
        return [[round(angle, 7) for angle in degrees(*corner)[::-1]] for corner in [*ring, ring[0]]]

    features: list[dict[str, Any]] = [
        {"type": "Feature", "properties": {"name": name, "height": height},
         "geometry": {"type": "Polygon", "coordinates": [positions(ring) for ring in rings]}}
        for name, height, rings in buildings]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"type": "FeatureCollection", "features": [\n' + ",\n".join(map(json.dumps, features)) + "\n]}\n")


def random_town(rng: np.random.Generator, side: int) -> list[tuple[str, float, list[Ring]]]:
    """Turned blocks, one on each square of 60 m."""
    plots = rng.uniform([8, 10, 10, 0], [70, 35, 35, 90], (side * side, 4)).round(1).tolist()
    return [(f"block{i}", height, [block(60 * (i // side - side / 2), 60 * (i % side - side / 2), *shape)])
            for i, (height, *shape) in enumerate(plots)]


def write_model(path: Path, buildings: Sequence[tuple[str, float, list[Ring]]]) -> None:
    """Each building has four corners, and becomes twelve triangles of an OBJ file."""
    lines = []
    for i, (name, height, rings) in enumerate(buildings):
        lines += [f"o {name}", *(f"v {north:.3f} {up} {east:.3f}" for up in (0, height) for north, east in rings[0])]
        lines += ["f " + " ".join(str(8 * i + int(corner) + 1) for corner in face)
                  for face in ("3210", "4567", "0154", "1265", "2376", "3047")]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")
