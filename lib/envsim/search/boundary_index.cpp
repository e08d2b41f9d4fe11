#include "envsim/search/boundary_index.hpp"

#include "base/maths.hpp"

namespace diorama::envsim {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Added to every bound, so that rounding cannot shut out a boundary that an exact test would take.
constexpr double margin_m = 1e-5;

/// Testing more candidates than this for each pose is slower than searching again.
constexpr std::size_t most_nearest_candidates = 32;

std::vector<Box3> boxes_of(const std::vector<Rectangle>& shapes) {
    std::vector<Box3> boxes;
    boxes.reserve(shapes.size());
    for (const Rectangle& shape : shapes) boxes.push_back(bounds_of(shape.corners()).grown(margin_m));
    return boxes;
}

} // namespace

struct BoundaryIndex::Candidate {
    double distance = infinity;
    std::uint32_t boundary = none;

    bool operator<(const Candidate& other) const {
        return distance < other.distance || (distance == other.distance && boundary < other.boundary);
    }
};

BoundaryIndex::BoundaryIndex(const Site& site)
    : shapes_(site.boundaries.shapes), rule_(site.rules.nearest), tree_(boxes_of(shapes_)) {}

/// A distance changes by no more than the point moves, so a boundary that is farther from the run's centre than the
/// nearest by more than the run's diameter is nearest to none of its poses.
bool BoundaryIndex::gather_nearest(const Run& run, std::vector<Candidate>& candidates) const {
    const Vec3 centre = run.box.centre();
    const double slack = glm::length(run.box.size()) + margin_m;
    const std::size_t most = run.single() ? SIZE_MAX : most_nearest_candidates;
    double reach = infinity;
    candidates.clear();
    tree_.search_near(centre, reach, [&](std::uint32_t boundary) {
        const double distance = std::sqrt(shapes_[boundary].distance_squared(centre));
        if (distance <= reach) candidates.push_back({distance, boundary});
        reach = std::min(reach, distance + slack);
        return candidates.size() <= most ? reach * reach : -1;
    });
    if (candidates.size() > most) return false;
    std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.distance > reach; });
    std::sort(candidates.begin(), candidates.end());
    return true;
}

BoundaryIndex::Candidate BoundaryIndex::nearest_among(std::span<const Candidate> candidates, const Vec3& centre,
                                                      const Vec3& point) const {
    const auto measure = [&](std::uint32_t boundary) {
        return Candidate{std::sqrt(shapes_[boundary].distance_squared(point)), boundary};
    };
    const double moved = glm::distance(centre, point) + margin_m;
    Candidate best = measure(candidates.front().boundary);
    for (const Candidate& candidate : candidates.subspan(1)) {
        if (candidate.distance - moved > best.distance) break;
        best = std::min(best, measure(candidate.boundary));
    }
    return best;
}

/// A boundary may drop out of the running from one pose to the next, so runs are no help here.
BoundaryIndex::Candidate BoundaryIndex::nearest_straight_on(const Vec3& point, std::uint32_t guess) const {
    Candidate best;
    const auto consider = [&](std::uint32_t boundary) {
        const Rectangle& shape = shapes_[boundary];
        if (shape.overhang(point) == Vec2(0)) best = std::min(best, {std::abs(shape.height_of(point)), boundary});
        return maths::square(best.distance);
    };
    tree_.search_near(point, guess == none ? infinity : consider(guess), consider);
    return best;
}

void BoundaryIndex::find_nearest(std::span<const Pose> poses, Table& table) const {
    const std::span<double> names = table.fill(slot::boundary);
    const VectorColumns points = table.fill_vectors(slot::boundary_x);
    const VectorColumns normals = table.fill_vectors(slot::normal_x);
    const std::span<double> distances = table.fill(slot::boundary_distance);
    if (shapes_.empty()) return;

    std::vector<Candidate> candidates;
    Candidate nearest;
    for_each_run(poses, [&](const Run& run) {
        if (rule_ == Nearest::any_point && !gather_nearest(run, candidates)) return false;
        const Vec3 centre = run.box.centre();
        for (std::size_t row = run.begin; row < run.end; ++row) {
            const Vec3& point = poses[row].position;
            nearest = rule_ == Nearest::any_point ? nearest_among(candidates, centre, point)
                                                  : nearest_straight_on(point, nearest.boundary);
            if (nearest.boundary == none) continue;
            const Rectangle& shape = shapes_[nearest.boundary];
            points.set(row, shape.nearest_point(point));
            normals.set(row, shape.height_of(point) >= 0 ? shape.normal : -shape.normal);
            names[row] = nearest.boundary;
            distances[row] = nearest.distance;
        }
        return true;
    });
}

bool BoundaryIndex::gather(const Box3& box, const Vec3& shift, std::size_t most,
                           std::vector<std::uint32_t>& boundaries) const {
    // The slab test. An axis along which nothing moves gets a huge finite rate, which spares it a case of its own.
    constexpr double hardly_m = 1e-200;
    const auto rate_of = [](double step) { return 1 / (std::abs(step) < hardly_m ? hardly_m : step); };
    const Vec3 rate{rate_of(shift.x), rate_of(shift.y), rate_of(shift.z)};
    const auto is_met = [&](const Box3& node) {
        const Vec3 at_low = (node.low - box.high) * rate;
        const Vec3 at_high = (node.high - box.low) * rate;
        const Vec3 enters = glm::min(at_low, at_high);
        const Vec3 leaves = glm::max(at_low, at_high);
        return std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0)) <=
               std::min(std::min(leaves.x, leaves.y), std::min(leaves.z, 1.0));
    };
    boundaries.clear();
    return tree_.search(is_met, [&](std::uint32_t boundary) {
        boundaries.push_back(boundary);
        return boundaries.size() <= most;
    });
}

} // namespace diorama::envsim
