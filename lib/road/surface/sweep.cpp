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

template <class Emit>
void Sweep::for_faces(const Strip& strip, std::size_t segment, const Emit& emit) const {
    const std::array rings{segment, spine_.line().next(segment)};
    const std::size_t columns = section_.columns.size();
    const auto corner = [&](RingPoint at) {
        const std::size_t column = strip.first_column + at.step;
        return Corner{index_of(rings[at.ring], section_.points.size(), section_.columns[column].point),
                      index_of(rings[at.ring], columns, column), index_of(segment + at.ring, columns, column)};
    };
    stitch_rings(strip.sides, strip.sides, [&](RingPoint a, RingPoint b, RingPoint c) {
        emit(Face{corner(a), corner(b), corner(c)});
    });
}

Sweep::Sweep(const Spine& spine, const Section& section, const Junctions& junctions,
             std::optional<double> texture_length)
    : spine_(spine), section_(section), junctions_(junctions), rings_(spine.line().size()),
      block_rings_(piece_vertices / section.columns.size() + 1) {
    const Centerline& line = spine.line();
    for (const Strip& strip : section.strips) {
        triangle_count_ += 2 * line.segments() * strip.sides;
        if (std::ranges::find(parts_, strip.part) == parts_.end()) parts_.push_back(strip.part);
    }
    if (has_caps()) triangle_count_ += 2 * section.cap.size();
    triangle_limit.enforce(static_cast<double>(triangle_count_), "use fewer --samples or --sides");
    measure_textures(texture_length.value_or(section.texture_size));

    for (std::size_t segment = 0; segment < line.segments() && !junctions.empty(); ++segment) {
        if (!is_cut(segment)) continue;
        for (const Strip& strip : section.strips) {
            for_faces(strip, segment, [&](const Face& whole) {
                const std::optional<Face> face = with_odd_corner_first(whole);
                if (!face) return;
                add_cut((*face)[0], (*face)[1]);
                add_cut((*face)[0], (*face)[2]);
                triangle_count_ += 2;
            });
        }
    }
}

/// The outer edge of a bend is longer than the inner, so each barrier measures its texture along its own.
void Sweep::measure_textures(double texture_length) {
    const Centerline& line = spine_.line();
    std::array<double, 3> lengths{line.length, line.length, line.length};
    if (section_.has_barriers()) {
        std::array<Vec3, 2> before{};
        for (std::size_t ring = 0; ring <= line.segments(); ++ring) {
            const SectionFrame frame = spine_.section_frame(ring % rings_);
            const std::array edges{frame.place({-1}), frame.place({1})};
            for (std::size_t side = 0; side < edges.size(); ++side)
                edge_distances_[side].push_back(
                    ring == 0 ? 0 : edge_distances_[side].back() + glm::distance(before[side], edges[side]));
            before = edges;
        }
        lengths = {edge_distances_[0].back(), line.length, edge_distances_[1].back()};
    }
    for (std::size_t i = 0; i < lengths.size(); ++i)
        texture_lengths_[i] =
            line.closed ? lengths[i] / std::max(1.0, std::round(lengths[i] / texture_length)) : texture_length;
}

/// A loop has one ring more of these, since its seam shares the first ring's positions but the texture goes on.
Vec2 Sweep::uv_at(std::size_t ring, const Column& column) const {
    if (column.edge < 0) return {column.u, edge_distances_[0][ring] / texture_lengths_[0]};
    if (column.edge > 0) return {column.u, edge_distances_[1][ring] / texture_lengths_[2]};
    const Centerline& line = spine_.line();
    return {column.u, (ring < rings_ ? line.stations[ring].distance : line.length) / texture_lengths_[1]};
}

Vec3 Sweep::position_at(std::uint32_t index) const {
    if (index >= ring_positions()) return cut_positions_[index - ring_positions()];
    const std::size_t ring = index / section_.points.size();
    return junctions_.place(ring, spine_.section_frame(ring), section_.points[index % section_.points.size()]);
}

SurfacePoint Sweep::surface_point(const Corner& corner) const {
    const std::size_t points = section_.points.size();
    return {corner.position / points, static_cast<int>(section_.points[corner.position % points].span)};
}

/// Whether the edge of another stretch runs through a segment.
bool Sweep::is_cut(std::size_t segment) const {
    if (junctions_.empty()) return false;
    int covered = 0;
    for (const std::size_t station : {segment, spine_.line().next(segment)})
        for (const int span : {-1, 0, 1}) covered += junctions_.is_covered({station, span}) ? 1 : 0;
    return covered % 6 != 0;
}

/// The face, turned so that its first corner is the only one that is covered, or the only one that is not.
std::optional<Sweep::Face> Sweep::with_odd_corner_first(Face face) const {
    const auto is_covered = [&](std::size_t corner) { return junctions_.is_covered(surface_point(face[corner])); };
    for (int turns = 0; turns < 3; ++turns) {
        if (is_covered(0) != is_covered(1) && is_covered(1) == is_covered(2)) return face;
        std::ranges::rotate(face, face.begin() + 1);
    }
    return std::nullopt;
}

void Sweep::add_cut(Corner from, Corner to) {
    if (junctions_.is_covered(surface_point(from))) std::swap(from, to);
    const auto [cut, is_new] = position_cuts_.try_emplace({from.position, to.position});
    if (is_new) {
        const auto level = [&](const Corner& corner) {
            return junctions_.place_level(surface_point(corner).station,
                                          section_.points[corner.position % section_.points.size()]);
        };
        cut->second = {static_cast<std::uint32_t>(vertex_count()),
                       junctions_.share_to_cover(surface_point(from), surface_point(to))};
        cut_positions_.push_back(glm::mix(level(from), level(to), cut->second.second));
    }
    const auto uv = [&](const Corner& corner) {
        return uv_at(corner.uv / section_.columns.size(), section_.columns[corner.uv % section_.columns.size()]);
    };
    if (uv_cuts_.try_emplace({from.uv, to.uv}, static_cast<std::uint32_t>(ring_uvs() + cut_uvs_.size())).second)
        cut_uvs_.push_back(glm::mix(uv(from), uv(to), cut->second.second));
}

Sweep::Corner Sweep::cut_between(Corner from, Corner to) const {
    if (junctions_.is_covered(surface_point(from))) std::swap(from, to);
    return {position_cuts_.at({from.position, to.position}).first, from.normal, uv_cuts_.at({from.uv, to.uv})};
}

std::vector<std::string> Sweep::parts() const {
    std::vector<std::string> parts = parts_;
    if (has_caps()) parts.emplace_back("cap");
    return parts;
}

int Sweep::decimals() const {
    constexpr double units_in_a_side = 200; // a sound quadrilateral may be 50 times longer than high
    double finest = std::min(section_.finest, spine_.shortest_step());
    if (!cut_positions_.empty()) finest *= Junctions::least_share;
    int decimals = 4;
    for (double unit = 1e-4; decimals < 12 && unit * units_in_a_side > finest; unit /= 10) ++decimals;
    return decimals;
}

Mesh Sweep::vertices(std::size_t block) const {
    const Centerline& line = spine_.line();
    const std::size_t first = block * block_rings_;
    const std::size_t end = std::min(first + block_rings_, rings_);
    // The normals are those of the plain road, so that a dive out of sight does not shade the road beside it.
    const auto fill = [&](std::vector<Vec3>& ring, std::size_t station) {
        const SectionFrame frame = spine_.section_frame(station);
        ring.resize(section_.points.size());
        std::ranges::transform(section_.points, ring.begin(),
                               [&](const SectionPoint& point) { return frame.place(point); });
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
        if (junctions_.changes(ring)) {
            for (std::size_t i = 0; i < here.size(); ++i)
                mesh.positions[(ring - first) * here.size() + i] = position_at(index_of(ring, here.size(), i));
        }
        const double v = uv_at(ring, {}).y;
        for (const Column& column : section_.columns) {
            mesh.normals.push_back(
                glm::cross(here[column.after] - here[column.before], ahead[column.point] - behind[column.point]));
            mesh.uvs.push_back(column.edge == 0 ? Vec2{column.u, v} : uv_at(ring, column));
        }
    }
    for (Vec3& normal : mesh.normals) normal = length_squared(normal) > 0 ? glm::normalize(normal) : Vec3{0, 0, 1};
    if (end < rings_) return mesh;
    if (line.closed)
        for (const Column& column : section_.columns) mesh.uvs.push_back(uv_at(rings_, column));
    mesh.positions.insert(mesh.positions.end(), cut_positions_.begin(), cut_positions_.end());
    mesh.uvs.insert(mesh.uvs.end(), cut_uvs_.begin(), cut_uvs_.end());
    return mesh;
}

Mesh Sweep::faces(std::size_t piece) const {
    if (piece == parts_.size() * blocks()) return caps();
    const std::string& part = parts_[piece / blocks()];
    const std::size_t first = piece % blocks() * block_rings_;
    const std::size_t end = std::min(first + block_rings_, spine_.line().segments());

    Mesh mesh;
    if (first == 0) mesh.parts = {part_named(part)};
    for (auto* list : {&mesh.triangles, &mesh.normal_triangles, &mesh.uv_triangles})
        list->reserve(2 * block_rings_ * section_.columns.size());
    const auto add = [&](const Face& face) {
        mesh.triangles.push_back({face[0].position, face[1].position, face[2].position});
        mesh.normal_triangles.push_back({face[0].normal, face[1].normal, face[2].normal});
        mesh.uv_triangles.push_back({face[0].uv, face[1].uv, face[2].uv});
    };
    const auto add_in_pieces = [&](const Face& whole) {
        const std::optional<Face> face = with_odd_corner_first(whole);
        if (!face) return add(whole);
        const auto [odd, second, third] = *face;
        const Corner before_second = cut_between(odd, second);
        const Corner after_third = cut_between(odd, third);
        add({odd, before_second, after_third});
        add({before_second, second, third});
        add({before_second, third, after_third});
    };
    for (const Strip& strip : section_.strips) {
        if (strip.part != part) continue;
        for (std::size_t segment = first; segment < end; ++segment)
            is_cut(segment) ? for_faces(strip, segment, add_in_pieces) : for_faces(strip, segment, add);
    }
    return mesh;
}

/// The caps bring their own normals and UVs, which follow those of the rings.
Mesh Sweep::caps() const {
    const std::size_t points = section_.points.size();
    const std::uint32_t first_normal = index_of(rings_, section_.columns.size(), 0);
    const auto first_uv = static_cast<std::uint32_t>(ring_uvs() + cut_uvs_.size());
    Mesh mesh{.parts = {part_named("cap")}, .normals = {-spine_.ahead(0), spine_.ahead(rings_ - 1)}};
    const HalfWidths widths = spine_.section_frame(0).widths;
    for (const SectionPoint& point : section_.points)
        mesh.uvs.push_back(point.placed(widths.left, widths.right) / section_.texture_size + 0.5);
    for (const std::uint32_t end : {0U, 1U}) {
        const std::uint32_t first_point = index_of(end * (rings_ - 1), points, 0);
        for (auto [a, b, c] : section_.cap) {
            if (end == 1) std::swap(b, c);
            mesh.triangles.push_back({first_point + a, first_point + b, first_point + c});
            mesh.uv_triangles.push_back({first_uv + a, first_uv + b, first_uv + c});
            mesh.normal_triangles.push_back({first_normal + end, first_normal + end, first_normal + end});
        }
    }
    return mesh;
}

MeshStream Sweep::bare() const {
    return {.piece_count = parts_.size() * blocks() + (has_caps() ? 1 : 0),
            .triangle_count = triangle_count_,
            .piece = [this](std::size_t piece) { return faces(piece); },
            .position = [this](std::uint32_t index) { return position_at(index); }};
}

MeshStream Sweep::shaded() const {
    MeshStream stream = bare();
    stream.piece_count += blocks();
    stream.has_normals = stream.has_uvs = true;
    stream.piece = [this](std::size_t piece) { return piece < blocks() ? vertices(piece) : faces(piece - blocks()); };
    return stream;
}

} // namespace diorama::road
