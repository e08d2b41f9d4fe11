"""Models for wire-render: a machined bracket, and lumpy closed surfaces of any size in every format."""
import io
import json
import struct
import zipfile
from collections.abc import Callable, Iterator
from math import cos, radians, sin
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workloads.workload import OPENCV, PEERS, Case, Race, compiled_peer

Flat = tuple[float, float]
Point = tuple[float, float, float]
Points = NDArray[np.float32]
Triangles = NDArray[np.int32]


def arc(x: float, y: float, radius: float, start: int, end: int) -> list[Flat]:
    """From `start` to `end` degrees, in steps of 10."""
    angles = np.linspace(start, end, abs(end - start) // 10 + 1)
    return [(round(x + radius * cos(radians(a)), 4), round(y + radius * sin(radians(a)), 4)) for a in angles]


def with_mirror_image(half: list[Flat]) -> list[list[Flat]]:
    return [half, [(-x, y) for x, y in reversed(half)]]


def extrude(tiles: list[list[Flat]], low: float, high: float,
            place: Callable[[float, float, float], Point]) -> list[list[Point]]:
    """The faces of a plate whose outline is made up of the counter-clockwise `tiles`."""
    sides = [(tile[i - 1], tile[i]) for tile in tiles for i in range(len(tile))]
    caps = [[place(*p, level) for p in tile[::way]] for tile in tiles for level, way in ((high, 1), (low, -1))]
    return caps + [[place(*a, low), place(*b, low), place(*b, high), place(*a, high)]
                   for a, b in sides if (b, a) not in sides]


def bracket() -> str:
    """A bearing bracket in millimetres, Y up: a slotted foot, an arched wall with a bore, a collar and two ribs."""
    slot = arc(36, 10, 5, 90, 180) + arc(36, -6, 5, 180, 270)
    inner = [(0.0, -25.0), (36.0, -25.0)] + slot[::-1] + [(36.0, 25.0), (0.0, 25.0)]
    outer = ([(36.0, -25.0)] + arc(42, -17, 8, -90, 0) + [(50.0, 25.0), (36.0, 25.0)]
             + [(round(72 - x, 4), y) for x, y in slot])
    wall = [(0.0, 8.0), (24.0, 8.0)] + arc(0, 44, 24, 0, 90) + arc(0, 44, 11, 90, -90)
    collar = arc(0, 44, 16, -90, 90) + arc(0, 44, 11, 90, -90)
    rib = [[(-22.0, 8.0), (13.0, 8.0), (13.0, 36.0)]]
    faces = extrude(with_mirror_image(inner) + with_mirror_image(outer), 0, 8, lambda u, v, w: (u, w, -v))
    faces += extrude(with_mirror_image(wall), -23, -13, lambda u, v, w: (u, v, w))
    faces += extrude(with_mirror_image(collar), -13, -5, lambda u, v, w: (u, v, w))
    for side in -22, 17:
        faces += extrude(rib, side, side + 5, lambda u, v, w: (w, v, -u))
    numbers: dict[Point, int] = {}
    rows = ["f " + " ".join(str(numbers.setdefault(p, len(numbers) + 1)) for p in face) for face in faces]
    vertices = ["v " + " ".join(f"{value + 0.0:g}" for value in point) for point in numbers]
    return "\n".join(["# A bearing bracket, in millimetres", *vertices, *rows, ""])


def knot(triangles: int, seed: int) -> tuple[Points, Triangles]:
    """A lumpy trefoil within a radius of 1: a closed surface that hides much of itself from every side."""
    sides = round((triangles / 16) ** 0.5)
    rings = triangles // (2 * sides)
    along, around = np.meshgrid(np.arange(rings) * 2 * np.pi / rings, np.arange(sides) * 2 * np.pi / sides,
                                indexing="ij")
    outward = np.stack([np.cos(2 * along), np.sin(2 * along), 0 * along], -1)
    spine = outward * (2 + np.cos(3 * along))[..., None] + np.sin(3 * along)[..., None] * [0, 0, 1]
    tangent = np.roll(spine, -1, 0) - np.roll(spine, 1, 0)
    first = np.cross(tangent, outward)
    second = np.cross(tangent, first)
    first, second = (axis / np.linalg.norm(axis, axis=-1, keepdims=True) for axis in (first, second))
    phase = np.random.default_rng(seed).uniform(0, 2 * np.pi, 2)
    radius = 0.6 + 0.08 * np.sin(11 * along + phase[0]) * np.sin(3 * around + phase[1])
    points = spine + radius[..., None] * (np.cos(around)[..., None] * first + np.sin(around)[..., None] * second)
    a = np.arange(rings * sides).reshape(rings, sides)
    b, c, d = np.roll(a, -1, 1), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 0)
    faces = np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)
    return (points.reshape(-1, 3) / 3.7).astype(np.float32), faces.astype(np.int32)


def rows_of(pattern: str, table: NDArray[np.generic]) -> bytes:
    return ((pattern * len(table)) % tuple(table.ravel().tolist())).encode()


def obj(points: Points, faces: Triangles) -> bytes:
    return rows_of("v %.6f %.6f %.6f\n", points) + rows_of("f %d %d %d\n", faces + 1)


def text_stl(points: Points, faces: Triangles) -> bytes:
    facet = "facet normal 0 0 0\nouter loop\n" + "vertex %.6f %.6f %.6f\n" * 3 + "endloop\nendfacet\n"
    return b"solid knot\n" + rows_of(facet, points[faces]) + b"endsolid knot\n"


def binary_stl(points: Points, faces: Triangles) -> bytes:
    facets = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = points[faces]
    return bytes(80) + len(faces).to_bytes(4, "little") + facets.tobytes()


def ply_header(encoding: str, points: Points, faces: Triangles) -> bytes:
    axes = "".join(f"property float {axis}\n" for axis in "xyz")
    return (f"ply\nformat {encoding} 1.0\nelement vertex {len(points)}\n{axes}"
            f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n").encode()


def text_ply(points: Points, faces: Triangles) -> bytes:
    return ply_header("ascii", points, faces) + rows_of("%.6f %.6f %.6f\n", points) + rows_of("3 %d %d %d\n", faces)


def binary_ply(points: Points, faces: Triangles) -> bytes:
    lists = np.zeros(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    lists["count"], lists["corners"] = 3, faces
    return ply_header("binary_little_endian", points, faces) + points.tobytes() + lists.tobytes()


def glb(points: Points, faces: Triangles) -> bytes:
    """Two nodes, of which the inner one has the mesh, in a blue material."""
    data = points.tobytes() + faces.tobytes()
    description = json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"name": "knot", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.35, 0.8, 1], "metallicFactor": 0}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(points),
                       "min": points.min(0).tolist(), "max": points.max(0).tolist()},
                      {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": faces.size}],
        "bufferViews": [{"buffer": 0, "byteLength": points.nbytes},
                        {"buffer": 0, "byteOffset": points.nbytes, "byteLength": faces.nbytes}],
        "buffers": [{"byteLength": len(data)}]}).encode()
    description += b" " * (-len(description) % 4)
    chunks = struct.pack("<I4s", len(description), b"JSON") + description
    chunks += struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def three_mf(points: Points, faces: Triangles) -> bytes:
    model = (b'<model unit="centimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
             b'<object id="1" type="model"><mesh><vertices>\n'
             + rows_of('<vertex x="%.6f" y="%.6f" z="%.6f"/>\n', points)
             + b"</vertices><triangles>\n" + rows_of('<triangle v1="%d" v2="%d" v3="%d"/>\n', faces)
             + b'</triangles></mesh></object></resources><build><item objectid="1"/></build></model>')
    package = "http://schemas.openxmlformats.org/package/2006"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{package}/content-types"><Default Extension="rels" ContentType='
        '"application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="model" ContentType='
        '"application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'.encode(),
        "_rels/.rels": f'<Relationships xmlns="{package}/relationships"><Relationship Id="r" Target="/3D/3dmodel.model"'
        ' Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'.encode(),
        "3D/3dmodel.model": model}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def cylinder(sides: int) -> bytes:
    """Long, thin triangles: a slanting tube, closed by a flat fan at one end and by a cone at the other."""
    angle = np.arange(sides) * 2 * np.pi / sides
    rings = [np.c_[np.cos(angle), 0 * angle + height, np.sin(angle)] for height in (0, 2)]
    points = np.vstack([*rings, [[0, 0, 0], [0, 3, 0]]]) @ [[0.8, 0.6, 0], [-0.48, 0.64, 0.6], [0.36, -0.48, 0.8]]
    a, b, middle = np.arange(sides), (np.arange(sides) + 1) % sides, np.full(sides, 2 * sides)
    faces = np.c_[a, a + sides, b, b, a + sides, b + sides, a, b, middle, b + sides, a + sides, middle + 1]
    return obj(points.astype(np.float32), faces.reshape(-1, 3).astype(np.int32))


def plates(count: int) -> bytes:
    """A stack of squares, in which each hides most of all those below it."""
    square = (0, 0), (0, 2), (2, 2), (2, 0)
    points = np.array([[x, 2 * level / count, z] for level in range(count) for x, z in square])
    return rows_of("v %g %.6f %g\n", points) + rows_of("f %d %d %d %d\n", np.arange(4 * count).reshape(-1, 4) + 1)


def cog(corners: int) -> bytes:
    """One concave polygon."""
    angle = np.arange(corners) * 2 * np.pi / corners
    radius = 1 + 0.2 * np.sin(40 * angle)
    points = np.c_[radius * np.cos(angle), radius * np.sin(angle), 0 * angle]
    return rows_of("v %.7f %.7f %g\n", points) + b"f" + rows_of(" %d", np.arange(corners) + 1) + b"\n"


def write_samples(data: Path) -> None:
    (data / "models").mkdir(exist_ok=True)
    (data / "models/bracket.obj").write_text(bracket())
    (data / "models/knot.ply").write_bytes(binary_ply(*knot(3200, seed=1)))
    (data / "models/knot.stl").write_bytes(binary_stl(*knot(400, seed=1)))
    (data / "models/knot.glb").write_bytes(glb(*knot(144, seed=1)))
    (data / "models/knot.3mf").write_bytes(three_mf(*knot(144, seed=1)))


def cases(folder: Path, seed: int, scale: int) -> Iterator[Case]:
    """Stills grow in triangles, animations in frames."""
    points, faces = knot(70_000 * scale, seed)
    writers = {"OBJ": obj, "text STL": text_stl, "binary STL": binary_stl, "text PLY": text_ply,
               "binary PLY": binary_ply, "GLB": glb, "3MF": three_mf}
    for name, writer in writers.items():
        file = name.replace(" ", ".").lower()
        (folder / file).write_bytes(writer(points, faces))
        yield Case(f"{name} to PNG", f"wire-render {file} -o out.png")
    yield Case("OBJ to PNG, piped", "cat obj | wire-render | cat >/dev/null")
    (folder / "cloud.ply").write_bytes(binary_ply(points, faces[:0]))
    yield Case("point cloud", "wire-render cloud.ply -o out.png")
    (folder / "cog.obj").write_bytes(cog(20_000 * scale))
    yield Case("one concave polygon, hidden lines removed", "wire-render cog.obj --hidden remove -o out.png")
    yield Case("two models", "wire-render binary.ply binary.stl --hidden remove -o out.png")
    for output in "png", "svg":
        for style in "show", "remove", "dash", "dim", "dash --edges feature":
            yield Case(f"{output.upper()}, --hidden {style}",
                       f"wire-render binary.ply --hidden {style} -o out.{output}")
    for name, content in ("cylinder", cylinder(1000 * scale)), ("plates", plates(1000 * scale)):
        (folder / f"{name}.obj").write_bytes(content)
        for style in "show", "remove", "remove --edges feature":
            yield Case(f"SVG of {name}, --hidden {style}", f"wire-render {name}.obj --hidden {style} -o out.svg")
    yield Case("shaded", "wire-render glb --shade -o out.png")

    (folder / "small.obj").write_bytes(obj(*knot(6000, seed)))
    turn = f"wire-render small.obj --frames {30 * scale}"
    yield Case("turntable, PNG files", f"{turn} -o frames/%04d.png")
    for output in "png", "apng", "gif", "raw":
        yield Case(f"turntable, {output.upper()} piped", f"{turn} --format {output} | cat >/dev/null")
    for output in "apng", "gif":
        yield Case(f"shaded turntable, {output.upper()}", f"{turn} --shade --face-color orange -o out.{output}")
    yield Case("turntable, wide lines", f"{turn} --line-width 3 -o out.apng")
    yield Case("turntable, SVG files", f"{turn} --hidden remove -o frames/%04d.svg")
    angle = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    (folder / "path.csv").write_bytes(b"x,y,z\n" + rows_of("%.4f,%.4f,0\n", np.c_[np.cos(angle), np.sin(angle)] * 0.4))
    yield Case("camera path", f"{turn} --up z --camera-path path.csv --eye-height 0.05 --hidden remove -o out.apng")


def races(folder: Path, seed: int) -> Iterator[Race]:
    peer = compiled_peer("turntable_opencv", *OPENCV, "-ltinyobjloader")
    (folder / "peer").mkdir(exist_ok=True)
    for triangles in 6000, 70_000:
        model = f"knot{triangles}.obj"
        (folder / model).write_bytes(obj(*knot(triangles, seed)))
        for hidden in "show", "remove":
            ours = (f"wire-render {model} --size 1920x1080 --frames 60 --eye 0,0,3 --target 0,0,0 --hidden {hidden} "
                    "-o ours/%04d.png")
            yield Race(f"60 frames of {triangles:,} triangles at 1080p, --hidden {hidden}", ours, "C++ on OpenCV",
                       f"{peer} {model} {hidden} peer")
    (folder / "knot.glb").write_bytes(glb(*knot(70_000, seed)))
    for name, model in ("6,000 grey", "knot6000.obj"), ("70,000 coloured", "knot.glb"):
        yield Race(f"30 frames of {name} triangles at 1080p, --shade",
                   f"wire-render {model} --shade --edges none --size 1920x1080 --frames 30 -o ours/%04d.png",
                   "VTK on Mesa's llvmpipe", f"xvfb-run -a /usr/bin/python3 {PEERS}/shaded_vtk.py {model} 30 peer")


def extremes(folder: Path, seed: int) -> Iterator[Case]:
    (folder / "vast.stl").write_bytes(binary_stl(*knot(10_000_000, seed)))
    yield Case("an STL of 10 million triangles, hidden lines removed", "wire-render vast.stl --hidden remove")
