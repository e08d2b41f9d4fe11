#include "plant/mesh/bark_plan.hpp"

#include "base/parallel.hpp"

#include <cmath>

namespace diorama::plant {
namespace {

/// Small enough for a piece and its text to stay in a core's cache.
constexpr std::uint32_t joints_per_piece = 1000;
/// A branch's own bark starts within this share of its length.
constexpr float latest_start = 0.85F;
/// A trunk without roots goes this many radii into the ground, and stands straight for this many above it.
constexpr float foot_radii = 0.5F;
constexpr float straight_radii = 2;
/// No leaves hide the trunk, so it gets this share of the tolerance.
constexpr float trunk_tolerance = 0.4F;
/// An opening is snug up to this width and length, in radii of its branch.
constexpr float snug_width = 4;
constexpr float snug_length = 9;

/// The first ring of a branch must lie wholly in front of its opening, or the collar would cut the cells beside it.
/// On a parent with few sides, an opening may face well away from the branch.
Socket socket_for(const Outlet& outlet, const Opening& opening, std::span<const Ring> rings) {
    constexpr float least_facing = 0.4F;
    constexpr float margin_radii = 0.3F;
    const Ring& ring = rings[outlet.home_band];
    const std::uint32_t middle = (2 * opening.first_column + opening.columns) % (2 * ring.sides);
    const Vec3f outward = out_of_ring(ring, turn_round_ring(ring.sides, middle));
    const glm::vec2 half_width = turn_round_ring(ring.sides, opening.columns) * ring.radius;
    const float facing = std::max(least_facing, glm::dot(square_to(ring.tangent, outlet.side), outward));
    const float tilt = std::sqrt(std::max(0.F, 1 - outlet.sine * facing * outlet.sine * facing));
    const float rim_height = opening.columns == 1 ? half_width.x : ring.radius;
    const float from_axis = (rim_height + outlet.radius * (tilt + margin_radii)) / facing;
    const float length = rings[opening.first_band + opening.bands].distance - rings[opening.first_band].distance;
    return {.opening = opening,
            .start = std::max(outlet.start, outlet.exit + (from_axis - ring.radius) / outlet.sine),
            .is_snug = opening.rim_size() == 4 && ring.sides <= 4 && 2 * half_width.y <= snug_width * outlet.radius &&
                       length <= snug_length * outlet.radius,
            .outward = outward,
            .down_parent = -ring.tangent};
}

class PiecePlanner {
public:
    PiecePlanner(const Skeleton& skeleton, const Axes& axes, const Detail& detail, BarkPlan& plan, std::size_t piece)
        : skeleton_(skeleton), axes_(axes), detail_(detail), sockets_(plan.sockets), piece_(plan.pieces[piece]),
          piece_index_(static_cast<std::uint32_t>(piece)), placer_(static_cast<float>(detail.tolerance)),
          trunk_placer_(trunk_tolerance * static_cast<float>(detail.tolerance)) {}

    void add_axis(std::uint32_t index) {
        const Axis& axis = axes_.all[index];
        const Socket& socket = sockets_[index];
        const bool is_free = axis.parent == Axis::none;
        if (is_free ? !detail_.is_kept[index] : socket.opening.rim_size() == 0) return;
        const bool has_foot = index == 0 && skeleton_.has_ground && axes_.joints[axis.first] == 0;
        line_.trace(skeleton_, axes_, axis,
                    has_foot ? foot_radii * static_cast<float>(skeleton_.segments[0].radius) : 0);
        const float start = std::min(socket.start, latest_start * line_.length());
        find_outlets(outlets_, skeleton_, axes_, index, line_, start, detail_.is_kept);
        (index == 0 && skeleton_.has_ground ? trunk_placer_ : placer_).place(rings_, line_, start, is_free, outlets_);
        if (has_foot) stand_level();
        // The rim starts at a corner of its opening, an eighth of a turn before the side that looks down the parent.
        const Vec3f down = square_to(rings_.front().tangent, socket.down_parent);
        carry_seam(rings_, down - glm::cross(rings_.front().tangent, down));
        cut_openings(openings_, rings_, outlets_);

        const std::uint32_t skipped = socket.is_snug && rings_.front().open_cells == 0 ? 1 : 0;
        for (std::size_t outlet = 0; outlet < outlets_.size(); ++outlet) {
            Socket& child = sockets_[outlets_[outlet].axis] = socket_for(outlets_[outlet], openings_[outlet], rings_);
            child.piece = piece_index_;
            child.opening.first_band += static_cast<std::uint32_t>(piece_.rings.size()) - skipped;
        }
        store(index, std::span(rings_).subspan(skipped));
    }

private:
    /// However the trunk leans, its lowest rings are level.
    void stand_level() {
        const auto straight = straight_radii * static_cast<float>(skeleton_.segments[0].radius);
        for (Ring& ring : rings_) {
            if (ring.distance > 2 * straight) break;
            const float freedom = std::clamp(ring.centre.z / straight, 0.F, 1.F);
            ring.tangent = unit_or(glm::mix(Vec3f(upward), ring.tangent, freedom), ring.tangent);
        }
    }

    void store(std::uint32_t axis, std::span<Ring> rings) {
        MeshCounts& size = piece_.size;
        if (const std::uint32_t rim = sockets_[axis].opening.rim_size(); rim > 0) {
            size.triangles += rim + rings.front().sides;
            size.uvs += rim + 1;
        }
        for (std::size_t index = 0; index < rings.size(); ++index) {
            Ring& ring = rings[index];
            ring.first_vertex = size.vertices;
            size.vertices += ring.vertex_count();
            size.uvs += ring.sides + 1;
            if (index + 1 < rings.size())
                size.triangles += ring.sides + rings[index + 1].sides -
                                  2 * static_cast<std::uint32_t>(std::popcount(ring.open_cells));
        }
        piece_.tubes.push_back(
            {axis, static_cast<std::uint32_t>(piece_.rings.size()), static_cast<std::uint32_t>(rings.size())});
        piece_.rings.insert(piece_.rings.end(), rings.begin(), rings.end());
    }

    const Skeleton& skeleton_;
    const Axes& axes_;
    const Detail& detail_;
    std::vector<Socket>& sockets_;
    BarkPlan::Piece& piece_;
    std::uint32_t piece_index_;

    // Of the axis under way.
    Centerline line_;
    RingPlacer placer_;
    RingPlacer trunk_placer_;
    std::vector<Outlet> outlets_;
    std::vector<Ring> rings_;
    std::vector<Opening> openings_;
};

/// The first axis of each piece, and the end of the last.
std::vector<std::uint32_t> piece_bounds(const Axes& axes, const Detail& detail) {
    std::vector<std::uint32_t> bounds{0};
    std::uint32_t joints = 0;
    for (std::uint32_t index = 0; index < axes.all.size(); ++index) {
        if (detail.is_kept[index]) joints += axes.all[index].count;
        if (joints < joints_per_piece && index + 1 < axes.all.size()) continue;
        bounds.push_back(index + 1);
        joints = 0;
    }
    return bounds;
}

} // namespace

BarkPlan plan_bark(const Skeleton& skeleton, const Axes& axes, const Detail& detail) {
    const std::vector<std::uint32_t> bounds = piece_bounds(axes, detail);
    BarkPlan plan{.pieces = std::vector<BarkPlan::Piece>(bounds.size() - 1),
                  .sockets = std::vector<Socket>(axes.all.size())};
    // The pieces whose parents are all planned can be planned side by side.
    for (std::size_t first = 0, end = 1; first < plan.pieces.size(); first = end++) {
        while (end < plan.pieces.size() && bounds[end + 1] <= axes.children[bounds[first]]) ++end;
        parallel_for(end - first, 1, [&](std::size_t step, std::size_t) {
            const std::size_t piece = first + step;
            plan.pieces[piece].rings.reserve(joints_per_piece * 3 / 2);
            PiecePlanner planner(skeleton, axes, detail, plan, piece);
            for (std::uint32_t axis = bounds[piece]; axis < bounds[piece + 1]; ++axis) planner.add_axis(axis);
        });
    }
    for (BarkPlan::Piece& piece : plan.pieces) {
        piece.start = plan.size;
        plan.size.vertices += piece.size.vertices;
        plan.size.normals = plan.size.vertices;
        plan.size.uvs += piece.size.uvs;
        plan.size.triangles += piece.size.triangles;
    }
    return plan;
}

} // namespace diorama::plant
