#include "plant/mesh/bark.hpp"

#include "base/maths.hpp"
#include "geometry/rings.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
/// The bark's texture goes round a branch once for about this much girth, and at least once.
constexpr float texture_width_m = 0.5F;
/// Buttresses stand out by about this share of the radius, and fade over this many radii of height.
constexpr double buttress_depth = 1.6;
constexpr double buttress_radii = 1.3;

/// The factor on the trunk's radius in the direction `out`, and its relative change for each radian round.
Vec2 buttress_at(const Skeleton& skeleton, const Ring& ring, const Vec3& out) {
    constexpr int sharpness = 16;
    constexpr double mean_ridge = 0.1; // of a cosine to that power, over the whole turn
    const double height = ring.centre.z / (buttress_radii * skeleton.segments[0].radius);
    const double depth = buttress_depth / maths::square(1 + height * height);
    Vec2 swell{1, 0};
    for (const Vec2& root : skeleton.buttresses) {
        const double share = std::min(glm::length(root), 1.0 / 4);
        const Vec2 heading = unit_or(root, Vec2{0});
        const double cosine = glm::dot(Vec2(out), heading);
        const double fifth = cosine > 0 ? cosine * maths::square(cosine * cosine) : 0;
        const double ridge = fifth * fifth * fifth; // to the power of the sharpness less one
        swell += depth * share * Vec2{ridge * cosine - mean_ridge, sharpness * ridge * cross(Vec2(out), heading)};
    }
    return {swell.x, swell.y / swell.x};
}

struct SurfacePoint {
    Vec3 position{0};
    Vec3f out{0}; ///< The normal, but for the taper.
};

SurfacePoint point_on_ring(const Skeleton& skeleton, const Ring& ring, std::uint32_t corner, bool is_stem) {
    const Vec3f out = out_of_ring(ring, turn_round_ring(ring.sides, 2 * corner));
    if (!is_stem) return {Vec3(ring.centre) + Vec3(out * ring.radius), out};
    const glm::vec2 swell = buttress_at(skeleton, ring, out);
    return {Vec3(ring.centre) + Vec3(out * (ring.radius * swell.x)), out - glm::cross(ring.tangent, out) * swell.y};
}

class PieceBuilder {
public:
    PieceBuilder(const Skeleton& skeleton, const BarkPlan& plan, std::size_t piece, const VertexData& vertex_data)
        : skeleton_(skeleton), plan_(plan), piece_(plan.pieces[piece]), vertex_data_(vertex_data) {}

    Mesh build() {
        mesh_.positions.reserve(piece_.size.vertices);
        mesh_.normals.reserve(piece_.size.vertices);
        mesh_.uvs.reserve(piece_.size.uvs);
        mesh_.triangles.resize(piece_.size.triangles);
        mesh_.uv_triangles.resize(piece_.size.triangles);
        for (const Tube& tube : piece_.tubes) add_tube(tube);
        return std::move(mesh_);
    }

private:
    struct Corner {
        std::uint32_t vertex;
        std::uint32_t uv;
    };

    /// A ring with its row of UVs, which has one more than its corners.
    struct Row {
        const Ring* ring = nullptr;
        std::uint32_t first_vertex = 0;
        std::uint32_t first_uv = 0;

        [[nodiscard]] Corner corner(std::uint32_t step) const {
            return {first_vertex + ring->vertices_before(step < ring->sides ? step : 0), first_uv + step};
        }
    };

    void add_tube(const Tube& tube) {
        const std::span<const Ring> rings = std::span(piece_.rings).subspan(tube.first_ring, tube.ring_count);
        const float thickest = std::ranges::max(rings, {}, &Ring::radius).radius;
        repeats_ = 2 * pi * thickest < texture_width_m ? 1 : std::round(2 * pi * thickest / texture_width_m);
        float v = 0;
        Row before;
        for (std::size_t index = 0; index < rings.size(); ++index) {
            const Ring& ring = rings[index];
            if (index > 0) {
                const Ring& last = *before.ring;
                const float run = ring.sides == 0 || last.sides == 0 ? last.radius : 0;
                v += repeats_ * (ring.distance - last.distance + run) / (pi * (ring.radius + last.radius));
            }
            const Row row{&ring, piece_.start.vertices + ring.first_vertex, add_uv_row(ring.sides, v)};
            add_vertices(rings, index, tube.axis == 0);
            if (index > 0)
                add_band(before, row);
            else if (plan_.sockets[tube.axis].opening.rim_size() > 0)
                add_collar(plan_.sockets[tube.axis], row);
            before = row;
        }
    }

    std::uint32_t add_uv_row(std::uint32_t sides, float v) {
        const auto first = piece_.start.uvs + static_cast<std::uint32_t>(mesh_.uvs.size());
        const double u_step = sides > 0 ? double{repeats_} / sides : 0;
        for (std::uint32_t step = 0; step <= sides; ++step)
            mesh_.uvs.emplace_back(sides > 0 ? u_step * step : repeats_ / 2, v);
        return first;
    }

    void add_vertices(std::span<const Ring> rings, std::size_t index, bool is_stem) {
        const Ring& ring = rings[index];
        if (ring.sides == 0) {
            mesh_.positions.emplace_back(ring.centre);
            mesh_.normals.emplace_back(index + 1 < rings.size() ? -ring.tangent : ring.tangent);
        } else {
            const Ring& before = rings[index > 0 ? index - 1 : 0];
            const Ring& after = rings[index + 1];
            const float run = std::max(after.distance - before.distance, ring.radius / 4);
            const Vec3f lean = ring.tangent * ((before.radius - after.radius) / run);
            for (std::uint32_t corner = 0; corner < ring.sides; ++corner) {
                if ((ring.unused_corners >> corner & 1) != 0) continue;
                const auto [position, out] = point_on_ring(skeleton_, ring, corner, is_stem);
                mesh_.positions.push_back(position);
                mesh_.normals.emplace_back(glm::normalize(out + lean));
            }
        }
        if (vertex_data_.wind.empty()) return;
        const Wind wind = glm::mix(vertex_data_.wind[skeleton_.segments[ring.segment].parent],
                                   vertex_data_.wind[ring.segment], ring.share);
        mesh_.wind.resize(mesh_.positions.size(), wind);
        mesh_.colors.resize(mesh_.positions.size(), shade_color(vertex_data_.canopy->bark_light_at(ring.centre)));
    }

    void add_triangle(const Corner& a, const Corner& b, const Corner& c) {
        mesh_.triangles[triangle_count_] = {a.vertex, b.vertex, c.vertex};
        mesh_.uv_triangles[triangle_count_++] = {a.uv, b.uv, c.uv};
    }

    void add_band(const Row& from, const Row& to) {
        const std::uint32_t sides = from.ring->sides;
        if (sides != to.ring->sides) {
            const auto corner = [&](RingPoint point) { return (point.ring == 0 ? from : to).corner(point.step); };
            return stitch_rings(sides, to.ring->sides, [&](RingPoint a, RingPoint b, RingPoint c) {
                add_triangle(corner(a), corner(b), corner(c));
            });
        }
        for (std::uint32_t cell = 0; cell < sides; ++cell) {
            if ((from.ring->open_cells >> cell & 1) != 0) continue;
            add_triangle(from.corner(cell), from.corner(cell + 1), to.corner(cell));
            add_triangle(from.corner(cell + 1), to.corner(cell + 1), to.corner(cell));
        }
    }

    /// The vertices round an opening, counter-clockwise as seen from outside, with the first once more at the end.
    void trace_rim(const Socket& socket) {
        const auto [first_band, bands, first_column, columns] = socket.opening;
        const BarkPlan::Piece& parent = plan_.pieces[socket.piece];
        const auto add = [&, first = first_band, start = first_column](std::uint32_t band, std::uint32_t column) {
            const Ring& ring = parent.rings[first + band];
            const std::uint32_t corner = start + column - (start + column < ring.sides ? 0 : ring.sides);
            rim_.push_back(parent.start.vertices + ring.first_vertex + ring.vertices_before(corner));
        };
        rim_.clear();
        for (std::uint32_t column = 0; column < columns; ++column) add(0, column);
        for (std::uint32_t band = 0; band < bands; ++band) add(band, columns);
        for (std::uint32_t column = columns; column > 0; --column) add(bands, column);
        for (std::uint32_t band = bands; band > 0; --band) add(band, 0);
        add(0, 0);
    }

    /// Joins the rim of the opening in the parent to the first ring. Each side of the rim, however long, takes a
    /// quarter of the ring, which keeps the collar from folding over.
    void add_collar(const Socket& socket, const Row& row) {
        trace_rim(socket);
        const Ring& ring = *row.ring;
        const Ring& parent = plan_.pieces[socket.piece].rings[socket.opening.first_band];
        const float width = std::max(ring.radius, ring.distance - parent.radius);
        const float v = -repeats_ * width / (2 * pi * ring.radius);
        const auto first_uv = piece_.start.uvs + static_cast<std::uint32_t>(mesh_.uvs.size());
        std::uint32_t rim_start = 0;
        for (std::uint32_t side = 0; side < 4; ++side) {
            const std::uint32_t edges = side % 2 == 0 ? socket.opening.columns : socket.opening.bands;
            for (std::uint32_t edge = 0; edge < edges; ++edge)
                mesh_.uvs.emplace_back(repeats_ * (side + static_cast<double>(edge) / edges) / 4, v);
            const std::uint32_t ring_start = (ring.sides * side + 2) / 4;
            const auto corner = [&](RingPoint point) {
                return point.ring == 1 ? row.corner(ring_start + point.step)
                                       : Corner{rim_[rim_start + point.step], first_uv + rim_start + point.step};
            };
            stitch_rings(edges, (ring.sides * (side + 1) + 2) / 4 - ring_start,
                         [&](RingPoint a, RingPoint b, RingPoint c) { add_triangle(corner(a), corner(b), corner(c)); });
            rim_start += edges;
        }
        mesh_.uvs.emplace_back(repeats_, v);
        if (!socket.is_snug) light_as_parent(socket, ring, parent);
    }

    /// Round a twig on thick wood the collar is nearly flat, and should be lit as that wood is.
    void light_as_parent(const Socket& socket, const Ring& ring, const Ring& parent) {
        const double flatness = std::max(0.0, 1 - 5.0 * ring.radius / parent.radius);
        for (Vec3& normal : std::span(mesh_.normals).subspan(ring.first_vertex))
            normal = unit_or(glm::mix(normal, Vec3(socket.outward), flatness), normal);
    }

    const Skeleton& skeleton_;
    const BarkPlan& plan_;
    const BarkPlan::Piece& piece_;
    const VertexData& vertex_data_;
    Mesh mesh_;
    std::size_t triangle_count_ = 0;
    float repeats_ = 1;
    std::vector<std::uint32_t> rim_;
};

} // namespace

Mesh bark_piece(const Skeleton& skeleton, const BarkPlan& plan, std::size_t piece, const VertexData& vertex_data) {
    return PieceBuilder(skeleton, plan, piece, vertex_data).build();
}

Vec3 bark_position(const Skeleton& skeleton, const BarkPlan& plan, std::uint32_t vertex) {
    const BarkPlan::Piece& piece = plan.piece_of(vertex);
    const Ring& ring = piece.ring_of(vertex);
    if (ring.sides == 0) return ring.centre;
    const std::uint32_t number = vertex - piece.start.vertices - ring.first_vertex;
    std::uint32_t corner = number;
    while (ring.vertices_before(corner + 1) <= number) ++corner;
    const Tube& first = piece.tubes.front();
    return point_on_ring(skeleton, ring, corner, first.axis == 0 && &ring - piece.rings.data() < first.ring_count)
        .position;
}

} // namespace diorama::plant
