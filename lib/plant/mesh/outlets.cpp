#include "plant/mesh/outlets.hpp"

#include <cmath>
#include <optional>
#include <tuple>

namespace diorama::plant {
namespace {

/// A branch that leaves at a smaller angle is treated as leaving at this one, or its opening would be a long slit.
constexpr float least_fork_sine = 0.18F;
/// A branch's own bark starts this many of its radii clear of its parent, and its opening is half as much longer.
constexpr float collar_radii = 0.5F;
/// A twig with less than this share of its parent's radius has no bark unless it stands this many radii clear.
constexpr float stub_share = 0.3F;
constexpr float stub_radii = 6;
/// Each look along a branch for its way out goes this much further than the last.
constexpr float stride = 1.4F;
/// The first rings of two branches lie this many times the sum of their radii apart.
constexpr float sibling_room = 1.2F;
constexpr std::size_t siblings_compared = 8;
constexpr int most_sibling_steps = 8;

class OutletFinder {
public:
    OutletFinder(const Skeleton& skeleton, const Axes& axes, const Centerline& line, std::uint32_t parent)
        : skeleton_(skeleton), axes_(axes), line_(line), foot_joints_(line.joints().size() - axes.all[parent].count) {}

    /// Follows the branch out of its parent, since either may bend on the way.
    [[nodiscard]] std::optional<Outlet> outlet_of(std::uint32_t child) const {
        const Axis& axis = axes_.all[child];
        const Centerline::Joint& fork = line_.joints()[fork_of(child)];
        const auto radius = static_cast<float>(radius_at_joint(skeleton_, axes_, axis, 0));
        const auto length = static_cast<float>(axis.length);
        float inside_at = 0;
        Centerline::Offset inside{fork.distance, Vec3f(0), -fork.radius};
        float outside_at = std::min(length, stride * (fork.radius + 2 * radius));
        Centerline::Offset outside = line_.offset_of(point_on(child, outside_at), fork_of(child));
        while (outside.clearance < (1 + collar_radii) * radius && outside_at < length) {
            if (outside.clearance < 0) std::tie(inside, inside_at) = std::pair(outside, outside_at);
            outside_at = std::min(length, stride * outside_at);
            outside = line_.offset_of(point_on(child, outside_at), fork_of(child));
        }
        const bool is_stub = radius < stub_share * fork.radius && outside.clearance < stub_radii * radius &&
                             outside_at == length && axes_.children[child] == axes_.children[child + 1];
        if (is_stub || (outside.clearance <= 0 && is_buried(child))) return std::nullopt;

        const float rise = std::max(outside.clearance, radius / 8) - inside.clearance;
        const float share = -inside.clearance / rise;
        const float sine =
            outside_at > inside_at ? std::clamp(rise / (outside_at - inside_at), least_fork_sine, 1.F) : 1;
        const float exit = glm::mix(inside_at, outside_at, share);
        return Outlet{.axis = child,
                      .radius = radius,
                      .middle = glm::mix(inside.distance, outside.distance, share),
                      .half_length = (1 + collar_radii / 2) * radius / sine,
                      .side = glm::mix(inside.out, outside.out, share),
                      .sine = sine,
                      .exit = exit,
                      .start = exit + radius * (std::sqrt(1 - sine * sine) + collar_radii) / sine};
    }

    /// Branches that leave side by side keep their collars until they have parted.
    void part_siblings(Outlet& a, Outlet& b) const {
        const float room = sibling_room * (a.radius + b.radius);
        if (b.middle - a.middle > a.half_length + b.half_length + room) return;
        for (int step = 0; step < most_sibling_steps; ++step) {
            if (glm::distance(point_on(a.axis, a.start), point_on(b.axis, b.start)) >= room) return;
            a.start += room / 4;
            b.start += room / 4;
        }
    }

private:
    [[nodiscard]] std::size_t fork_of(std::uint32_t child) const { return axes_.all[child].fork + foot_joints_; }

    [[nodiscard]] Vec3f point_on(std::uint32_t axis, double distance) const {
        const std::span<const std::uint32_t> joints = axes_.joints_of(axes_.all[axis]);
        Vec3 from = skeleton_.segments[joints[0]].end;
        for (const std::uint32_t joint : joints.subspan(1)) {
            const Vec3& to = skeleton_.segments[joint].end;
            const double length = glm::distance(from, to);
            if (distance < length) return glm::mix(from, to, distance / length);
            distance -= length;
            from = to;
        }
        return from;
    }

    /// The bark of a buried twig would be a pit turned inside out.
    [[nodiscard]] bool is_buried(std::uint32_t child) const {
        // The axes of one generation of its descendants are consecutive.
        for (std::uint32_t first = child, end = child + 1; first < end;
             first = axes_.children[first], end = axes_.children[end]) {
            for (std::uint32_t index = first; index < end; ++index) {
                const Vec3& tip = skeleton_.segments[axes_.joints_of(axes_.all[index]).back()].end;
                if (line_.offset_of(tip, fork_of(child)).clearance > 0) return false;
            }
        }
        return true;
    }

    const Skeleton& skeleton_;
    const Axes& axes_;
    const Centerline& line_;
    std::size_t foot_joints_;
};

/// A branch that forks inside its parent's collar comes out where the parent's own bark starts.
Outlet moved_past(Outlet outlet, float start, float length) {
    const float shift = std::max(0.F, std::min(start + outlet.half_length, (start + length) / 2) - outlet.middle);
    outlet.middle += shift;
    outlet.start += shift;
    return outlet;
}

} // namespace

void find_outlets(std::vector<Outlet>& outlets, const Skeleton& skeleton, const Axes& axes, std::uint32_t parent,
                  const Centerline& line, float start, const std::vector<bool>& is_kept) {
    outlets.clear();
    const OutletFinder finder(skeleton, axes, line, parent);
    for (std::uint32_t child = axes.children[parent]; child < axes.children[parent + 1]; ++child)
        if (const std::optional<Outlet> outlet = is_kept[child] ? finder.outlet_of(child) : std::nullopt)
            outlets.push_back(moved_past(*outlet, start, line.length()));
    std::ranges::sort(outlets, {}, [](const Outlet& outlet) { return std::pair(outlet.middle, outlet.axis); });
    for (std::size_t later = 1; later < outlets.size(); ++later)
        for (std::size_t earlier = later - std::min(later, siblings_compared); earlier < later; ++earlier)
            finder.part_siblings(outlets[earlier], outlets[later]);
}

} // namespace diorama::plant
