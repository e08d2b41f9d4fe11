#include "geometry/mesh.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// Small enough for a piece and its text to stay in a core's cache.
constexpr std::size_t piece_size = 4096;

std::size_t pieces_for(std::size_t elements) {
    return (elements + piece_size - 1) / piece_size;
}

template <class Element>
std::vector<Element> slice(const std::vector<Element>& all, std::size_t piece) {
    const std::size_t begin = std::min(piece * piece_size, all.size());
    return {all.data() + begin, all.data() + std::min(begin + piece_size, all.size())};
}

} // namespace

MeshStream stream_of(const Mesh& mesh) {
    const std::size_t vertex_pieces =
        pieces_for(std::max({mesh.positions.size(), mesh.normals.size(), mesh.uvs.size()}));
    const auto make_piece = [&mesh, vertex_pieces](std::size_t index) {
        Mesh piece;
        if (index < vertex_pieces) {
            piece.positions = slice(mesh.positions, index);
            piece.normals = slice(mesh.normals, index);
            piece.uvs = slice(mesh.uvs, index);
            return piece;
        }
        index -= vertex_pieces;
        if (index == 0) piece.name = mesh.name;
        piece.triangles = slice(mesh.triangles, index);
        piece.normal_triangles = slice(mesh.normal_triangles, index);
        piece.uv_triangles = slice(mesh.uv_triangles, index);
        piece.lines = slice(mesh.lines, index);
        return piece;
    };
    return {.piece_count = vertex_pieces + pieces_for(std::max(mesh.triangles.size(), mesh.lines.size())),
            .triangle_count = mesh.triangles.size(),
            .has_normals = !mesh.normals.empty(),
            .has_uvs = !mesh.uvs.empty(),
            .piece = make_piece,
            .position = [&mesh](std::uint32_t index) { return mesh.positions[index]; }};
}

} // namespace diorama
