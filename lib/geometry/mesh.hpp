#pragma once

#include "base/color.hpp"
#include "geometry/vector.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// Indices, counter-clockwise seen from the front.
using Triangle = std::array<std::uint32_t, 3>;
using MeshLine = std::array<std::uint32_t, 2>;

/// Faces of four corners or more, kept whole because a drawing must not show the diagonals of their triangles.
struct Polygons {
    std::vector<std::uint32_t> corners;        ///< Of one polygon after another.
    std::vector<std::uint32_t> normal_corners; ///< Like `Mesh::normal_triangles`.
    std::vector<std::uint32_t> uv_corners;     ///< Like `Mesh::uv_triangles`.
    std::vector<std::uint32_t> ends;           ///< Where each polygon ends in `corners`.

    [[nodiscard]] std::size_t size() const { return ends.size(); }
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t index) const {
        const std::uint32_t begin = index == 0 ? 0 : ends[index - 1];
        return {corners.data() + begin, ends[index] - begin};
    }
};

/// The faces and lines of a mesh from here to the start of the next part: one object, in one material.
struct Part {
    std::string name;
    std::string material; ///< The name of one of the scene's materials. Any other name stands for a plain one.
    std::size_t first_triangle = 0;
    std::size_t first_polygon = 0;
    std::size_t first_line = 0;
};

/// A part in the material of the same name.
[[nodiscard]] inline Part part_named(const std::string& name, std::size_t first_triangle = 0) {
    return {.name = name, .material = name, .first_triangle = first_triangle};
}

/// Faces, lines and points. All but the positions is optional.
struct Mesh {
    std::vector<Part> parts; ///< In a piece of a stream, what comes before the first goes on with the piece before.
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;   ///< From a reader, zero where the file gives none.
    std::vector<Vec2> uvs;       ///< (0, 0) is the bottom left corner of the texture.
    std::vector<Color> colors;   ///< One for each position. They multiply the material's colour.
    std::vector<glm::vec2> wind; ///< One for each position: how far it sways, and its phase.

    std::vector<Triangle> triangles;
    /// One for each triangle, so that creases and texture seams need no second position.
    /// Where one is left empty, `triangles` indexes the normals or the UVs as well.
    std::vector<Triangle> normal_triangles;
    std::vector<Triangle> uv_triangles;
    std::vector<MeshLine> lines;

    /// Only readers make these two.
    Polygons polygons;
    std::vector<std::uint32_t> points;
};

/// A mesh that is made piece by piece while it is written, so that its size costs no memory.
/// The whole is its pieces joined end to end: indices count from the first piece, and never point to a later one.
/// Both functions are called from several threads at once.
struct MeshStream {
    std::size_t piece_count = 0;
    std::size_t triangle_count = 0;
    bool has_normals = false;
    bool has_uvs = false;
    std::function<Mesh(std::size_t)> piece; ///< Best with a few thousand elements.
    std::function<Vec3(std::uint32_t)> position;
};

/// The triangles and lines of `mesh`, which must outlive the stream, in pieces.
[[nodiscard]] MeshStream stream_of(const Mesh& mesh);

/// The faces and lines of one part of a mesh or of a piece, as ranges of indices.
struct PartRange {
    const Part* part = nullptr; ///< Null for what comes before the first part.
    std::size_t first_triangle = 0;
    std::size_t end_triangle = 0;
    std::size_t first_line = 0;
    std::size_t end_line = 0;
};

/// In order. The first has no part, and is often empty.
[[nodiscard]] std::vector<PartRange> part_ranges(const Mesh& mesh);

} // namespace diorama
