#include "geometry/mesh.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// Small enough for a piece and its text to stay in a core's cache.
constexpr std::size_t piece_size = 4096;

template <class Element>
std::vector<Element> slice(const std::vector<Element>& all, std::size_t begin, std::size_t end) {
    return {all.data() + std::min(begin, all.size()), all.data() + std::min(end, all.size())};
}

/// The parts, with the large ones cut up. Only the first cut of a part has its `part` set.
std::vector<PartRange> face_pieces(const Mesh& mesh) {
    std::vector<PartRange> pieces;
    for (PartRange rest : part_ranges(mesh)) {
        while (rest.first_triangle < rest.end_triangle || rest.first_line < rest.end_line) {
            PartRange& piece = pieces.emplace_back(rest);
            rest.part = nullptr;
            rest.first_triangle = piece.end_triangle = std::min(rest.end_triangle, rest.first_triangle + piece_size);
            rest.first_line = piece.end_line = std::min(rest.end_line, rest.first_line + piece_size);
        }
    }
    return pieces;
}

} // namespace

std::vector<PartRange> part_ranges(const Mesh& mesh) {
    std::vector<PartRange> ranges(1);
    for (const Part& part : mesh.parts) {
        ranges.back().end_triangle = part.first_triangle;
        ranges.back().end_line = part.first_line;
        ranges.push_back({.part = &part, .first_triangle = part.first_triangle, .first_line = part.first_line});
    }
    ranges.back().end_triangle = mesh.triangles.size();
    ranges.back().end_line = mesh.lines.size();
    return ranges;
}

MeshStream stream_of(const Mesh& mesh) {
    const std::size_t vertices = std::max({mesh.positions.size(), mesh.normals.size(), mesh.uvs.size()});
    const std::size_t vertex_pieces = (vertices + piece_size - 1) / piece_size;
    const std::vector<PartRange> faces = face_pieces(mesh);
    const auto make_piece = [&mesh, vertex_pieces, faces](std::size_t index) {
        if (index < vertex_pieces) {
            const auto cut = [&](const auto& all) { return slice(all, index * piece_size, (index + 1) * piece_size); };
            return Mesh{.positions = cut(mesh.positions),
                        .normals = cut(mesh.normals),
                        .uvs = cut(mesh.uvs),
                        .colors = cut(mesh.colors),
                        .wind = cut(mesh.wind)};
        }
        const PartRange& range = faces[index - vertex_pieces];
        const auto cut = [&](const auto& all) { return slice(all, range.first_triangle, range.end_triangle); };
        Mesh piece{.triangles = cut(mesh.triangles),
                   .normal_triangles = cut(mesh.normal_triangles),
                   .uv_triangles = cut(mesh.uv_triangles),
                   .lines = slice(mesh.lines, range.first_line, range.end_line)};
        if (range.part != nullptr) piece.parts.push_back({.name = range.part->name, .material = range.part->material});
        return piece;
    };
    return {.piece_count = vertex_pieces + faces.size(),
            .triangle_count = mesh.triangles.size(),
            .has_normals = !mesh.normals.empty(),
            .has_uvs = !mesh.uvs.empty(),
            .piece = make_piece,
            .position = [&mesh](std::uint32_t index) { return mesh.positions[index]; }};
}

} // namespace diorama
