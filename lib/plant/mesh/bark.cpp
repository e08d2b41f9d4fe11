#include "plant/mesh/bark.hpp"

#include "base/maths.hpp"
#include "geometry/rings.hpp"
#include "plant/directions.hpp"
#include "plant/mesh/openings.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

/// The bark's texture goes round a branch once for about this much girth, and at least once.
constexpr double texture_width_m = 0.5;
/// A branch that leaves at a smaller angle is treated as leaving at this one, or its opening would be a long slit.
constexpr double least_fork_sine = 0.45;
/// A branch's own bark starts this many of its radii clear of its parent, and within this share of its length.
constexpr double collar_radii = 0.5;
constexpr double latest_start = 0.6;
/// Buttresses stand out by about this share of the radius, and fade over this many radii of height.
constexpr double buttress_depth = 1.6;
constexpr double buttress_radii = 1.3;
/// Reserved address space costs nothing until it is used, whereas growing a vast vector holds it twice.
constexpr std::size_t vertices_per_joint = 8;

constexpr std::uint32_t no_vertex = UINT32_MAX;

/// An axis that waits to be built.
struct Socket {
    std::uint32_t axis = 0;
    double start = 0;
    Vec3 outward{0};
    std::size_t rim_size = 0; ///< Its rim is the last so many of the waiting vertices; none for a free end.
};

class BarkBuilder {
public:
    BarkBuilder(const Skeleton& skeleton, const Axes& axes, const Detail& detail)
        : skeleton_(skeleton), axes_(axes), detail_(detail) {}

    Mesh build() {
        const std::size_t vertices = vertices_per_joint * axes_.joints.size();
        mesh_.positions.reserve(vertices);
        mesh_.normals.reserve(vertices);
        mesh_.uvs.reserve(2 * vertices);
        mesh_.triangles.reserve(2 * vertices);
        mesh_.uv_triangles.reserve(2 * vertices);
        for (std::uint32_t index = 0; index < axes_.all.size() && axes_.all[index].parent == Axis::none; ++index) {
            if (detail_.is_kept[index]) waiting_.push_back({.axis = index});
            while (!waiting_.empty()) {
                const Socket socket = waiting_.back();
                waiting_.pop_back();
                build_axis(socket);
            }
        }
        return std::move(mesh_);
    }

private:
    void build_axis(const Socket& socket) {
        rim_.assign(waiting_rims_.end() - static_cast<std::ptrdiff_t>(socket.rim_size), waiting_rims_.end());
        waiting_rims_.resize(waiting_rims_.size() - socket.rim_size);
        is_stem_ = socket.axis == 0;
        trace_line(axes_.all[socket.axis]);
        find_outlets(socket.axis);
        place_rings(rings_, line_, socket.start, outlets_, detail_.tolerance);
        carry_seam(rings_, seam_facing_rim());
        if (rim_.empty()) {
            rings_.insert(rings_.begin(), rings_.front());
            rings_.front().sides = 0;
        }
        openings_.cut(rings_, outlets_);
        lay_texture();
        if (!rim_.empty()) add_collar(socket);
        for (std::uint32_t band = 0; band + 1 < rings_.size(); ++band) add_band(band);
        for (std::size_t index = 0; index < outlets_.size(); ++index)
            add_socket(outlets_[index], openings_.all()[index]);
    }

    void trace_line(const Axis& axis) {
        line_.points.clear();
        line_.radii.clear();
        line_.distances.clear();
        for (const std::uint32_t segment : axes_.joints_of(axis)) {
            const Vec3& point = skeleton_.segments[segment].end;
            line_.distances.push_back(
                line_.points.empty() ? 0 : line_.length() + glm::distance(line_.points.back(), point));
            line_.radii.push_back(radius_at(skeleton_, axes_, axis, line_.points.size()));
            line_.points.push_back(point);
        }
    }

    /// The thickest first, since they have the first choice of room.
    void find_outlets(std::uint32_t parent) {
        outlets_.clear();
        for (std::uint32_t child = axes_.children[parent]; child < axes_.children[parent + 1]; ++child)
            if (detail_.is_kept[child] && !is_buried(child)) outlets_.push_back(outlet_of(child));
        std::ranges::sort(outlets_, {}, [](const Outlet& outlet) { return std::pair(-outlet.radius, outlet.axis); });
    }

    /// How far `point`, on a branch from the joint `fork`, lies outside the axis under way.
    [[nodiscard]] double clearance(const Vec3& point, std::uint32_t fork) const {
        double along = line_.distances[fork];
        along += glm::dot(point - line_.points[fork], line_.tangent_at(along, line_.radii[fork]));
        return glm::distance(point, line_.point_at(along)) - line_.radius_at(along);
    }

    /// Thick wood may have grown over a whole twig, whose bark would be a pit turned inside out.
    [[nodiscard]] bool is_buried(std::uint32_t child) const {
        const std::uint32_t fork = axes_.all[child].fork;
        // The axes of one generation of its descendants are consecutive.
        for (std::uint32_t first = child, end = child + 1; first < end;
             first = axes_.children[first], end = axes_.children[end]) {
            for (std::uint32_t index = first; index < end; ++index)
                if (clearance(skeleton_.segments[axes_.joints_of(axes_.all[index]).back()].end, fork) > 0) return false;
        }
        return true;
    }

    /// Where two cylinders meet.
    [[nodiscard]] Outlet outlet_of(std::uint32_t child) const {
        const Axis& axis = axes_.all[child];
        const double at = line_.distances[axis.fork];
        const double parent_radius = line_.radii[axis.fork];
        Vec3 chord{0};
        for (const std::uint32_t segment : axes_.joints_of(axis).subspan(1)) {
            chord = skeleton_.segments[segment].end - line_.points[axis.fork];
            if (length_squared(chord) > maths::square(2 * parent_radius)) break;
        }
        const Vec3 tangent = line_.tangent_at(at, parent_radius);
        const double cosine = glm::dot(unit_or(chord, tangent), tangent);
        const double sine = std::sqrt(std::max(1 - cosine * cosine, least_fork_sine * least_fork_sine));
        const double radius = radius_at(skeleton_, axes_, axis, 0);
        const double girth = line_.radius_at(at + parent_radius * cosine / sine);
        const double middle = at + girth * cosine / sine;
        const double clear = (girth + radius * std::abs(cosine)) / sine + collar_radii * radius;
        return {.axis = child,
                .from = middle - (1 + collar_radii / 2) * radius / sine,
                .to = middle + (1 + collar_radii / 2) * radius / sine,
                .side = square_to(tangent, chord),
                .radius = radius,
                .start = std::min(clear, latest_start * axis.length)};
    }

    /// The seam that lets the first ring meet the rim with the least twist: the mean of where each vertex would have
    /// it.
    Vec3 seam_facing_rim() {
        const Ring& first = rings_.front();
        Vec3 seam{0};
        for (std::uint32_t step = 0; step < rim_.size(); ++step) {
            const Vec3 out = square_to(first.tangent, mesh_.positions[rim_[step]] - first.centre);
            const Vec2 turn = corner_of(static_cast<std::uint32_t>(rim_.size()), step);
            seam += out * turn.x - glm::cross(first.tangent, out) * turn.y;
        }
        return seam;
    }

    /// Every ring gets its UVs at once, but its vertices only when a triangle needs them: openings leave none unused.
    void lay_texture() {
        const double thickest = std::ranges::max(rings_, {}, &Ring::radius).radius;
        repeats_ = std::max(1.0, std::round(2 * maths::pi * thickest / texture_width_m));
        ring_starts_.clear();
        first_uv_ = static_cast<std::uint32_t>(mesh_.uvs.size());
        double v = 0;
        for (std::size_t index = 0; index < rings_.size(); ++index) {
            const Ring& ring = rings_[index];
            const Ring& before = rings_[index > 0 ? index - 1 : 0];
            const double run = ring.sides == 0 || before.sides == 0 ? before.radius : 0;
            v += repeats_ * (ring.distance - before.distance + run) / (maths::pi * (ring.radius + before.radius));
            if (index == 0) v = 0;
            ring_starts_.push_back(static_cast<std::uint32_t>(mesh_.uvs.size()) - first_uv_);
            add_uv_row(ring.sides, v);
        }
        vertices_.assign(mesh_.uvs.size() - first_uv_, no_vertex);
    }

    void add_uv_row(std::uint32_t sides, double v) {
        for (std::uint32_t step = 0; step <= sides; ++step)
            mesh_.uvs.emplace_back(repeats_ * (sides > 0 ? double(step) / sides : 0.5), v);
    }

    struct Corner {
        std::uint32_t vertex;
        std::uint32_t uv;
    };

    Corner corner_at(std::uint32_t ring, std::uint32_t step) {
        const std::uint32_t corner = step < rings_[ring].sides ? step : 0;
        std::uint32_t& vertex = vertices_[ring_starts_[ring] + corner];
        if (vertex == no_vertex) vertex = add_vertex(ring, corner);
        return {vertex, first_uv_ + ring_starts_[ring] + step};
    }

    void add_triangle(const Corner& a, const Corner& b, const Corner& c) {
        mesh_.triangles.push_back({a.vertex, b.vertex, c.vertex});
        mesh_.uv_triangles.push_back({a.uv, b.uv, c.uv});
    }

    std::uint32_t add_vertex(std::uint32_t index, std::uint32_t corner) {
        const Ring& ring = rings_[index];
        if (ring.sides == 0) {
            mesh_.positions.push_back(ring.centre);
            mesh_.normals.push_back(index == 0 ? -ring.tangent : ring.tangent);
        } else {
            const Vec2 turn = corner_of(ring.sides, corner);
            const Vec3 out = ring.seam * turn.x + glm::cross(ring.tangent, ring.seam) * turn.y;
            const Ring& before = rings_[index > 0 ? index - 1 : 0];
            const Ring& after = rings_[index + 1];
            const double taper = (before.radius - after.radius) / (after.distance - before.distance);
            const Vec2 swell = is_stem_ ? buttress_at(ring, out) : Vec2{1, 0};
            mesh_.positions.push_back(ring.centre + out * (ring.radius * swell.x));
            mesh_.normals.push_back(
                glm::normalize(out + ring.tangent * taper - glm::cross(ring.tangent, out) * swell.y));
        }
        return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
    }

    /// The factor on the trunk's radius in the direction `out`, and its relative change for each radian round.
    [[nodiscard]] Vec2 buttress_at(const Ring& ring, const Vec3& out) const {
        constexpr int sharpness = 16;
        constexpr double mean_ridge = 0.1; // of a cosine to that power, over the whole turn
        const double height = ring.centre.z / (buttress_radii * skeleton_.segments[0].radius);
        const double depth = buttress_depth / maths::square(1 + height * height);
        Vec2 swell{1, 0};
        for (const Vec2& root : skeleton_.buttresses) {
            const double share = std::min(glm::length(root), 1.0 / 4);
            const Vec2 heading = unit_or(root, Vec2{0});
            const double cosine = glm::dot(Vec2(out), heading);
            const double ridge = cosine > 0 ? maths::pow(cosine, sharpness - 1) : 0;
            swell += depth * share * Vec2{ridge * cosine - mean_ridge, sharpness * ridge * cross(Vec2(out), heading)};
        }
        return {swell.x, swell.y / swell.x};
    }

    Vec2 corner_of(std::uint32_t sides, std::uint32_t corner) {
        if (sides >= circles_.size()) circles_.resize(sides + 1);
        std::vector<Vec2>& circle = circles_[sides];
        while (circle.size() < sides) {
            const auto [sin, cos] = maths::sin_cos_deg(360.0 * static_cast<double>(circle.size()) / sides);
            circle.emplace_back(cos, sin);
        }
        return circle[corner];
    }

    void add_band(std::uint32_t band) {
        const bool may_open = rings_[band].sides == rings_[band + 1].sides;
        stitch_rings(rings_[band].sides, rings_[band + 1].sides, [&](RingPoint a, RingPoint b, RingPoint c) {
            // Between equal rings, both triangles of a cell have its column as the step of their last corner.
            if (may_open && openings_.is_open(band, c.step)) return;
            const Corner first = corner_at(band + a.ring, a.step);
            const Corner second = corner_at(band + b.ring, b.step);
            add_triangle(first, second, corner_at(band + c.ring, c.step));
        });
    }

    /// Joins the rim of the opening in the parent to the first ring.
    void add_collar(const Socket& socket) {
        const Ring& first = rings_.front();
        const auto rim_size = static_cast<std::uint32_t>(rim_.size());
        double width = 0;
        for (const std::uint32_t vertex : rim_)
            width += glm::distance(mesh_.positions[vertex], first.centre) / rim_size;
        const auto rim_uvs = static_cast<std::uint32_t>(mesh_.uvs.size());
        add_uv_row(rim_size, -repeats_ * width / (maths::pi * (first.radius + width)));
        const auto corner = [&](RingPoint point) {
            return point.ring == 1 ? corner_at(0, point.step)
                                   : Corner{rim_[point.step % rim_size], rim_uvs + point.step};
        };
        stitch_rings(rim_size, first.sides, [&](RingPoint a, RingPoint b, RingPoint c) {
            const Corner one = corner(a);
            const Corner two = corner(b);
            add_triangle(one, two, corner(c));
        });
        // Round a twig on thick wood the collar is nearly flat, and should be lit as that wood is.
        const double flatness = std::clamp(1 - 2 * first.radius / width, 0.0, 1.0);
        for (std::uint32_t step = 0; step < first.sides; ++step) {
            Vec3& normal = mesh_.normals[corner_at(0, step).vertex];
            normal = unit_or(glm::mix(normal, socket.outward, flatness * flatness), normal);
        }
    }

    /// The rim runs counter-clockwise as seen from outside.
    void add_socket(const Outlet& outlet, const Opening& opening) {
        const std::uint32_t sides = rings_[opening.first_band].sides;
        const auto add = [&](std::uint32_t band, std::uint32_t column) {
            waiting_rims_.push_back(
                corner_at(opening.first_band + band, (opening.first_column + column) % sides).vertex);
        };
        for (std::uint32_t column = 0; column < opening.columns; ++column) add(0, column);
        for (std::uint32_t band = 0; band < opening.bands; ++band) add(band, opening.columns);
        for (std::uint32_t column = opening.columns; column > 0; --column) add(opening.bands, column);
        for (std::uint32_t band = opening.bands; band > 0; --band) add(band, 0);
        waiting_.push_back({outlet.axis, outlet.start, outlet.side, 2 * std::size_t{opening.columns + opening.bands}});
    }

    const Skeleton& skeleton_;
    const Axes& axes_;
    const Detail& detail_;
    Mesh mesh_{.parts = {part_named("bark")}};
    std::vector<Socket> waiting_;
    std::vector<std::uint32_t> waiting_rims_;
    std::vector<std::vector<Vec2>> circles_; ///< The corners of a unit ring, by its number of sides.

    // Of the axis under way.
    bool is_stem_ = false;
    Centerline line_;
    std::vector<std::uint32_t> rim_;
    std::vector<Outlet> outlets_;
    std::vector<Ring> rings_;
    Openings openings_;
    double repeats_ = 1;
    std::uint32_t first_uv_ = 0;
    std::vector<std::uint32_t> ring_starts_; ///< In `vertices_`, and in the UVs from `first_uv_` on.
    std::vector<std::uint32_t> vertices_;
};

} // namespace

Mesh build_bark(const Skeleton& skeleton, const Axes& axes, const Detail& detail) {
    return BarkBuilder(skeleton, axes, detail).build();
}

} // namespace diorama::plant
