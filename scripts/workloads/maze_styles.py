"""Styles in which walls, paths or ends are easily mistaken for one another."""
import random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from workloads.maze_drawing import Point, square_maze
from workloads.maze_screens import ORANGE
from workloads.maze_sheet import BLACK, BLUE, FINE, GREEN, RED, WHITE, Puzzle, Sheet, block_grid, font
from workloads.maze_worksheets import either_way


def closed_grid(cells: int, rng: random.Random) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The tiles that are floor in a maze without openings, and those of its way."""
    walls, way = block_grid(cells, rng)
    walls[way[0][::-1]] = walls[way[-1][::-1]] = True
    return [(int(x), int(y)) for y, x in np.argwhere(~walls)], way[1:-1]


def badges(rng: random.Random) -> Puzzle:
    """A letter on a disc at each end. The walls may have posts of another colour, as for a robot mouse."""
    ink, post, paper = rng.choice([(BLACK, BLACK, WHITE), (RED, BLACK, WHITE), (WHITE, RED, (30, 30, 30))])
    maze = either_way(square_maze(rng.randint(8, 14), rng), rng)
    sheet = Sheet(maze, rng, rng.uniform(34, 56), 1, (ink, paper), 0.12)
    sheet.close()
    for wall in sheet.walls:
        for corner in wall:
            sheet.square(corner, sheet.wall / 2, post)
    color, face = rng.choice([BLUE, ORANGE, GREEN]), rng.random()
    for (x, y), letter in zip(sheet.ends(), rng.choice(["SG", "SE", "SF"])):
        sheet.disc((x, y), 0.42 * sheet.corridor, color)
        sheet.pen.text((x * FINE, y * FINE), letter, WHITE, font(0.55 * sheet.corridor * FINE, face), "mm")
    return sheet.puzzle(directed=True)


def bent_arrows(rng: random.Random) -> Puzzle:
    """Arrows that curve into the maze and out of it, or rows of chevrons."""
    sheet = Sheet(either_way(square_maze(rng.randint(8, 18), rng), rng), rng, rng.uniform(22, 36), 4, wall_share=0.1)
    color, bend, has_chevrons = rng.choice([BLACK, RED, BLUE]), rng.uniform(-0.6, 0.6), rng.random() < 0.3
    for tail, tip in (sheet.outside(2)[0], sheet.outside(0.4)[0]), (sheet.outside(0.4)[1], sheet.outside(2)[1]):
        end, back = complex(*tip), complex(*tail) - complex(*tip)

        def at(along: float, aside: float) -> Point:
            place = end + back * complex(along, aside)
            return place.real, place.imag

        if has_chevrons:
            for along in 0, 0.25, 0.5:
                sheet.line([at(along + 0.17, 0.2), at(along, 0), at(along + 0.17, -0.2)], color, 2)
        else:
            sheet.arrow(at(0.4, 0), tip, sheet.corridor * 0.55, color, False)
            sheet.line([at(0.3 + 0.7 * share, bend * share ** 2) for share in np.linspace(0, 1, 8)], color, 2.5)
    return sheet.puzzle(directed=True)


def outlined(rng: random.Random) -> Puzzle:
    """Corridors with a line on both sides, and spaces between them that look like corridors too."""
    walls, way = block_grid(rng.randint(7, 14), rng)
    side, margin = rng.randint(14, 22), 50
    roads = Image.new("L", (len(walls) * side + 2 * margin,) * 2)
    roads.paste(Image.fromarray(~walls).resize((len(walls) * side,) * 2, Image.NEAREST), (margin, margin))
    roads = roads.filter(ImageFilter.MaxFilter(rng.choice([5, 7])))
    lines = ImageChops.subtract(roads.filter(ImageFilter.MaxFilter(5)), roads)
    image = Image.new("RGB", roads.size, WHITE)
    image.paste(rng.choice([WHITE, (250, 215, 120)]), mask=roads)
    inner = (0, margin, roads.width, roads.height - margin)
    image.paste(BLACK, inner, lines.crop(inner))
    return Puzzle(image, [((x + 0.5) * side + margin, (y + 0.5) * side + margin) for x, y in way], side)


def thin_paths(rng: random.Random) -> Puzzle:
    """The paths are lines that look like walls, and the marks stand on them."""
    floor, way = closed_grid(rng.randint(8, 16), rng)
    way = way[rng.randrange(0, 8, 2):]
    side, half = rng.randint(12, 20), rng.randint(3, 5)
    ink, paper = rng.choice([(BLACK, WHITE), (WHITE, BLACK)])
    image = Image.new("RGB", ((max(floor)[0] + 2) * side,) * 2, paper)
    pen = ImageDraw.Draw(image)
    for x, y in floor:
        reach = (side if x % 2 == 0 else 0) + half, (side if y % 2 == 0 else 0) + half
        pen.rectangle((x * side - reach[0], y * side - reach[1], x * side + reach[0], y * side + reach[1]), ink)
    for (x, y), color in (way[0], GREEN), (way[-1], RED):
        pen.ellipse((x * side - 2 * half, y * side - 2 * half, x * side + 2 * half, y * side + 2 * half), color)
    return Puzzle(image, [(x * side, y * side) for x, y in way], side, directed=True)


def window_tiles(rng: random.Random) -> Puzzle:
    """Tiles with seams under a title bar. The walls may have the colour of neither the floor nor the ground."""
    floor, way = closed_grid(rng.randint(6, 14), rng)
    side, margin, count = rng.randint(14, 26), rng.choice([0, 0, 60]), max(floor)[0] + 2
    wall, ground, seam = rng.choice([(WHITE, BLACK, BLACK), (WHITE, BLACK, (90, 90, 90)), (BLACK, WHITE, (128,) * 3)])
    image = Image.new("RGB", (count * side + 2 * margin, count * side + 2 * margin + 30), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, 29), rng.choice([(238, 238, 238), (45, 45, 48)]))
    pen.text((10, 15), "game window", (128, 128, 128), font(14, 0), "lm")
    colors = dict.fromkeys(floor, ground) | {way[0]: GREEN, way[-1]: RED}
    for x, y in np.ndindex(count, count):
        left, top = margin + x * side, margin + 30 + y * side
        pen.rectangle((left, top, left + side - 1, top + side - 1), colors.get((x, y), wall), seam)
    return Puzzle(image, [(margin + (x + 0.5) * side, margin + 30 + (y + 0.5) * side) for x, y in way], side, True)


def text_page(rng: random.Random) -> Puzzle:
    """A column of a newspaper: text all round, and a rule on either side."""
    sheet = Sheet(either_way(square_maze(rng.randint(10, 18), rng), rng), rng, rng.uniform(16, 24), 8, wall_share=0.12)
    face, gap = rng.random(), sheet.margin - sheet.cell * rng.uniform(3.2, 4)
    for at, word in zip(sheet.outside(1.4), ("IN", "OUT")):
        sheet.text(at, word, sheet.cell * 0.8, face)
    for y in np.arange(8, gap, 14):
        for row in y, sheet.size[1] - y:
            words = rng.choices(["the", "market", "weather", "of"], k=30)
            sheet.text((sheet.size[0] / 2, row), " ".join(words), 11, face)
    if sheet.way[0][0] == sheet.way[1][0]:
        for x in sheet.margin - sheet.cell, sheet.size[0] - sheet.margin + sheet.cell:
            sheet.line([(x, gap + 10), (x, sheet.size[1] - gap - 10)], BLACK, 1.5)
    return sheet.puzzle(directed=True)
