#include "envsim/search/shadows.hpp"

namespace diorama::envsim {
namespace {

constexpr std::size_t most_shadow_candidates = 128;

/// A long leg is searched in parts, since the box round all of it would meet half the town.
void gather_for_leg(const FaceTree& tree, const Vec3& from, const Vec3& to, const Beacon& beacon,
                    std::vector<std::uint32_t>& faces) {
    constexpr double part_m = 20;
    constexpr double most_parts = 1000;
    const auto parts = static_cast<int>(std::clamp(std::ceil(glm::distance(from, to) / part_m), 1.0, most_parts));
    std::vector<std::uint32_t> some;
    faces.clear();
    for (int part = 0; part < parts; ++part) {
        const Box3 box = bounds_of(
            std::array{point_on_leg(from, to, 1.0 * part / parts), point_on_leg(from, to, (part + 1.0) / parts)});
        tree.gather(box, beacon.is_direction ? beacon.place * orbit_height_m : beacon.place - box.centre(), SIZE_MAX,
                    some);
        faces.insert(faces.end(), some.begin(), some.end());
    }
    std::ranges::sort(faces);
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
}

} // namespace

void mark_shadows(const BoundaryIndex& boundaries, const Poses& poses, const Beacon& beacon,
                  const std::function<bool(const Box3&)>& matters, std::vector<LegMark>& marks) {
    std::vector<std::uint32_t> faces;
    for_each_run(poses.list, [&](const Run& run) {
        Box3 swept = swept_by(run, poses);
        swept.high = boundaries.resting(swept.high);
        if (!matters(swept)) return true;
        const Vec3 sight = beacon.is_direction ? beacon.place * orbit_height_m : beacon.place - swept.centre();
        if (!run.single() && !boundaries.tree().gather(swept, sight, most_shadow_candidates, faces)) return false;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            const Vec3 from = boundaries.resting(poses.leg_start(row));
            const Vec3 to = boundaries.resting(poses.list[row].position);
            const std::size_t marks_before = marks.size();
            if (from == to) continue;
            if (run.single()) gather_for_leg(boundaries.tree(), from, to, beacon, faces);
            for (const std::uint32_t face : faces)
                mark_ends(row, boundaries.face(face).shadow(from, to, beacon.place, beacon.is_direction), marks);
            const double nearest = glm::dot(beacon.place - from, to - from) / length_squared(to - from);
            if (!beacon.is_direction) mark_ends(row, {nearest, nearest}, marks);
            // The marks of a leg must not depend on the run that it was in.
            if (marks.size() > marks_before && !matters({glm::min(from, to), glm::max(from, to)}))
                marks.resize(marks_before);
        }
        return true;
    });
}

} // namespace diorama::envsim
