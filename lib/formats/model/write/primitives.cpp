#include "formats/model/write/primitives.hpp"

#include "base/parallel.hpp"

#include <bit>

namespace diorama {
namespace {

using Batch = Primitives::Batch;

Vec3 with_y_up(const Vec3& vector, UpAxis up) {
    return up == UpAxis::z ? world_to_file(vector, UpAxis::y) : vector;
}

/// Numbers the distinct values of `vertex_at(0)` up to `vertex_at(count - 1)`, in the order of their first use.
template <class VertexAt>
Batch make_batch(std::size_t count, VertexAt vertex_at) {
    Batch batch;
    batch.indices.resize(count);
    batch.vertices.reserve(count / 2);
    std::vector<std::uint32_t> slots(std::bit_ceil(count + count / 4 + 1)); // a vertex's number plus one
    for (std::size_t i = 0; i < count; ++i) {
        const Primitives::Vertex vertex = vertex_at(i);
        const auto is_other = [&](const Primitives::Vertex& seen) {
            return seen[0] != vertex[0] || seen[1] != vertex[1] || seen[2] != vertex[2];
        };
        std::size_t slot = (vertex[0] * 0x9E3779B1U + vertex[1] * 0x85EBCA77U + vertex[2] * 0xC2B2AE3DU) >> 9;
        while (slot &= slots.size() - 1, slots[slot] != 0 && is_other(batch.vertices[slots[slot] - 1])) ++slot;
        if (slots[slot] == 0) {
            batch.vertices.push_back(vertex);
            slots[slot] = static_cast<std::uint32_t>(batch.vertices.size());
        }
        batch.indices[i] = slots[slot] - 1;
    }
    return batch;
}

Batch batch_of_triangles(const Mesh& mesh, const PartRange& range) {
    const auto& normals = mesh.normal_triangles.empty() ? mesh.triangles : mesh.normal_triangles;
    const auto& uvs = mesh.uv_triangles.empty() ? mesh.triangles : mesh.uv_triangles;
    return make_batch(3 * (range.end_triangle - range.first_triangle), [&](std::size_t corner) {
        const std::size_t face = range.first_triangle + corner / 3;
        return Primitives::Vertex{mesh.triangles[face][corner % 3], normals[face][corner % 3], uvs[face][corner % 3]};
    });
}

Batch batch_of_lines(const Mesh& mesh, const PartRange& range) {
    return make_batch(2 * (range.end_line - range.first_line), [&](std::size_t end) {
        return Primitives::Vertex{mesh.lines[range.first_line + end / 2][end % 2], 0, 0};
    });
}

Color in_linear_light(Color color) {
    static const auto levels = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level)
            table[level] = static_cast<std::uint8_t>(std::lround(255 * linear_light(static_cast<std::uint8_t>(level))));
        return table;
    }();
    return {levels[color.red], levels[color.green], levels[color.blue], color.alpha};
}

template <class Value>
char* put(char* out, const Value& value) {
    std::memcpy(out, &value, sizeof value);
    return out + sizeof value;
}

} // namespace

struct Primitives::Piece {
    struct Run {
        std::optional<std::string> material; ///< Nothing where the one before goes on.
        Batch triangles;
        Batch lines;
    };

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> wind;
    std::vector<Color> colors;
    std::vector<Run> runs;
};

std::size_t Primitives::Primitive::vertex_bytes() const {
    return sizeof(float) * (3 + (has_normals ? 3 : 0) + (has_uvs ? 2 : 0) + (has_wind ? 2 : 0)) +
           (has_colors ? sizeof(Color) : 0);
}

Primitives::Primitives(const MeshStream& mesh, UpAxis up) {
    constexpr double far = 4096; // nearer than this, single precision is good to a quarter of a millimetre
    if (mesh.triangle_count > 0 && glm::length(mesh.position(0)) > far)
        origin_ = glm::round(with_y_up(mesh.position(0), up));
    ordered_map(
        mesh.piece_count, [&](std::size_t index) { return convert(mesh.piece(index), up); },
        [&](Piece piece) { add(std::move(piece), mesh); });
}

Primitives::Piece Primitives::convert(const Mesh& mesh, UpAxis up) const {
    Piece piece{.wind = mesh.wind};
    piece.positions.reserve(mesh.positions.size());
    piece.normals.reserve(mesh.normals.size());
    piece.uvs.reserve(mesh.uvs.size());
    // Adding zero turns -0 into 0.
    for (const Vec3& position : mesh.positions)
        piece.positions.push_back(glm::vec3(with_y_up(position, up) - origin_) + 0.0F);
    for (const Vec3& normal : mesh.normals)
        piece.normals.push_back(glm::vec3(unit_or(with_y_up(normal, up), Vec3{0, 1, 0})) + 0.0F);
    for (const Vec2& uv : mesh.uvs) piece.uvs.emplace_back(uv.x + 0.0, 1 - uv.y);
    for (const Color color : mesh.colors) piece.colors.push_back(in_linear_light(color));
    for (const PartRange& range : part_ranges(mesh)) {
        piece.runs.push_back({range.part != nullptr ? std::optional(range.part->material) : std::nullopt,
                              batch_of_triangles(mesh, range), batch_of_lines(mesh, range)});
    }
    return piece;
}

void Primitives::add(Piece piece, const MeshStream& mesh) {
    const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    append(positions_, piece.positions);
    append(normals_, piece.normals);
    append(uvs_, piece.uvs);
    append(wind_, piece.wind);
    append(colors_, piece.colors);

    const auto add_batch = [&](Batch batch, bool is_lines) {
        if (batch.indices.empty()) return;
        auto primitive = std::ranges::find_if(primitives_, [&](const Primitive& other) {
            return other.material == material_ && other.is_lines == is_lines;
        });
        if (primitive == primitives_.end()) {
            primitive = primitives_.insert(primitive, {.material = material_,
                                                       .is_lines = is_lines,
                                                       .has_normals = mesh.has_normals && !is_lines,
                                                       .has_uvs = mesh.has_uvs && !is_lines,
                                                       .has_wind = mesh.has_uvs && !is_lines && !wind_.empty(),
                                                       .has_colors = !colors_.empty()});
        }
        for (const Vertex& vertex : batch.vertices) primitive->bounds.add(positions_[vertex[0]]);
        batch.first_vertex = static_cast<std::uint32_t>(primitive->vertex_count);
        primitive->vertex_count += batch.vertices.size();
        primitive->index_count += batch.indices.size();
        primitive->batches.push_back(std::move(batch));
    };
    for (Piece::Run& run : piece.runs) {
        if (run.material) material_ = *run.material;
        add_batch(std::move(run.triangles), false);
        add_batch(std::move(run.lines), true);
    }
}

TextBuffer Primitives::vertex_data(const Primitive& primitive, const Batch& batch) const {
    TextBuffer bytes;
    char* out = bytes.room(batch.vertices.size() * primitive.vertex_bytes());
    for (const auto& [position, normal, uv] : batch.vertices) {
        out = put(out, positions_[position]);
        if (primitive.has_normals) out = put(out, normals_[normal]);
        if (primitive.has_uvs) out = put(out, uvs_[uv]);
        if (primitive.has_wind) out = put(out, wind_[position]);
        if (primitive.has_colors) out = put(out, colors_[position]);
    }
    bytes.advance_to(out);
    return bytes;
}

TextBuffer Primitives::index_data(const Primitive& primitive, const Batch& batch) {
    TextBuffer bytes;
    char* out = bytes.room(batch.indices.size() * primitive.index_bytes());
    const std::uint32_t first = batch.first_vertex;
    if (primitive.index_bytes() == 2)
        for (const std::uint32_t index : batch.indices) out = put(out, static_cast<std::uint16_t>(first + index));
    else
        for (const std::uint32_t index : batch.indices) out = put(out, first + index);
    bytes.advance_to(out);
    return bytes;
}

} // namespace diorama
