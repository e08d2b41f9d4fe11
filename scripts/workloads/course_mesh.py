"""Courses for course-mesh: the samples, and hilly loops, switchbacks and chains of loops of any size."""
import json
import math
import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path

from workloads.workload import PEERS, Case, Race

Row = Sequence[float | None]
Point = tuple[float, float, float]
METRES_IN_A_DEGREE = 111_200
USUAL_POINTS = 2_000
GPX_START = ('<?xml version="1.0" encoding="UTF-8"?>\n'
             '<gpx version="1.1" creator="diorama" xmlns="http://www.topografix.com/GPX/1/1"><trk><trkseg>\n')
GPX_END = "</trkseg></trk></gpx>\n"


def hilly_loop(count: int, rng: random.Random) -> list[Point]:
    """Points about 6 m apart, with a bend and a hill every few hundred metres."""
    lobes, phase = max(3, count // 50), rng.uniform(0, math.tau)
    points = []
    for i in range(count):
        angle = math.tau * i / count
        radius = count + 25 * math.sin(lobes * angle + phase)
        points.append((radius * math.cos(angle), radius * math.sin(angle), 6 * math.cos((lobes - 1) * angle)))
    return points


def switchbacks(count: int, rng: random.Random) -> list[Row]:
    """A zigzag whose every corner is too tight for a road 10 m wide."""
    return [(20.0 * i, 40 * (i % 2) + rng.uniform(-4, 4)) for i in range(count)]


def chain_of_loops(count: int, rng: random.Random) -> list[Row]:
    """It crosses itself once in every 24 points."""
    angles = (math.tau * i / 24 for i in range(count))
    return [(15 * t - 30 * math.sin(t), 30 * math.cos(t) + rng.uniform(-0.2, 0.2)) for t in angles]


def course_json(rows: Sequence[Row], closed: bool, decimals: int = 3) -> str:
    lines = (json.dumps([None if cell is None else round(cell, decimals) + 0.0 for cell in row]) for row in rows)
    points = ",\n    ".join(lines)
    return f'{{\n  "units": "m",\n  "closed": {json.dumps(closed)},\n  "points": [\n    {points}\n  ]\n}}\n'


def course_csv(rows: Sequence[Sequence[float]], rng: random.Random) -> str:
    lines = (f"{row[0]:.2f},{row[1]:.2f},{rng.uniform(5.9, 6.1):.2f},{rng.uniform(5.9, 6.1):.2f}\n" for row in rows)
    return "x_m,y_m,w_tr_right_m,w_tr_left_m\n" + "".join(lines)


def on_the_globe(points: Sequence[Point]) -> list[Point]:
    """Longitude, latitude and elevation, at 60 degrees north, where a degree of longitude is half as long."""
    return [(round(10 + 2 * x / METRES_IN_A_DEGREE, 7), round(60 + y / METRES_IN_A_DEGREE, 7), round(120 + z, 2))
            for x, y, z in points]


def course_geojson(points: Sequence[Point]) -> str:
    line = {"type": "LineString", "coordinates": on_the_globe([*points, points[0]])}
    return json.dumps({"type": "Feature", "properties": {}, "geometry": line}) + "\n"


def course_gpx(points: Sequence[Point]) -> str:
    rows = (f'  <trkpt lat="{lat}" lon="{lon}"><ele>{ele}</ele></trkpt>\n' for lon, lat, ele in on_the_globe(points))
    return GPX_START + "".join(rows) + GPX_END


def recorded(way: Sequence[Point], rng: random.Random) -> str:
    """As a receiver writes it, a fix each second: with a jitter, a slow drift, and now and then a wild fix."""
    drift = [0.0, 0.0, 0.0]
    fixes = []
    for index, point in enumerate(way):
        drift = [0.95 * old + rng.gauss(0, 0.25) for old in drift]
        x, y, z = (true + slow + rng.gauss(0, 0.4) for true, slow in zip(point, drift))
        fixes.append((x + (70 if index % 151 == 99 else 0), y, z))
    start = datetime(2026, 5, 1, 10)
    rows = (f'<trkpt lat="{lat}" lon="{lon}"><ele>{ele}</ele><time>{start + timedelta(seconds=second):%FT%TZ}</time>'
            '</trkpt>\n' for second, (lon, lat, ele) in enumerate(on_the_globe(fixes)))
    return GPX_START + "".join(rows) + GPX_END


def session(laps: int) -> list[Point]:
    """A stop in the paddock, the way to a circuit of about a kilometre, and some laps of it."""
    def lap(t: float) -> Point:
        radius = 125 + 42 * math.sin(3 * t) + 22 * math.cos(2 * t)
        return 1.2 * radius * math.cos(t), radius * math.sin(t), 5 * math.sin(2 * t) + 2 * math.sin(t)

    x, y, z = lap(0)
    way_in = [(x + 6.0 * min(step, 14), y - 5.0 * min(step, 14), z) for step in range(40, 0, -1)]
    return way_in + [lap(step / 19) for step in range(int(laps * 19 * math.tau))]


def ride(count: int) -> list[Point]:
    """A winding road from one place to another, with a point every 5 m or so."""
    return [(4.0 * i, 120 * math.sin(i / 45) + 15 * math.sin(i / 11), 20 * math.sin(i / 130)) for i in range(count)]


def write_samples(data: Path) -> None:
    angles = [math.tau * i / 24 for i in range(24)]
    hills = [((50 + 14 * math.sin(3 * t)) * math.cos(t), (40 + 14 * math.sin(3 * t)) * math.sin(t),
              5 + 4 * math.sin(2 * t) + math.cos(t)) for t in angles]
    typed_hills: list[Row] = [point if i % 3 == 0 else point[:2] for i, point in enumerate(hills)]
    eight = [(50 * math.cos(t), 22 * math.sin(2 * t)) for t in angles]
    hairpin = [(0, 0), (20, 1), (40, 3), (50, 5), (53, 8), (51, 12), (43, 18), (28, 29), (12, 38)]
    samples = {"hills.json": course_json(typed_hills, True, 1), "eight.json": course_json(eight, True, 1),
               "hairpin.csv": course_csv(hairpin, random.Random(1)),
               "hills.gpx": course_gpx(hills), "hills.geojson": course_geojson(hills),
               "laps.gpx": recorded(session(3), random.Random(1))}
    (data / "courses").mkdir(exist_ok=True)
    for name, text in samples.items():
        (data / "courses" / name).write_text(text)


def cases(folder: Path, seed: int, scale: int) -> Iterator[Case]:
    rng = random.Random(seed)
    count = USUAL_POINTS * scale
    loop = hilly_loop(count, rng)
    deltas: list[Row] = [(x, y, None, rng.uniform(-0.3, 0.3)) for x, y, _ in loop]
    noisy = [(x + rng.gauss(0, 2), y + rng.gauss(0, 2), z) for x, y, z in loop]
    inputs = {"loop.json": course_json(loop, True), "loop.csv": course_csv(loop, rng),
              "loop.geojson": course_geojson(loop), "loop.gpx": course_gpx(loop), "noisy.gpx": course_gpx(noisy),
              "deltas.json": course_json(deltas, True), "zigzag.json": course_json(switchbacks(count // 4, rng), False),
              "chain.json": course_json(chain_of_loops(count, rng), False),
              "laps.gpx": recorded(session(80 * scale), rng), "ride.gpx": recorded(ride(5 * count), rng),
              "profile.csv": "x,y\n-2,1\n-1,0\n1,0\n2,1\n"}
    for name, text in inputs.items():
        (folder / name).write_text(text)

    jobs = {"ribbon from JSON": "loop.json", "ribbon from CSV": "loop.csv --width 3",
            "ribbon from GeoJSON": "loop.geojson", "ribbon from GPX": "loop.gpx",
            "slopes, fitted to a length": f"deltas.json --length {6 * count}",
            "uniform spline": "loop.json --spline uniform --samples 4",
            "tube": "loop.json --shape tube", "banked channel": "loop.json --shape channel --bank 20",
            "solid with rails": "loop.json --thickness 0.3 --rails 1", "profile": "loop.json --profile profile.csv",
            "repaired switchbacks": "zigzag.json --width 10",
            "repaired noisy track": "noisy.gpx --width 10 --smooth 0 --laps all",
            "overpasses": "chain.json --overpass 4", "level crossings with rails": "chain.json --rails 1",
            "recorded laps": "laps.gpx --width 8", "recorded ride": "ride.gpx --width 8",
            "centreline and report": "loop.json --centerline line.csv --report r.json",
            "PNG preview": "loop.json --preview plan.png", "SVG preview": "loop.json --preview plan.svg"}
    for name, arguments in jobs.items():
        yield Case(name, f"course-mesh -q {arguments} -o road.obj")
    yield Case("tube to STL", "course-mesh loop.json --shape tube -o road.stl")
    scenery = "--width 8 --kerbs 1 --terrain 80 --checkpoints 20 -o road.glb"
    for name, arguments in {"tube to GLB": "loop.json --shape tube -o road.glb",
                            "recorded laps with scenery": f"laps.gpx {scenery}",
                            "recorded ride with scenery": f"ride.gpx {scenery}",
                            "bridges with scenery": f"chain.json --overpass 4 {scenery}"}.items():
        yield Case(name, f"course-mesh -q {arguments}")
    yield Case("tube through pipes", "cat loop.json | course-mesh --shape tube | cat >/dev/null")


def races(folder: Path, seed: int) -> Iterator[Race]:
    for count in 200, 5_000:
        name = f"tube-{count}.json"
        (folder / name).write_text(course_json(hilly_loop(count, random.Random(seed)), False))
        yield Race(f"tube through {count:,} points", f"course-mesh {name} --shape tube --samples 10 -o ours.obj",
                   "VTK", f"/usr/bin/python3 {PEERS / 'tube_vtk.py'} {name} peer.obj")


def extremes(folder: Path, seed: int) -> Iterator[Case]:
    (folder / "loop.json").write_text(course_json(hilly_loop(5_000, random.Random(seed)), True))
    yield Case("a tube of 10 million triangles", "course-mesh loop.json --shape tube --samples 63")
    yield Case("a ribbon of 10 million triangles", "course-mesh loop.json --samples 500")
    (folder / "zigzag.json").write_text(course_json(switchbacks(100_000, random.Random(seed)), False))
    yield Case("100,000 repaired bends, 5 million samples", "course-mesh -q zigzag.json --width 24 --samples 50")
