"""Pictures that invite a wrong route. Most may be refused."""
import random

import numpy as np
from PIL import Image

from workloads.maze_drawing import square_maze
from workloads.maze_sheet import BLACK, BLUE, GREEN, RED, WHITE, Puzzle, Sheet, block_grid


def refusable(puzzle: Puzzle) -> Puzzle:
    puzzle.may_refuse = True
    return puzzle


def somewhere_inside(sheet: Sheet, rng: random.Random) -> tuple[float, float]:
    return sheet.size[0] * rng.uniform(0.35, 0.65), sheet.size[1] * rng.uniform(0.35, 0.65)


def glare(rng: random.Random) -> Puzzle:
    """A lamp burns out a spot of a glossy page."""
    sheet = Sheet(square_maze(rng.randint(10, 18), rng), rng, margin_cells=2)
    puzzle, (x, y), paper = sheet.puzzle(), somewhere_inside(sheet, rng), rng.uniform(0.6, 0.8)
    rows, columns = np.mgrid[:sheet.size[1], :sheet.size[0]]
    spot = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / 2 / (sheet.cell * rng.uniform(0.8, 1.6)) ** 2)
    page = np.asarray(puzzle.image.convert("L")) * paper + 20
    page += np.random.default_rng(rng.randrange(1000)).normal(0, rng.choice([0, 2]), page.shape)
    puzzle.image = Image.fromarray((page + (255 - page) * (rng.uniform(1.1, 1.8) * spot).clip(0, 1)).astype(np.uint8))
    return refusable(puzzle)


def label(rng: random.Random) -> Puzzle:
    """A name or a sticker covers some walls."""
    sheet = Sheet(square_maze(rng.randint(10, 18), rng), rng, margin_cells=2)
    (x, y), size = somewhere_inside(sheet, rng), sheet.cell * rng.uniform(0.6, 1)
    fill = rng.choice([WHITE, WHITE, (255, 240, 150)])
    if rng.random() < 0.3:
        sheet.disc((x, y), 2 * size, fill)
    else:
        for step in range(-5, 6):
            sheet.square((x + step * size / 2, y), size * 0.9, fill)
    sheet.ink = rng.choice([BLACK, BLACK, RED, (150, 150, 150)])
    sheet.text((x, y), rng.choice(["mazes.com", "SAMPLE", "Puzzle 12"]), size * 0.75, rng.random())
    return refusable(sheet.puzzle())


def painted(rng: random.Random) -> Puzzle:
    """An opaque stroke that takes no notice of the walls."""
    sheet = Sheet(square_maze(rng.randint(8, 16), rng), rng)
    begun = sheet.way[:rng.choice([2, len(sheet.way) // 3])]
    stroke = [*begun, somewhere_inside(sheet, rng), *sheet.way[-2:] * rng.randrange(2)]
    sheet.line(stroke, rng.choice([(255, 255, 0), (255, 255, 0), RED, BLUE, (120, 230, 120)]),
               sheet.corridor * rng.uniform(0.25, 0.8))
    return refusable(sheet.puzzle())


def several(rng: random.Random) -> Puzzle:
    """A sheet of mazes. Only given ends say which is meant."""
    cell, cells, share = rng.uniform(12, 24), rng.randint(6, 13), rng.uniform(0.08, 0.2)
    margin, (across, down) = rng.uniform(1, 3), rng.choice([(2, 1), (1, 2), (2, 2), (3, 1)])
    puzzles = [Sheet(square_maze(cells, rng), rng, cell, margin, wall_share=share).puzzle()
               for _ in range(across * down)]
    width, height = puzzles[0].image.size
    page = Image.new("RGB", (width * across, height * down))
    for index, puzzle in enumerate(puzzles):
        left, top = index % across * width, index // across * height
        page.paste(puzzle.image, (left, top))
        puzzle.way = [(x + left, y + top) for x, y in puzzle.way]
    return Puzzle(page, rng.choice(puzzles).way, cell, needs_ends=True)


def exits(rng: random.Random) -> Puzzle:
    """It asks which of the named exits is right, and the picture does not say."""
    sheet = Sheet(square_maze(rng.randint(8, 14), rng), rng, margin_cells=3)
    sheet.add_third_opening()
    places = [*sheet.outside(0.9), (sheet.margin - 0.9 * sheet.cell, sheet.margin + 3.5 * sheet.cell)]
    for at, word in zip(places, ["START", *rng.choice(["AB", "12", "XY", "BC"])]):
        sheet.text(at, word, 0.7 * sheet.corridor, 0)
    return Puzzle(sheet.puzzle().image, sheet.way, sheet.cell, needs_ends=True)


def stray_ring(rng: random.Random) -> Puzzle:
    """Two marks show the ends, and a ring of another colour lies somewhere."""
    sheet = Sheet(square_maze(rng.randint(7, 12), rng), rng, rng.uniform(30, 60), wall_share=0.1)
    sheet.close()
    for at, color in zip(sheet.ends(), rng.choice([(GREEN, RED), (BLUE, (255, 150, 20))])):
        sheet.disc(at, sheet.corridor * rng.uniform(0.12, 0.3), color)
    at, radius = sheet.way[len(sheet.way) // 4 * 2], sheet.corridor * rng.uniform(0.2, 0.4)
    sheet.disc(at, radius, rng.choice([RED, BLUE, BLACK]))
    sheet.disc(at, radius - 2, WHITE)
    return refusable(sheet.puzzle())


def lost_lines(rng: random.Random) -> Puzzle:
    """Walls of one pixel, made smaller without smoothing, so that whole lines of them are gone."""
    walls, way = block_grid(rng.randint(10, 20), rng)
    sizes = np.where(np.arange(len(walls)) % 2, rng.randint(12, 30), 1)
    page = Image.fromarray(np.pad(~walls.repeat(sizes, 0).repeat(sizes, 1), 40, constant_values=True))
    side = round(page.width * rng.uniform(0.8, 0.95))
    middles = (np.cumsum(sizes) - sizes / 2 + 40) * side / page.width - 0.5
    return Puzzle(page.resize((side, side), Image.NEAREST).convert("L"), [(middles[x], middles[y]) for x, y in way],
                  float(sizes[1] * side / page.width), may_refuse=True)


def cut_off(rng: random.Random) -> Puzzle:
    """The edge of the picture cuts off a part of the maze, with one of its ends."""
    sheet = Sheet(square_maze(rng.randint(8, 16), rng), rng)
    if rng.random() < 0.3:
        sheet.disc(sheet.way[1], sheet.corridor / 3, GREEN)
    image, height = sheet.puzzle().image, round(sheet.size[1] * rng.uniform(0.5, 0.85))
    # A cut along a line of walls with one gap would leave a whole maze.
    row = np.asarray(image.convert("L"))[height - 2:height, round(sheet.margin):-round(sheet.margin)].min(0)
    if (row > 128).sum() < 1.5 * sheet.cell:
        height -= round(sheet.cell / 2)
    return Puzzle(image.crop((0, 0, sheet.size[0], height)))
