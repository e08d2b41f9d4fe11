#pragma once

#include "geometry/vector.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace diorama {

/// Indices, counter-clockwise seen from the front.
using Triangle = std::array<std::uint32_t, 3>;
using MeshLine = std::array<std::uint32_t, 2>;

/// Triangles and lines in the world frame. Normals and UVs are optional.
struct Mesh {
    std::string name; ///< Of the group and its material; empty to go on with the one before.
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;

    std::vector<Triangle> triangles;
    /// One for each triangle, so that creases and texture seams need no second position.
    /// Where one is left empty, `triangles` indexes the normals or the UVs as well.
    std::vector<Triangle> normal_triangles;
    std::vector<Triangle> uv_triangles;
    std::vector<MeshLine> lines;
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

/// The pieces of `mesh`, which must outlive the stream.
[[nodiscard]] MeshStream stream_of(const Mesh& mesh);

} // namespace diorama
