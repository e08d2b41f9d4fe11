"""Random mazes of several shapes, drawn as pictures, with the way through them."""
import math
import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

Point = tuple[float, float]
Pixels = NDArray[np.uint8]


@dataclass
class Maze:
    """In units of one cell."""
    walls: list[tuple[Point, Point]]
    way: list[Point]


def middle(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def carve(cells: list[list[Point]], rng: random.Random, doors: list[Point], goal: Point | None = None) -> Maze:
    """A perfect maze on polygons that share corners. The outer sides nearest to `doors` are left open.

    With one door, the way ends in the cell nearest to `goal`.
    """
    owners: dict[tuple[Point, Point], list[int]] = {}
    for index, cell in enumerate(cells):
        corners = [(round(x, 5), round(y, 5)) for x, y in cell]
        for a, b in zip(corners, corners[1:] + corners[:1]):
            owners.setdefault((min(a, b), max(a, b)), []).append(index)
    links: list[list[tuple[int, tuple[Point, Point]]]] = [[] for _ in cells]
    for side, pair in owners.items():
        if len(pair) == 2:
            links[pair[0]].append((pair[1], side))
            links[pair[1]].append((pair[0], side))
    outer = [side for side, pair in owners.items() if len(pair) == 1]
    gaps = [min(outer, key=lambda side: math.dist(middle(list(side)), door)) for door in doors]

    first = owners[gaps[0]][0]
    came_by, stack = {first: (first, gaps[0])}, [first]
    while stack:
        free = [link for link in links[stack[-1]] if link[0] not in came_by]
        if free:
            cell_index, side = rng.choice(free)
            came_by[cell_index] = stack[-1], side
            stack.append(cell_index)
        else:
            stack.pop()

    at = min((math.dist(middle(cell), goal), k) for k, cell in enumerate(cells))[1] if goal else owners[gaps[1]][0]
    way = [] if goal else [middle(list(gaps[1]))]
    while True:
        way += [middle(cells[at]), middle(list(came_by[at][1]))]
        if at == first:
            break
        at = came_by[at][0]
    opened: set[Hashable] = {side for _, side in came_by.values()} | set(gaps)
    return Maze([side for side in owners if side not in opened], way[::-1])


def square_maze(size: int, rng: random.Random, keep: Callable[[int, int], bool] = lambda x, y: True) -> Maze:
    cells: list[list[Point]] = [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
                                for y in range(size) for x in range(size) if keep(x, y)]
    return carve(cells, rng, [(rng.uniform(0, size), 0), (rng.uniform(0, size), size)])


def honeycomb_maze(size: int, rng: random.Random) -> Maze:
    rise = math.sqrt(3) / 2
    corners = [(math.sin(k * math.pi / 3) / (2 * rise), math.cos(k * math.pi / 3) / (2 * rise)) for k in range(6)]
    cells = [[(x + y % 2 / 2 + dx, y * rise + dy) for dx, dy in corners] for y in range(size) for x in range(size)]
    return carve(cells, rng, [(-1, size * rise / 2), (size + 1, size * rise / 2)])


def round_maze(rings: int, rng: random.Random) -> Maze:
    """One opening, and a room in the centre."""
    def count(radius: int) -> int:
        return int(3 * 2 ** math.floor(math.log2(2 * radius)))

    def arc(radius: int, sector: int, sectors: int, sides: int) -> list[Point]:
        turns = [2 * math.pi * (sector + k / (sides // sectors)) / sectors for k in range(sides // sectors + 1)]
        return [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]

    cells = [arc(2, 0, 1, count(2))[:-1]]
    for radius in range(2, rings + 2):
        sectors = count(radius)
        cells += [arc(radius, k, sectors, sectors) + arc(radius + 1, k, sectors, count(radius + 1))[::-1]
                  for k in range(sectors)]
    return carve(cells, rng, [(0, -rings - 2)], goal=(0, 0))


def draw(maze: Maze, cell_px: float, wall_px: float, margin_px: float) -> tuple[Image.Image, NDArray[np.float64]]:
    """A grey picture with smooth edges, and the way in its pixels."""
    fine = 3
    ends = np.array(maze.walls).reshape(-1, 2)
    low = ends.min(0)
    width, height = np.ceil((ends.max(0) - low) * cell_px + 2 * margin_px).astype(int)
    page = Image.new("L", (width * fine, height * fine), 255)
    pen, radius = ImageDraw.Draw(page), wall_px * fine / 2 - 0.5
    for ax, ay, bx, by in ((ends - low) * cell_px + margin_px).reshape(-1, 4) * fine:
        pen.line((ax, ay, bx, by), fill=0, width=round(wall_px * fine))
        for x, y in (ax, ay), (bx, by):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=0)
    return page.reduce(fine), (np.array(maze.way) - low) * cell_px + margin_px - 0.5


def view_of_photograph(width: int, height: int) -> tuple[float, ...]:
    """The perspective map from the photograph to the page."""
    return 1.12, 0.11, -0.13 * width, -0.05, 1.2, -0.05 * height, 0, 0.12 / height


def photograph(page: Image.Image, seed: int) -> Image.Image:
    """The page askew on a table, under a lamp at one side."""
    rng = np.random.default_rng(seed)
    width, height = page.size
    ink = np.atleast_3d(np.asarray(page, dtype=np.float32)) / 255
    sheet = Image.fromarray((np.array([45, 45, 60]) + ink * np.array([195, 190, 165])).astype(np.uint8))
    view = view_of_photograph(width, height)
    seen = sheet.transform(page.size, Image.PERSPECTIVE, view, Image.BICUBIC, fillcolor=(105, 72, 48))
    light = np.linspace(1, 0.45, width, dtype=np.float32)[None, :, None]
    grain = rng.standard_normal((height, width, 1), dtype=np.float32) * 3
    return Image.fromarray((np.asarray(seen.filter(ImageFilter.GaussianBlur(0.7))) * light + grain).clip(0, 255)
                           .astype(np.uint8))


def lattice(cells: int, seed: int) -> Pixels:
    """One pixel a wall (0) or corridor (255), by the sidewinder method, which arrays can run at any size."""
    rng = np.random.default_rng(seed)
    grid = np.zeros((2 * cells + 1, 2 * cells + 1), np.uint8)
    grid[1::2, 1::2] = grid[1, 1:-1] = grid[0, 1] = grid[-1, -2] = 255
    for y in range(3, 2 * cells, 2):
        goes_on = rng.random(cells - 1) < 0.5
        grid[y, 2:-1:2] = 255 * goes_on
        stops = np.r_[0, np.flatnonzero(~goes_on) + 1, cells]
        grid[y - 1, 2 * rng.integers(stops[:-1], stops[1:]) + 1] = 255
    return grid
