#include "road/surface/sweep.hpp"

#include "geometry/rings.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// Small enough for a piece and its text to stay in a core's cache.
constexpr std::size_t piece_vertices = 768;

std::uint32_t index_of(std::size_t ring, std::size_t ring_size, std::size_t member) {
    return static_cast<std::uint32_t>(ring * ring_size + member);
}

} // namespace

Sweep::Sweep(const Spine& spine, const Section& section, std::optional<double> texture_length)
    : spine_(spine), section_(section), rings_(spine.line().size()),
      block_rings_(piece_vertices / section.columns.size() + 1),
      texture_length_(texture_length.value_or(section.texture_size)) {
    const Centerline& line = spine.line();
    if (line.closed) texture_length_ = line.length / std::max(1.0, std::round(line.length / texture_length_));
    for (const Strip& strip : section.strips) {
        triangle_count_ += 2 * line.segments() * strip.sides;
        if (std::ranges::find(parts_, strip.part) == parts_.end()) parts_.push_back(strip.part);
    }
    if (has_caps()) triangle_count_ += 2 * section.cap.size();
    triangle_limit.enforce(static_cast<double>(triangle_count_), "use fewer --samples or --sides");
}

int Sweep::decimals() const {
    constexpr double units_in_a_side = 200; // a sound quadrilateral may be 50 times longer than high
    double finest = section_.finest;
    for (const Side side : all_sides) finest = std::min(finest, spine_.edge(side).shortest_step());
    int decimals = 4;
    for (double unit = 1e-4; decimals < 12 && unit * units_in_a_side > finest; unit /= 10) ++decimals;
    return decimals;
}

Mesh Sweep::vertices(std::size_t block) const {
    const Centerline& line = spine_.line();
    const std::size_t first = block * block_rings_;
    const std::size_t end = std::min(first + block_rings_, rings_);
    const auto fill = [&](std::vector<Vec3>& ring, std::size_t station) {
        const SectionFrame placing = spine_.section_frame(station);
        ring.resize(section_.points.size());
        std::ranges::transform(section_.points, ring.begin(),
                               [&](const SectionPoint& point) { return placing.place(point); });
    };
    std::vector<Vec3> behind;
    std::vector<Vec3> here;
    std::vector<Vec3> ahead;
    fill(here, line.previous(first));
    fill(ahead, first);

    Mesh mesh;
    mesh.positions.reserve((end - first) * here.size());
    mesh.normals.reserve((end - first) * section_.columns.size());
    mesh.uvs.reserve((end - first + 1) * section_.columns.size());
    for (std::size_t ring = first; ring < end; ++ring) {
        std::swap(behind, here);
        std::swap(here, ahead);
        fill(ahead, line.next(ring));
        mesh.positions.insert(mesh.positions.end(), here.begin(), here.end());
        const double v = line.stations[ring].distance / texture_length_;
        for (const auto& [point, before, after, u] : section_.columns) {
            const Vec3 normal = glm::cross(here[after] - here[before], ahead[point] - behind[point]);
            mesh.normals.push_back(length_squared(normal) > 0 ? glm::normalize(normal) : Vec3{0, 0, 1});
            mesh.uvs.emplace_back(u, v);
        }
    }
    // The seam shares the first ring's positions and normals, but the texture goes on.
    if (line.closed && end == rings_)
        for (const Column& column : section_.columns) mesh.uvs.emplace_back(column.u, line.length / texture_length_);
    return mesh;
}

Mesh Sweep::faces(std::size_t piece) const {
    if (piece == parts_.size() * blocks()) return caps();
    const Centerline& line = spine_.line();
    const std::string& part = parts_[piece / blocks()];
    const std::size_t first = piece % blocks() * block_rings_;
    const std::size_t end = std::min(first + block_rings_, line.segments());
    const std::size_t columns = section_.columns.size();

    Mesh mesh;
    if (first == 0) mesh.parts = {part_named(part)};
    for (auto* list : {&mesh.triangles, &mesh.normal_triangles, &mesh.uv_triangles})
        list->reserve(2 * block_rings_ * columns);
    for (const Strip& strip : section_.strips) {
        if (strip.part != part) continue;
        for (std::size_t segment = first; segment < end; ++segment) {
            const std::array rings{segment, line.next(segment)};
            const auto column = [&](RingPoint at) { return strip.first_column + at.step; };
            const auto position = [&](RingPoint at) {
                return index_of(rings[at.ring], section_.points.size(), section_.columns[column(at)].point);
            };
            const auto normal = [&](RingPoint at) { return index_of(rings[at.ring], columns, column(at)); };
            const auto uv = [&](RingPoint at) { return index_of(segment + at.ring, columns, column(at)); };
            stitch_rings(strip.sides, strip.sides, [&](RingPoint a, RingPoint b, RingPoint c) {
                mesh.triangles.push_back({position(a), position(b), position(c)});
                mesh.normal_triangles.push_back({normal(a), normal(b), normal(c)});
                mesh.uv_triangles.push_back({uv(a), uv(b), uv(c)});
            });
        }
    }
    return mesh;
}

/// The caps bring their own normals and UVs, which follow those of the rings.
Mesh Sweep::caps() const {
    const std::size_t points = section_.points.size();
    const std::uint32_t first_own = index_of(rings_, section_.columns.size(), 0);
    Mesh mesh{.parts = {part_named("cap")}, .normals = {-spine_.ahead(0), spine_.ahead(rings_ - 1)}};
    const HalfWidths widths = spine_.section_frame(0).widths;
    for (const SectionPoint& point : section_.points)
        mesh.uvs.push_back(point.placed(widths.left, widths.right) / section_.texture_size + 0.5);
    for (const std::uint32_t end : {0U, 1U}) {
        const std::uint32_t first_point = index_of(end * (rings_ - 1), points, 0);
        for (auto [a, b, c] : section_.cap) {
            if (end == 1) std::swap(b, c);
            mesh.triangles.push_back({first_point + a, first_point + b, first_point + c});
            mesh.uv_triangles.push_back({first_own + a, first_own + b, first_own + c});
            mesh.normal_triangles.push_back({first_own + end, first_own + end, first_own + end});
        }
    }
    return mesh;
}

MeshStream Sweep::bare() const {
    const std::size_t points = section_.points.size();
    return {.piece_count = parts_.size() * blocks() + (has_caps() ? 1 : 0),
            .triangle_count = triangle_count_,
            .piece = [this](std::size_t piece) { return faces(piece); },
            .position =
                [this, points](std::uint32_t i) {
                    return spine_.section_frame(i / points).place(section_.points[i % points]);
                }};
}

MeshStream Sweep::shaded() const {
    MeshStream stream = bare();
    stream.piece_count += blocks();
    stream.has_normals = stream.has_uvs = true;
    stream.piece = [this](std::size_t piece) { return piece < blocks() ? vertices(piece) : faces(piece - blocks()); };
    return stream;
}

} // namespace diorama::road
