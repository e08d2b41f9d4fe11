#include "formats/model/write/primitives.hpp"

#include "base/parallel.hpp"

#include <bit>

namespace diorama {
namespace {

using Batch = Primitives::Batch;

Vec3 with_y_up(const Vec3& vector, UpAxis up) {
    return up == UpAxis::z ? world_to_file(vector, UpAxis::y) : vector;
}

Vec3 at_unit_length(const Vec3& normal) {
    return std::abs(length_squared(normal) - 1) < 1e-9 ? normal : unit_or(normal, Vec3{0, 1, 0});
}

/// Numbers the distinct vertices of the elements `first` up to `end`, in the order of their first use.
/// `vertex_at(element, corner)` gives each of their `Corners` corners.
template <std::size_t Corners, class VertexAt>
Batch make_batch(std::size_t first, std::size_t end, const VertexAt& vertex_at) {
    const std::size_t count = Corners * (end - first);
    Batch batch{.indices = std::vector<std::uint16_t>(count)};
    std::vector<Primitives::Vertex> seen(count);
    std::vector<std::uint16_t> slots(std::bit_ceil(count + count / 4 + 1)); // a vertex's number plus one
    const std::size_t last_slot = slots.size() - 1;
    std::uint16_t distinct = 0;
    std::uint16_t* index = batch.indices.data();
    for (std::size_t element = first; element < end; ++element) {
        for (std::size_t corner = 0; corner < Corners; ++corner) {
            const Primitives::Vertex vertex = vertex_at(element, corner);
            const auto is_other = [&](const Primitives::Vertex& other) {
                return ((other[0] ^ vertex[0]) | (other[1] ^ vertex[1]) | (other[2] ^ vertex[2])) != 0;
            };
            // The positions of a batch are near each other in number, and each has few vertices.
            std::size_t slot = 3 * std::size_t{vertex[0]} & last_slot;
            while (slots[slot] != 0 && is_other(seen[slots[slot] - 1])) slot = (slot + 1) & last_slot;
            if (slots[slot] == 0) {
                seen[distinct] = vertex;
                slots[slot] = ++distinct;
            }
            *index++ = static_cast<std::uint16_t>(slots[slot] - 1);
        }
    }
    batch.vertices.assign(seen.begin(), seen.begin() + distinct);
    return batch;
}

template <std::size_t Corners, class VertexAt>
std::vector<Batch> make_batches(std::size_t first, std::size_t end, const VertexAt& vertex_at) {
    constexpr std::size_t most_elements = 0xfffe / Corners;
    std::vector<Batch> batches;
    for (; first < end; first += most_elements)
        batches.push_back(make_batch<Corners>(first, std::min(first + most_elements, end), vertex_at));
    return batches;
}

std::vector<Batch> batches_of_triangles(const Mesh& mesh, const PartRange& range) {
    const Triangle* const positions = mesh.triangles.data();
    const Triangle* const normals = mesh.normal_triangles.empty() ? positions : mesh.normal_triangles.data();
    const Triangle* const uvs = mesh.uv_triangles.empty() ? positions : mesh.uv_triangles.data();
    return make_batches<3>(range.first_triangle, range.end_triangle, [=](std::size_t face, std::size_t corner) {
        return Primitives::Vertex{positions[face][corner], normals[face][corner], uvs[face][corner]};
    });
}

std::vector<Batch> batches_of_lines(const Mesh& mesh, const PartRange& range) {
    return make_batches<2>(range.first_line, range.end_line, [&](std::size_t line, std::size_t end) {
        return Primitives::Vertex{mesh.lines[line][end], 0, 0};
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
        std::vector<Batch> triangles;
        std::vector<Batch> lines;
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
    // Room that is not used costs nothing, and growing would copy everything.
    const std::size_t likely = std::min<std::size_t>(mesh.triangle_count, 20'000'000);
    positions_.reserve(likely);
    if (mesh.has_normals) normals_.reserve(likely);
    if (mesh.has_uvs) uvs_.reserve(likely);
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
        piece.normals.push_back(glm::vec3(at_unit_length(with_y_up(normal, up))) + 0.0F);
    for (const Vec2& uv : mesh.uvs) piece.uvs.emplace_back(uv.x + 0.0, 1 - uv.y);
    for (const Color color : mesh.colors) piece.colors.push_back(in_linear_light(color));
    for (const PartRange& range : part_ranges(mesh)) {
        piece.runs.push_back({range.part != nullptr ? std::optional(range.part->material) : std::nullopt,
                              batches_of_triangles(mesh, range), batches_of_lines(mesh, range)});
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
        for (Batch& batch : run.triangles) add_batch(std::move(batch), false);
        for (Batch& batch : run.lines) add_batch(std::move(batch), true);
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
