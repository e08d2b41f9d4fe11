#include "envsim/search/boundary_index.hpp"

#include "base/maths.hpp"
#include "envsim/search/nearest_faces.hpp"

namespace diorama::envsim {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Testing more candidates than this for each pose is slower than searching again.
constexpr std::size_t most_nearest_candidates = 48;

BoxTree tree_of_solids(const std::vector<Solid>& solids) {
    std::vector<Box3> boxes(solids.size());
    std::ranges::transform(solids, boxes.begin(), &Solid::box);
    return BoxTree(boxes);
}

/// The approach of a leg to a face. Of equals, the earliest is the nearest, and then the first face.
struct LegCandidate {
    double distance_squared = infinity;
    double fraction = 0;
    std::uint32_t face = none;

    auto operator<=>(const LegCandidate&) const = default;
};

} // namespace

struct BoundaryIndex::Candidate {
    double distance = infinity;
    std::uint32_t face = none;

    bool operator==(const Candidate&) const = default;
    bool operator<(const Candidate& other) const {
        return distance < other.distance || (distance == other.distance && face < other.face);
    }
};

BoundaryIndex::BoundaryIndex(const Site& site, double ground_tolerance_m)
    : faces_(site.boundaries.faces), solids_(site.boundaries.solids), tree_(faces_),
      solid_tree_(tree_of_solids(solids_)), bounds_(tree_.bounds()), ground_tolerance_m_(ground_tolerance_m) {
    bounds_.low.z = std::max(bounds_.low.z, site.boundaries.lowest_m);
    ground_m_ = bounds_.empty() ? -infinity : std::min(bounds_.low.z, 0.0);
}

/// A distance changes by no more than the point moves, so a face that is farther from the box's centre than the
/// nearest by more than the box's diameter is nearest to no point in it.
bool BoundaryIndex::gather_nearest(const Box3& box, bool must, std::vector<Candidate>& candidates) const {
    const Vec3 centre = box.centre();
    const double slack = glm::length(box.size()) + search_margin_m;
    const std::size_t most = must ? SIZE_MAX : most_nearest_candidates;
    // The nearest face of the search before is most likely near again, and keeps this search short from the start.
    double reach =
        candidates.empty() ? infinity : std::sqrt(faces_[candidates.front().face].distance_squared(centre)) + slack;
    candidates.clear();
    tree_.search_near(centre, reach * reach, [&](std::uint32_t face) {
        const double distance_squared = faces_[face].distance_squared(centre);
        if (distance_squared > reach * reach) return reach * reach;
        const double distance = candidates.emplace_back(Candidate{std::sqrt(distance_squared), face}).distance;
        reach = std::min(reach, distance + slack);
        return candidates.size() <= most ? reach * reach : -1;
    });
    if (candidates.size() > most) return false;
    std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.distance > reach; });
    std::sort(candidates.begin(), candidates.end());
    candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    return true;
}

/// A face may drop out of the running from one pose to the next, so runs are no help here.
BoundaryIndex::Candidate BoundaryIndex::nearest_straight_on(const Vec3& point, std::uint32_t guess) const {
    Candidate best;
    const auto consider = [&](std::uint32_t index) {
        const Face& face = faces_[index];
        if (face.overhang(point) == Vec2(0)) best = std::min(best, {std::abs(face.height_of(point)), index});
        return maths::square(best.distance);
    };
    tree_.search_near(point, guess == none ? infinity : consider(guess), consider);
    return best;
}

void BoundaryIndex::find_nearest(std::span<const Pose> poses, Table& table, Nearest rule) const {
    // Clearing the columns takes a fifth of the time, and is needed only for rows that get no answer.
    const bool answers_all = !faces_.empty() && rule == Nearest::any_point &&
                             std::ranges::all_of(poses, [](const Pose& pose) { return pose.located(); });
    const auto column = [&](Slot slot) { return answers_all ? table.overwrite(slot) : table.fill(slot); };
    for (Slot slot = slot::boundary; slot < slot::boundary_distance; ++slot) column(slot);
    const std::span<double> distances = column(slot::boundary_distance);
    const std::span<double> nearest_faces = column(slot::face);
    if (faces_.empty()) return;

    std::vector<Candidate> candidates;
    Candidate straight_on;
    for_each_run(poses, [&](const Run& run) {
        if (rule == Nearest::any_point) {
            if (!gather_nearest(run.box, run.single(), candidates)) return false;
            NearestFaces nearest(run, &nearest_faces[run.begin], &distances[run.begin]);
            for (const Candidate& candidate : candidates) nearest.offer(faces_[candidate.face], candidate.face);
        } else {
            for (std::size_t row = run.begin; row < run.end; ++row) {
                straight_on = nearest_straight_on(poses[row].position, straight_on.face);
                if (straight_on.face == none) continue;
                nearest_faces[row] = straight_on.face;
                distances[row] = straight_on.distance;
            }
        }
        describe_nearest(run, table);
        if (!solids_.empty()) find_insides(run, poses, table, rule);
        return true;
    });
}

/// Fills in what follows from the nearest face, for each stretch of poses that have the same one.
void BoundaryIndex::describe_nearest(const Run& run, Table& table) const {
    const std::span<const double> nearest_faces = table[slot::face];
    for (std::size_t begin = run.begin, end = begin + 1; begin < run.end; begin = end++) {
        if (std::isnan(nearest_faces[begin])) continue;
        while (end < run.end && nearest_faces[end] == nearest_faces[begin]) ++end;
        const Face& face = faces_[index_in(nearest_faces[begin])];
        std::ranges::fill(table.overwrite(slot::boundary).subspan(begin, end - begin), face.boundary);
        describe_face(face, run.points.from(begin - run.begin), end - begin,
                      table.overwrite_vectors(slot::boundary_x).from(begin),
                      table.overwrite_vectors(slot::normal_x).from(begin));
    }
}

void BoundaryIndex::find_insides(const Run& run, std::span<const Pose> poses, Table& table, Nearest rule) const {
    const auto stop = [](std::uint32_t) { return false; };
    if (solid_tree_.search([&](const Box3& node) { return node.overlaps(run.box); }, stop)) return;
    const std::span<double> distances = table.fill(slot::boundary_distance);
    const VectorColumns normals = table.fill_vectors(slot::normal_x);
    // The answer holds as far round a pose as there is no face.
    Vec3 tested(0);
    double free_m = 0;
    std::uint32_t boundary = none;
    for (std::size_t row = run.begin; row < run.end; ++row) {
        const Vec3& point = poses[row].position;
        if (!(glm::distance(point, tested) < free_m)) {
            boundary = solid_around(tested = point);
            free_m = rule == Nearest::any_point ? distances[row] - search_margin_m : 0;
        }
        if (boundary == none || distances[row] == 0) continue;
        distances[row] = 0;
        table.fill(slot::boundary)[row] = boundary;
        table.fill(slot::face)[row] = missing;
        table.fill_vectors(slot::boundary_x).set(row, point);
        normals.set(row, -normals[row]);
    }
}

/// Counts the faces straight above the point, which needs no floor.
std::uint32_t BoundaryIndex::solid_around(const Vec3& point) const {
    const auto stop = [](std::uint32_t) { return false; };
    if (solid_tree_.search([&](const Box3& node) { return node.contains(point); }, stop)) return none;
    // Models and flights have round numbers, and the line must not run through an edge.
    const Vec3 start = point + Vec3(0.7548776662e-6, 0.5698402910e-6, 0);
    thread_local std::vector<std::uint32_t> above;
    tree_.gather({start, start}, {0, 0, tree_.bounds().high.z - start.z}, SIZE_MAX, above);
    std::erase_if(above, [&](std::uint32_t index) {
        const Face& face = faces_[index];
        if (face.solid == none || face.normal.z == 0 || !solids_[face.solid].box.contains(point)) return true;
        const double rise_m = -face.height_of(start) / face.normal.z;
        return !(rise_m > 0) || face.overhang(start + Vec3(0, 0, rise_m)) != Vec2(0);
    });
    std::ranges::sort(above, {}, [&](std::uint32_t index) { return std::pair(faces_[index].solid, index); });
    for (auto first = above.begin(), last = first; first != above.end(); first = last) {
        const Face& face = faces_[*first];
        int winding = 0;
        for (; last != above.end() && faces_[*last].solid == face.solid; ++last)
            winding += faces_[*last].normal.z > 0 ? 1 : -1;
        if (solids_[face.solid].is_oriented ? winding != 0 : winding % 2 != 0) return face.boundary;
    }
    return none;
}

void BoundaryIndex::find_clearances(const Poses& poses, Table& table) const {
    const std::span<double> clearances = table.fill(slot::clearance);
    const std::span<double> fractions = table.fill(slot::clearance_fraction);
    const std::span<double> names = table.fill(slot::clearance_boundary);
    if (faces_.empty()) return;
    std::vector<Candidate> candidates;
    for_each_run(poses.list, [&](const Run& run) {
        const Box3 swept = run.single() ? run.box : swept_by(run, poses);
        if (!gather_nearest(swept, run.single(), candidates)) return false;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            const Vec3& from = poses.leg_start(row);
            const Vec3& to = poses.list[row].position;
            LegCandidate best;
            double reach_m = infinity;
            const auto consider = [&](std::uint32_t face) {
                const Approach approach = faces_[face].approach(from, to);
                if (approach.distance_squared > best.distance_squared) return;
                best = std::min(best, {approach.distance_squared, approach.fraction, face});
                reach_m = std::sqrt(best.distance_squared) + search_margin_m;
            };
            const double moved =
                std::sqrt(std::max(length_squared(from - swept.centre()), length_squared(to - swept.centre())));
            for (std::size_t i = 0; i < candidates.size() && candidates[i].distance - moved <= reach_m; ++i)
                consider(candidates[i].face);
            if (run.single() && from != to) tree_.search_along(from, to, reach_m, consider);
            const bool is_inside = table[slot::boundary_distance][row] == 0 && best.distance_squared > 0;
            clearances[row] = is_inside ? 0 : std::sqrt(best.distance_squared);
            fractions[row] = is_inside ? 1 : best.fraction;
            names[row] = is_inside ? table[slot::boundary][row] : faces_[best.face].boundary;
        }
        return true;
    });
}

void BoundaryIndex::mark_approaches(const Poses& poses, std::size_t row, double reach_m,
                                    std::vector<LegMark>& marks) const {
    const Vec3& from = poses.leg_start(row);
    const Vec3& to = poses.list[row].position;
    reach_m += search_margin_m;
    tree_.search_along(from, to, reach_m, [&](std::uint32_t face) {
        const auto [distance_squared, fraction] = faces_[face].approach(from, to);
        if (distance_squared <= reach_m * reach_m) mark_ends(row, {fraction, fraction}, marks);
    });
}

void BoundaryIndex::mark_fronts(const Poses& poses, std::size_t row, double reach_m,
                                std::vector<LegMark>& marks) const {
    const Vec3& from = poses.leg_start(row);
    const Vec3& to = poses.list[row].position;
    tree_.search_along(from, to, reach_m + search_margin_m, [&](std::uint32_t index) {
        const Face& face = faces_[index];
        for (const Vec3& side : {face.normal, -face.normal}) mark_ends(row, face.shadow(from, to, side, true), marks);
    });
}

/// Along a line, the distance to a face lies under each of its chords and over each of its tangents.
bool BoundaryIndex::may_be_nearer_than(std::uint32_t face, const Vec3& from, const Vec3& to, double margin_m) const {
    const Vec2 chord = glm::sqrt(Vec2(faces_[face].distance_squared(from), faces_[face].distance_squared(to)));
    const Vec3 middle = (from + to) / 2.0;
    bool is_nearer = false;
    tree_.search_along(from, to, std::max(chord.x, chord.y), [&](std::uint32_t other) {
        const Vec3 gap = middle - faces_[other].nearest_point(middle);
        const double rise_m = glm::dot(unit_or(gap, Vec3(0)), to - middle);
        const Vec2 tangent = glm::length(gap) + Vec2(-rise_m, rise_m);
        is_nearer = is_nearer || (other != face && glm::any(glm::lessThan(tangent + margin_m, chord)));
    });
    return is_nearer;
}

bool BoundaryIndex::has_only_ground_within(const Vec3& point, double reach_m) const {
    const Vec3 raised = point + Vec3(0, 0, ground_tolerance_m_);
    bool is_clear = solid_around(raised) == none;
    tree_.search_near(point, is_clear ? reach_m * reach_m : -1, [&](std::uint32_t index) {
        const Face& face = faces_[index];
        const bool is_under =
            face.box().high.z <= raised.z || (face.is_level() && face.nearest_point(point).z <= raised.z);
        is_clear = is_clear && (is_under || face.distance_squared(point) > reach_m * reach_m);
        return is_clear ? reach_m * reach_m : -1;
    });
    return is_clear;
}

} // namespace diorama::envsim
