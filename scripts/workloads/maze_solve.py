"""Samples and benchmark cases of maze-solve."""
import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from workloads.maze_drawing import Pixels, draw, honeycomb_maze, lattice, photograph, round_maze, square_maze
from workloads.workload import OPENCV, Case, Race, compiled_peer

IMAGE_FORMATS = ["png", "jpg", "gif", "bmp", "webp", "tif", "pgm"]


def as_text(grid: Pixels) -> str:
    letters = np.where(grid == 0, ord("#"), ord(".")).astype(np.uint8)
    letters[0, 1], letters[-1, -2] = ord("S"), ord("G")
    return "".join(row.tobytes().decode() + "\n" for row in letters)


def as_lines(grid: Pixels) -> str:
    def letters(x: int, y: int) -> str:
        return (" " if grid[y, x] else "+-|"[x % 2 + 2 * (y % 2)]) * (1 + x % 2)

    return "".join("".join(letters(x, y) for x in range(len(grid))) + "\n" for y in range(len(grid)))


def with_marks(size: int, seed: int) -> Image.Image:
    page, way = draw(honeycomb_maze(size, random.Random(seed)), 26, 4, 12)
    picture = page.convert("RGB")
    for (x, y), color in (way[1], "green"), (way[-2], "red"):
        ImageDraw.Draw(picture).ellipse((x - 6, y - 6, x + 6, y + 6), fill=color)
    return picture


def write_samples(data: Path) -> None:
    folder = data / "mazes"
    folder.mkdir(parents=True, exist_ok=True)
    draw(square_maze(20, random.Random(4)), 24, 4, 20)[0].save(folder / "square.png", optimize=True)
    draw(round_maze(9, random.Random(2)), 24, 3, 16)[0].quantize(8).save(folder / "round.png", optimize=True)
    photograph(draw(square_maze(16, random.Random(7)), 30, 4, 80)[0], 1).save(folder / "photo.jpg", quality=70)
    (folder / "grid.txt").write_text(as_text(lattice(8, 3)))
    (folder / "lines.txt").write_text(as_lines(lattice(4, 3)))


def cases(folder: Path, seed: int, scale: int) -> Iterator[Case]:
    def grown(size: int) -> int:
        return round(size * math.sqrt(scale))

    page, way = draw(square_maze(grown(50), random.Random(seed)), 16, 3, 30)
    for extension in IMAGE_FORMATS:
        page.save(folder / f"square.{extension}")
        yield Case(f"{extension} to png", f"maze-solve square.{extension} -o out.png")
    for extension in "jpg", "svg", "txt":
        yield Case(f"png to {extension}", f"maze-solve square.png -o out.{extension}")
    yield Case("pipe to pipe", "cat square.png | maze-solve | cat > /dev/null")
    ends = "--start {:.0f},{:.0f} --goal {:.0f},{:.0f}".format(*way[0], *way[-1])
    yield Case("ends given", f"maze-solve square.png {ends} -o out.png")
    yield Case("raw path", "maze-solve square.png --path shortest -o out.png")
    yield Case("route, preview and report",
               "maze-solve square.png -o out.png --route r.json --preview p.png --report r")

    draw(round_maze(grown(20), random.Random(seed)), 18, 3, 30)[0].save(folder / "round.png")
    yield Case("round, with a room", "maze-solve round.png -o out.png")
    with_marks(grown(30), seed).save(folder / "marks.png")
    yield Case("coloured marks", "maze-solve marks.png -o out.png")
    photograph(draw(square_maze(grown(20), random.Random(seed)), 42, 5, grown(130))[0], seed).save(folder / "photo.jpg")
    yield Case("photograph", "maze-solve photo.jpg -o out.png")

    grid = lattice(grown(1000), seed)
    Image.fromarray(grid > 0).save(folder / "lattice.png")
    yield Case("1-px corridors", "maze-solve lattice.png -o out.png")
    (folder / "grid.txt").write_text(as_text(grid))
    yield Case("text to text", "maze-solve grid.txt -o out.txt")
    (folder / "lines.txt").write_text(as_lines(lattice(grown(300), seed)))
    yield Case("text in lines", "maze-solve lines.txt -o out.txt")
    np.savetxt(folder / "grid.csv", grid == 0, "%d", ",")
    yield Case("text with commas", "maze-solve grid.csv -o out.txt")
    yield Case("text to png", "maze-solve grid.txt -o out.png")


def races(folder: Path, seed: int) -> Iterator[Race]:
    peer = compiled_peer("maze_flood", *OPENCV)

    def race(name: str, file: str, *ends: float) -> Race:
        given = " ".join(f"{value:.0f}" for value in ends)
        return Race(name, f"maze-solve {file} -o ours.png", "C++ on OpenCV, handed the ends",
                    f"{peer} {file} peer.png {given}")

    for cells in 20, 3000:
        side = 2 * cells + 1
        Image.fromarray(lattice(cells, seed) > 0).save(folder / f"lattice{side}.png")
        yield race(f"1-px corridors, {side} px", f"lattice{side}.png", 1, 0, side - 2, side - 1)
    page, way = draw(square_maze(50, random.Random(seed)), 16, 2, 1)
    page.save(folder / "ordinary.png")
    yield race("50 x 50 cells, 802 px", "ordinary.png", *way[1], *way[-2])


def extremes(folder: Path, seed: int) -> Iterator[Case]:
    Image.fromarray(lattice(7500, seed) > 0).save(folder / "vast.png")
    yield Case("1-px corridors, 15,001 x 15,001", "maze-solve vast.png")
    page, _ = draw(square_maze(30, random.Random(seed)), 42, 5, 130)
    photograph(page, seed).resize((3464, 3464)).save(folder / "photo.jpg")
    yield Case("a photograph of 12 megapixels", "maze-solve photo.jpg")
