"""Mazes as solvers and small games save them, and as scanners leave them."""
import math
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from workloads.maze_drawing import Point, carve, square_maze
from workloads.maze_screens import ORANGE, PURPLE, YELLOW, tiled
from workloads.maze_sheet import BLACK, BLUE, GREEN, RED, WHITE, Color, Puzzle, Sheet, block_grid, font, pick_pens


def solver_output(rng: random.Random) -> Puzzle:
    """Tiles with two openings, and the route in one colour or in a ramp; perhaps with a margin."""
    walls, way = block_grid(rng.randint(6, 30), rng)
    tiles = np.where(walls[..., None], BLACK, WHITE).astype(np.uint8)
    first, last = rng.choice([(RED, RED), (BLUE, RED), (GREEN, GREEN), ((255, 0, 255), (255, 0, 255))])
    for step, (x, y) in enumerate(way):
        tiles[y, x] = np.array(first) + (np.array(last) - first) * step / len(way)
    margin = rng.choice([0, 0, 1, 3])
    tiles = np.pad(tiles, ((margin, margin), (margin, margin), (0, 0)), constant_values=255)
    return tiled(Image.fromarray(tiles), [(x + margin, y + margin) for x, y in way], rng.choice([1, 2, 4, 7.3, 10, 16]))


def sprites(rng: random.Random) -> Puzzle:
    """Walls of bricks or of outlined blocks, a player and a goal, and a line of status."""
    walls, way = block_grid(rng.randint(5, 12), rng)
    walls[way[0][::-1]] = walls[way[-1][::-1]] = True
    side, bar, style = rng.randint(16, 32), rng.choice([0, 0, 40]), rng.randrange(3)
    wall, floor = rng.choice([((150, 70, 40), (235, 225, 200)), ((30, 60, 220), BLACK), ((120, 120, 120), BLACK),
                              ((30, 110, 40), (220, 200, 150)), (WHITE, BLACK), ((70, 70, 70), WHITE)])
    image = Image.new("RGB", (len(walls) * side, len(walls) * side + bar), floor)
    pen, joint = ImageDraw.Draw(image), tuple(level * 2 // 3 for level in wall)
    for top, left in np.argwhere(walls) * side:
        gap = 2 * (style == 2)
        pen.rectangle((left + gap, top + gap, left + side - 1 - gap, top + side - 1 - gap), wall, joint)
        if style == 1:
            pen.line((left, top + side // 2, left + side - 1, top + side // 2), joint)
            pen.line((left + side // 2, top, left + side // 2, top + side // 2), joint)
    middles = [((x + 0.5) * side - 0.5, (y + 0.5) * side - 0.5) for x, y in way[1:-1]]
    for (x, y), color in zip([middles[0], middles[-1]], rng.choice([(YELLOW, RED), (RED, PURPLE), (ORANGE, PURPLE)])):
        rng.choice([pen.ellipse, pen.rectangle])((x - side / 3, y - side / 3, x + side / 3, y + side / 3), color)
    pen.text((8, image.height - bar / 2), "Moves: 0" * (bar > 0), (128, 128, 128), font(18, 0), "lm")
    return Puzzle(image, middles, side)


def triangles(rng: random.Random) -> Puzzle:
    """Cells of three sides, in a triangle or a rectangle."""
    size, rise, is_pointed = rng.randint(9, 18), math.sqrt(3) / 2, rng.random() < 0.5
    cells: list[list[Point]] = []
    for row in range(size):
        for column in range(-row, row + 1) if is_pointed else range(-size, size):
            tip, base = (row, row + 1) if (row + column) % 2 == 0 else (row + 1, row)
            cells.append([(column / 2, tip * rise), (column / 2 - 0.5, base * rise), (column / 2 + 0.5, base * rise)])
    maze = carve(cells, rng, [(-0.3, 0), (0, size * rise)])
    return Sheet(maze, rng, rng.uniform(22, 44), 0.5, pick_pens(rng, grey=True), rng.uniform(0.04, 0.08)).puzzle()


def scan(rng: random.Random) -> Puzzle:
    """A worksheet, a little askew and speckled, with a dark edge; perhaps in black and white."""
    sheet = Sheet(square_maze(rng.randint(10, 24), rng), rng, rng.uniform(18, 34), 5)
    width, height = sheet.size
    sheet.text((width / 2, sheet.cell), "Name: ______________   Date: ________", sheet.cell * 0.6, rng.random())
    sheet.text((width / 2, 2.5 * sheet.cell), "Easy Maze 7", sheet.cell, rng.random())
    sheet.text((width / 2, height - sheet.cell), "free to copy for the classroom", sheet.cell / 2, rng.random())
    puzzle, degrees = sheet.puzzle(), rng.uniform(-4, 4)
    page = puzzle.image.convert("L").rotate(degrees, Image.BICUBIC, fillcolor=rng.choice([255, 40]))
    levels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.5))) * rng.uniform(0.8, 0.95) + 10
    levels += np.random.default_rng(rng.randrange(1000)).normal(0, rng.uniform(2, 10), levels.shape)
    levels = 255 * (levels > 170) if rng.random() < 0.3 else levels.clip(0, 255)
    centre, turn = complex(width - 1, height - 1) / 2, 1j ** (-degrees / 90)
    way = [centre + (complex(*at) - centre) * turn for at in puzzle.way]
    return Puzzle(Image.fromarray(levels.astype(np.uint8)), [(at.real, at.imag) for at in way], sheet.cell)


def paths(rng: random.Random) -> Puzzle:
    """The corridors are drawn, as round strokes on a coloured ground, with a mark at each end."""
    walls, way = block_grid(rng.randint(6, 16), rng)
    walls[way[0][::-1]] = walls[way[-1][::-1]] = True
    pens: list[tuple[Color, Color]] = [(BLACK, WHITE), ((40, 120, 50), (240, 220, 160)), (WHITE, (60, 60, 60))]
    (ground, floor), side = rng.choice(pens), rng.randint(9, 20)
    image = Image.new("RGB", (3 * side * len(walls),) * 2, ground)
    pen, half = ImageDraw.Draw(image), 3 * side * rng.uniform(0.35, 0.8)
    for y, x in np.argwhere(~walls):
        for u, v in (x + 1, y), (x, y + 1):
            if not walls[v, u]:
                low, high = (np.array([x, y]) + 0.5) * 3 * side - half, (np.array([u, v]) + 0.5) * 3 * side + half
                pen.rounded_rectangle((*low, *high), int(half) - 1, floor)
    for cell, color in (way[1], BLUE), (way[-2], RED):
        middle = (np.array(cell) + 0.5) * 3 * side
        pen.ellipse((*(middle - 0.8 * half), *(middle + 0.8 * half)), color)
    middles = [((x + 0.5) * side - 0.5, (y + 0.5) * side - 0.5) for x, y in way[1:-1]]
    return Puzzle(image.reduce(3), middles, 1.3 * side, directed=True)


def heat_map(rng: random.Random) -> Puzzle:
    """Each cell has a colour of a ramp, by its distance from the start."""
    size = rng.randint(8, 25)
    maze = square_maze(size, rng)
    sheet = Sheet(maze, rng, rng.choice([12, 16, 20, 30]), rng.choice([0.1, 1]), wall_share=rng.uniform(0.06, 0.15))
    walls, first = set(maze.walls), (int(maze.way[1][0]), int(maze.way[1][1]))
    steps, cells = {first: 0}, [first]
    for x, y in cells:
        for u, v in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            side = (max(x, u), max(y, v)), (max(x, u) + abs(v - y), max(y, v) + abs(u - x))
            if 0 <= u < size and 0 <= v < size and (u, v) not in steps and side not in walls:
                steps[u, v] = steps[x, y] + 1
                cells.append((u, v))
    ramp = np.array(rng.choice([[(255, 255, 255), (0, 128, 0)], [(255, 255, 255), (140, 0, 140)],
                                [(70, 60, 150), (30, 150, 140), (250, 230, 40)], [RED, (250, 230, 40), GREEN, BLUE]]))
    for (x, y), step in steps.items():
        red, green, blue = (int(np.interp(step / max(steps.values()), np.linspace(0, 1, len(ramp)), channel))
                            for channel in ramp.T)
        sheet.square((sheet.margin + (x + 0.5) * sheet.cell, sheet.margin + (y + 0.5) * sheet.cell), sheet.cell / 2,
                     (red, green, blue))
    for wall in sheet.walls:
        sheet.line(list(wall), BLACK, sheet.wall)
    return sheet.puzzle()


def robot_map(rng: random.Random) -> Puzzle:
    """Pale lines between all cells, perhaps a post at each corner and a number in each cell, and two marks."""
    size, is_dark = rng.randint(6, 16), rng.random() < 0.4
    sheet = Sheet(square_maze(size, rng), rng, rng.uniform(26, 44), rng.choice([0.3, 1.5]),
                  ((rng.choice([WHITE, (235, 200, 60)]), (20, 20, 20)) if is_dark else (BLACK, WHITE)), 0.1)
    stops = [sheet.margin + index * sheet.cell for index in range(size + 1)]
    level, has_posts, has_numbers = rng.randint(25, 70), rng.random() < 0.4, rng.random() < 0.4
    pale = (20 + level,) * 3 if is_dark else (255 - level,) * 3
    for at in stops if rng.random() < 0.7 else []:
        sheet.line([(stops[0], at), (stops[-1], at)], pale, 1)
        sheet.line([(at, stops[0]), (at, stops[-1])], pale, 1)
    for wall in sheet.walls:
        sheet.line(list(wall), sheet.ink, sheet.wall)
    sheet.close()
    for x in stops:
        for y in stops:
            if has_posts:
                sheet.square((x, y), sheet.wall * 0.8, sheet.ink)
            if has_numbers and max(x, y) < stops[-1]:
                sheet.text((x + sheet.cell / 2, y + sheet.cell / 2), str(rng.randrange(100)), sheet.cell * 0.33, 0)
    for end, color in zip(sheet.ends(), (GREEN, RED)):
        sheet.disc(end, sheet.corridor * 0.35, color)
    return sheet.puzzle(directed=True)
