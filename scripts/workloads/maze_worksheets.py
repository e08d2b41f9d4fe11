"""Mazes from activity books and exercise books, and what children and publishers add to them."""
import math
import random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from workloads.maze_drawing import Maze, Point, square_maze
from workloads.maze_sheet import BLACK, BLUE, FINE, GREEN, RED, WHITE, Color, Puzzle, Sheet, font, photographed

BRIGHT: list[Color] = [(250, 200, 60), (170, 110, 60), (250, 150, 180), (90, 190, 240), (130, 200, 80), (240, 120, 40)]


def either_way(maze: Maze, rng: random.Random) -> Maze:
    """The openings at the sides, or at the top and the bottom; the start at either."""
    turn = rng.choice([1, -1])
    return Maze([((a[::turn][0], a[::turn][1]), (b[::turn][0], b[::turn][1])) for a, b in maze.walls],
                [(at[::turn][0], at[::turn][1]) for at in maze.way[::rng.choice([1, -1])]])


def shaky(points: list[Point], shake: float, rng: random.Random) -> list[Point]:
    """With rounded corners, as a hand draws a line."""
    line = [complex(x + rng.gauss(0, shake), y + rng.gauss(0, shake)) for x, y in points]
    cut = [a + (b - a) * share for a, b in zip(line, line[1:]) for share in (0.25, 0.75)]
    return [(z.real, z.imag) for z in [line[0], *cut, line[-1]]]


def pen_arrow(sheet: Sheet, tail: Point, tip: Point, color: Color, shake: float, rng: random.Random) -> None:
    back = complex(*tail) - complex(*tip)
    barb = back / abs(back) * sheet.corridor * rng.uniform(0.35, 0.6)
    for end in back, barb * 1j ** (0.4 + rng.gauss(0, shake)), barb * 1j ** -(0.4 + rng.gauss(0, shake)):
        sheet.line([tip, (tip[0] + end.real, tip[1] + end.imag)], color, max(sheet.wall * 0.7, 1.5))


def crayon(rng: random.Random) -> Puzzle:
    """A child's attempt, which grazes the walls and lets them show through."""
    sheet = Sheet(either_way(square_maze(rng.randint(6, 14), rng), rng), rng, rng.uniform(26, 48), 4)
    way = [sheet.outside(0.7)[0], *sheet.way, sheet.outside(0.7)[1]]
    way = way[:rng.choice([len(way), len(way), len(way) * 2 // 3])]
    stroke = Image.new("L", sheet.image.size)
    color, width = rng.choice([(RED, 0.2), (BLUE, 0.08), ((110, 110, 115), 0.05), ((255, 240, 40), 0.5), (GREEN, 0.25)])
    ImageDraw.Draw(stroke).line([(x * FINE, y * FINE) for x, y in shaky(way, sheet.corridor / 9, rng)], 255,
                                round(FINE * width * sheet.corridor), "curve")
    grain = np.random.default_rng(rng.randrange(1000)).integers(rng.choice([60, 200]), 256, sheet.size[::-1], np.uint8)
    pressed = ImageChops.multiply(stroke, Image.fromarray(grain).resize(stroke.size))
    sheet.image.paste(ImageChops.multiply(sheet.image, Image.new("RGB", stroke.size, color)), mask=pressed)
    return photographed(sheet.puzzle(), rng) if rng.random() < 0.4 else sheet.puzzle()


def activity_page(rng: random.Random) -> Puzzle:
    """Coloured walls on a tinted page, with pictures close to the openings and ornaments all round."""
    ink = rng.choice([BLACK, (30, 110, 50), (110, 60, 20), (120, 50, 160)])
    pens = ink, rng.choice([WHITE, WHITE, (255, 248, 220)])
    sheet = Sheet(either_way(square_maze(rng.randint(6, 14), rng), rng), rng, rng.uniform(24, 44), 4, pens)
    if rng.random() < 0.5:
        ground = Image.new("RGB", sheet.image.size, rng.choice([(200, 235, 255), (190, 230, 150), (255, 215, 225)]))
        edge = (sheet.margin - sheet.wall / 2 - rng.choice([0, sheet.cell / 2])) * FINE
        ImageDraw.Draw(ground).rectangle((edge, edge, ground.width - edge, ground.height - edge), WHITE)
        sheet.image.paste(ImageChops.multiply(sheet.image, ground))
    for _ in range(rng.choice([0, 6, 14])):
        side = rng.choice([0.2 * sheet.margin, sheet.size[0] - 0.2 * sheet.margin])
        along = rng.uniform(0, sheet.size[0])
        sheet.star(rng.choice([(side, along), (along, side)]), sheet.cell * rng.uniform(0.3, 0.7), rng.choice(BRIGHT))
    radius, is_outlined = sheet.cell * rng.uniform(0.6, 1.1), rng.random() < 0.3
    for at in sheet.outside(radius / sheet.cell * rng.uniform(1.1, 1.8)):
        sheet.animal(at, radius, sheet.paper if is_outlined else rng.choice(BRIGHT))
    return sheet.puzzle()


def signposts(rng: random.Random) -> Puzzle:
    """Arrows of any length and style, perhaps with a word behind each."""
    sheet = Sheet(either_way(square_maze(rng.randint(8, 22), rng), rng), rng, rng.uniform(14, 32), 6)
    gap, length, style = rng.uniform(-0.3, 0.7), rng.uniform(1, 2.5), rng.choice(["pen", "solid", "triangle"])
    colors = rng.choice([(BLACK, BLACK), (BLACK, BLACK), (RED, RED), (GREEN, RED)])
    first, last = sheet.outside(gap)
    far_first, far_last = sheet.outside(gap + (0.6 if style == "triangle" else length))
    for tail, tip, color in (far_first, first, colors[0]), (last, far_last, colors[1]):
        if style == "pen":
            pen_arrow(sheet, tail, tip, color, 0.04, rng)
        else:
            sheet.arrow(tail, tip, sheet.corridor * 0.75, color, False)
    if rng.random() < 0.5:
        face = rng.random()
        words = rng.choice([("Start", "End"), ("IN", "OUT"), ("Go", "Home")])
        for at, word in zip(sheet.outside(gap + length + 1.4), words):
            sheet.text(at, word, sheet.cell * 0.7, face)
    return sheet.puzzle(directed=True)


def exercise_book(rng: random.Random) -> Puzzle:
    """Drawn with a ballpoint on ruled or squared paper, and photographed."""
    maze = either_way(square_maze(rng.randint(6, 12), rng), rng)
    sheet = Sheet(maze, rng, rng.uniform(28, 44), 4, (WHITE, WHITE), 0.07)
    pitch = sheet.cell * rng.choice([1, 0.5, 0.8])
    rule = rng.choice([(175, 195, 225), (200, 200, 200), (205, 220, 240)])
    is_squared = rng.random() < 0.6
    for at in np.arange(sheet.margin % pitch, sheet.size[0], pitch):
        sheet.line([(0, at), (sheet.size[0], at)], rule, 1)
        if is_squared:
            sheet.line([(at, 0), (at, sheet.size[0])], rule, 1)
    pen = rng.choice([(30, 40, 140), (30, 30, 30), (80, 80, 85)])
    for wall in sheet.walls:
        sheet.line(shaky(list(wall), sheet.cell / 45, rng), pen, sheet.wall * rng.uniform(0.8, 1.2))
    if rng.random() < 0.5:
        pen_arrow(sheet, sheet.outside(1.8)[0], sheet.outside(0.5)[0], pen, 0.08, rng)
        pen_arrow(sheet, sheet.outside(0.5)[1], sheet.outside(1.8)[1], pen, 0.08, rng)
    return photographed(sheet.puzzle(), rng)


def stock_picture(rng: random.Random) -> Puzzle:
    """A pale watermark across the maze, and the seller's bar below it."""
    sheet = Sheet(either_way(square_maze(rng.randint(8, 22), rng), rng), rng, margin_cells=2.5)
    puzzle, mark = sheet.puzzle(), Image.new("L", sheet.size)
    size = sheet.size[0] / rng.choice([7, 16, 28])
    for y in np.arange(size, sheet.size[1], 5 * size):
        ImageDraw.Draw(mark).text((0, y), "pictures    " * 9, rng.randint(25, 70), font(size, rng.random()))
    puzzle.image.paste((128, 128, 128), mask=mark.rotate(rng.choice([0, 30])).filter(ImageFilter.SMOOTH))
    if rng.random() < 0.6:
        pen = ImageDraw.Draw(puzzle.image)
        pen.rectangle((0, sheet.size[1] - sheet.cell, *sheet.size), rng.choice([BLACK, (20, 110, 170)]))
        pen.text((10, sheet.size[1] - 0.5 * sheet.cell), "Picture 20417", WHITE, font(sheet.cell * 0.6, 0), "lm")
    return puzzle


def shaped(rng: random.Random) -> Puzzle:
    """Square cells that fill a disc, a diamond, a cross or a heart."""
    size, shape = rng.randint(14, 28), rng.randrange(4)

    def is_inside(column: int, row: int) -> bool:
        x, y = abs(2 * (column + 0.5) / size - 1), 2 * (row + 0.5) / size - 1
        return [math.hypot(x, y) < 1, x + abs(y) < 1.1, min(x, abs(y)) < 0.45,
                math.hypot(x, 1.3 * y + 0.7 * x - 0.3) < 1][shape]

    return Sheet(square_maze(size, rng, is_inside), rng, rng.uniform(12, 24), rng.choice([0.5, 3])).puzzle()
