"""Drawings of courses for course-extract: dotted with markers, as a bare stroke, and as a road between outlines."""
import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from scipy.interpolate import CubicSpline

from .workload import OPENCV, PEERS, Case, Race, compiled_peer

Points = NDArray[np.float64]
Colours = tuple[tuple[int, int, int], ...]

PURE: Colours = (0, 0, 255), (0, 255, 0), (255, 0, 0)
PAINT: Colours = (63, 72, 204), (34, 177, 76), (237, 28, 36)
OVERSAMPLING = 2

# The corners of the sample circuit, which has a hairpin, a chicane and a crossing.
CIRCUIT = [(250, 520), (420, 522), (600, 520), (720, 480), (735, 390), (650, 345), (540, 370), (450, 330), (430, 230),
           (470, 110), (580, 60), (700, 90), (715, 175), (620, 225), (480, 235), (340, 215), (260, 140), (190, 70),
           (95, 75), (70, 160), (150, 250), (215, 320), (170, 375), (85, 410), (75, 485), (140, 518)]


def evenly(loop: Points, spacing: float) -> Points:
    ring = np.vstack([loop, loop[:1]])
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(ring, axis=0), axis=1))]
    at = np.arange(0, along[-1] - spacing / 2, spacing)
    return np.stack([np.interp(at, along, axis) for axis in ring.T], axis=1)


def loop_through(corners: list[tuple[int, int]]) -> Points:
    spline = CubicSpline(range(len(corners) + 1), corners + corners[:1], bc_type="periodic")
    return evenly(spline(np.linspace(0, len(corners), 40 * len(corners), endpoint=False)), 1)


def wavy_loop(size: tuple[int, int], rng: np.random.Generator, crossed: bool) -> Points:
    """A figure of eight or a plain loop that fills a picture, with bends of random depth."""
    angle = np.linspace(0, 2 * np.pi, 4000, endpoint=False)
    swell = 1 + sum(rng.uniform(0.03, 0.08) * np.sin(waves * angle + rng.uniform(0, 6)) for waves in (3, 5, 9))
    line = np.c_[np.cos(angle) * swell, np.sin(angle * (2 if crossed else 1)) * swell]
    return evenly(((line - line.min(axis=0)) / np.ptp(line, axis=0) * 0.9 + 0.05) * size, 1)


def drawn(size: tuple[int, int], loop: Points, pens: list[tuple[float, int]], paper: int = 255) -> Image.Image:
    """The loop in each (width, grey) in turn, anti-aliased."""
    image = Image.new("L", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), paper)
    draw = ImageDraw.Draw(image)
    for width, grey in pens:
        radius = width * OVERSAMPLING / 2
        for x, y in (evenly(loop, 0.5) + 0.5) * OVERSAMPLING:
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), fill=grey)
    return image.reduce(OVERSAMPLING)


def marker_places(loop: Points, nearest: float, farthest: float) -> Points:
    """Closer together in bends, as people place them. `loop` has a point to a pixel."""
    step = np.roll(loop, -1, axis=0) - loop
    turn = np.linalg.norm(np.roll(step, -8, axis=0) - np.roll(step, 8, axis=0), axis=1) / 16
    due = np.cumsum(np.clip(turn / 0.4, 1 / farthest, 1 / nearest))
    return np.round(loop[np.searchsorted(due, np.arange(0, due[-1] - 0.5))])


def dotted(image: Image.Image, places: Points, radius: int, colours: Colours, goal: bool = True) -> Image.Image:
    image = image.convert("RGB")
    draw = ImageDraw.Draw(image)
    for index, (x, y) in enumerate(places):
        colour = colours[0 if index == 0 else 2 if goal and index == len(places) - 1 else 1]
        draw.point((x, y), fill=colour)
        if radius:
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=colour)
    return image


def write_robot_map(folder: Path, name: str, size: tuple[int, int], rng: np.random.Generator) -> None:
    """A picture and its YAML file as ROS saves them, with ragged walls."""
    image = Image.new("L", size, 205)
    loop = evenly(wavy_loop(size, rng, crossed=False) * 0.85 + np.multiply(size, 0.075), 2)
    halves = size[1] / 16 * (1 + 0.2 * np.sin(np.linspace(0, 6 * np.pi, len(loop))))
    for wall, grey in (2, 0), (0, 254):
        for at, half in zip(loop + rng.normal(0, 0.6, loop.shape), halves + wall):
            ImageDraw.Draw(image).ellipse((*(at - half), *(at + half)), grey)
    image.save(folder / f"{name}.png", optimize=True)
    (folder / f"{name}.yaml").write_text(f"image: {name}.png\nresolution: 0.05\norigin: [-10.5, -7.5, 0.0]\nnegate: 0\n"
                                         "occupied_thresh: 0.65\nfree_thresh: 0.196\n")


def circuit_map(loop: Points) -> str:
    """An SVG with sector colours, turn numbers that touch the road, a pit lane and a lake."""
    def stroke(points: Points, colour: str, width: int, end: str = "") -> str:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        return f'<path d="M{path}{end}" fill="none" stroke="{colour}" stroke-width="{width}"/>'

    loop = evenly(loop, 8)
    third = len(loop) // 3
    parts = ['<ellipse cx="300" cy="400" rx="60" ry="35" fill="#8bf"/>',
             stroke(np.array([[270, 520], [300, 548], [520, 548], [550, 522]]), "#222", 6),
             stroke(loop, "#222", 18, "Z")]
    parts += [stroke(loop[index * third:(index + 1) * third + 1], colour, 4)
              for index, colour in enumerate(("#e00", "#0be", "#fd0"))]
    for number, index in enumerate(range(60, len(loop), 42), 1):
        ahead = loop[index] - loop[index - 1]
        x, y = loop[index] + 19 * ahead[::-1] * [-1, 1] / np.linalg.norm(ahead)
        parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="11" fill="#222"/><text x="{x:.0f}" y="{y + 5:.0f}" '
                     f'fill="#fff" font-family="sans-serif" font-size="14" text-anchor="middle">{number}</text>')
    return '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 580">\n' + "\n".join(parts) + "\n</svg>\n"


def write_samples(data: Path) -> None:
    folder = data / "courses"
    folder.mkdir(parents=True, exist_ok=True)
    circuit = loop_through(CIRCUIT)
    picture = drawn((800, 580), circuit, [(14, 150)])
    dotted(picture, marker_places(circuit, 24, 90), 4, PAINT, goal=False).save(folder / "circuit.png", optimize=True)

    angle = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    eight = drawn((800, 480), np.c_[400 + 340 * np.cos(angle), 225 + 170 * np.sin(2 * angle)], [(12, 40)])
    ImageDraw.Draw(eight).text((350, 450), "Figure of eight", fill=40, font=ImageFont.load_default())
    eight.save(folder / "figure-eight.png", optimize=True)

    drawn((800, 580), circuit, [(34, 0), (30, 255)]).save(folder / "outlined.png", optimize=True)
    write_robot_map(folder, "hall", (420, 300), np.random.default_rng(4))
    (folder / "circuit-map.svg").write_text(circuit_map(circuit))


def spiral_of_markers(count: int) -> Image.Image:
    spacing, pitch = 8, 24
    angle = np.sqrt(4 * np.pi * spacing / pitch * np.arange(20, count + 20))
    places = np.c_[np.cos(angle), np.sin(angle)] * (pitch * angle / (2 * np.pi))[:, None]
    reach = int(np.abs(places).max()) + 10
    return dotted(Image.new("L", (2 * reach, 2 * reach), 255), np.round(places) + reach, 0, PURE)


def write_inputs(folder: Path, seed: int, scale: int) -> None:
    rng = np.random.default_rng(seed)
    zoom = math.sqrt(scale)
    size = round(2000 * zoom), round(1200 * zoom)
    eight = wavy_loop(size, rng, crossed=True)
    stroke = drawn(size, eight, [(9 * zoom, 70)])
    places = marker_places(eight, 20, 100)
    stroke.save(folder / "stroke.png")
    stroke.point(lambda grey: 255 * (grey > 160)).convert("1").save(folder / "stroke-1bit.png")
    shade = np.linspace(0.5, 1, size[0]) * np.asarray(stroke) + rng.normal(0, 3, size[::-1])
    Image.fromarray(shade.clip(0, 255).astype(np.uint8)).convert("RGB").save(folder / "photo.jpg", quality=85)
    dotted(stroke, places, 0, PURE).save(folder / "pixels.png")
    dotted(Image.new("L", size, 255), places, 0, PURE).save(folder / "blank.png")
    painted = dotted(stroke, places, 4, PAINT)
    for extension in "jpg", "bmp", "tif", "webp":
        painted.save(folder / f"painted.{extension}", **({} if extension in ("bmp", "tif") else {"quality": 90}))
    painted.convert("P", dither=Image.Dither.NONE).save(folder / "painted.gif")
    painted.convert("P", dither=Image.Dither.NONE).save(folder / "palette.png")
    painted.convert("RGBA").save(folder / "alpha.png")
    drawn(size, wavy_loop(size, rng, crossed=False), [(30 * zoom, 0), (25 * zoom, 255)]).save(folder / "map.png")
    spiral_of_markers(1000 * scale).save(folder / "spiral.png")
    scatter = np.unique(rng.integers(0, np.divide(size, 2), (1000 * scale, 2)), axis=0) * 2.0
    dotted(Image.new("L", size, 255), scatter, 0, PURE).save(folder / "scatter.png")
    write_robot_map(folder, "hall", size, rng)
    (folder / "map.svg").write_text(circuit_map(loop_through(CIRCUIT)).replace("<svg ", f'<svg width="{size[0]}" '))
    heights = [[x, y, index % 7] for index, (x, y) in enumerate(places.tolist())]
    (folder / "old.json").write_text(json.dumps({"points": heights}))


def cases(folder: Path, seed: int, scale: int) -> Iterator[Case]:
    write_inputs(folder, seed, scale)
    jobs = {
        "markers on a line": "pixels.png",
        "markers, nearest": "pixels.png --order nearest",
        "markers on blank paper": "blank.png",
        "a thousand markers": "spiral.png",
        "markers, palette PNG": "palette.png",
        "markers, alpha PNG": "alpha.png",
        **{f"markers, {kind.upper()}": f"painted.{kind}" for kind in ("jpg", "gif", "bmp", "tif", "webp")},
        "stroke": "stroke.png",
        "stroke, 1-bit PNG": "stroke-1bit.png",
        "stroke, shaded photo": "photo.jpg",
        "outlines": "map.png",
        "ROS map": "hall.yaml",
        "SVG circuit map": "map.svg",
        "a thousand scattered markers": "scatter.png --best-effort",
        "outlines to CSV in metres": "map.png --resolution 0.05 --spacing 2 --format csv",
        "heights carried over": "pixels.png --heights-from old.json --report report.json",
        "PNG preview": "pixels.png --preview preview.png",
        "SVG preview": "pixels.png --preview preview.svg",
    }
    for name, arguments in jobs.items():
        yield Case(name, f"course-extract -q {arguments} > course.out")
    yield Case("pipe", "cat pixels.png | course-extract -q > course.out")


def races(folder: Path, seed: int) -> Iterator[Race]:
    write_inputs(folder, seed, 1)
    yield Race("markers", "course-extract -q pixels.png", "nearest neighbour in C++ on OpenCV",
               f"{compiled_peer('course_markers', *OPENCV)} pixels.png")
    yield Race("tracing a map", "course-extract map.png", "scikit-image skeleton",
               f"/usr/bin/python3 {PEERS / 'course_skeleton.py'} map.png")
