#include "plant/mesh/untangle.hpp"

#include "base/parallel.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/nearest.hpp"
#include "plant/mesh/bark.hpp"
#include "plant/mesh/levels.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::plant {
namespace {

constexpr int most_smoothings = 9;
constexpr int most_plans = 12;
/// The first plan may give up branches with this share of the wood, and each further one twice as much, up to the most.
constexpr double first_spare_load = 0.002;
constexpr double most_spare_load = 0.1;
/// Each plan takes this share off the radius at a crossing, and half as much this many radii away.
constexpr double thinning = 0.1;
constexpr double thinning_radii = 4;

/// Whether an edge of `a` passes through `b`. An edge that ends on `b` only touches it.
bool pierces(const Mesh& mesh, const Triangle& a, const Triangle& b) {
    const Corners face{mesh.positions[b[0]], mesh.positions[b[1]], mesh.positions[b[2]]};
    const auto is_shared = [&](std::uint32_t vertex) { return vertex == b[0] || vertex == b[1] || vertex == b[2]; };
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t from = a[corner];
        const std::uint32_t to = a[(corner + 1) % 3];
        if (!is_shared(from) && !is_shared(to) && passes_through(mesh.positions[from], mesh.positions[to], face))
            return true;
    }
    return false;
}

/// In the single precision of an STL. The vector code of GCC 12 skips a plain conversion to float and back.
Vec3 as_written(Vec3 position) {
    for (int axis = 0; axis < 3; ++axis) {
        const volatile auto single = static_cast<float>(position[axis]);
        position[axis] = single;
    }
    return position;
}

Box<Vec3f> box_of(const Mesh& mesh, const Triangle& triangle) {
    Box<Vec3f> box;
    for (const std::uint32_t vertex : triangle) box.add(mesh.positions[vertex]);
    return box;
}

std::vector<IndexPair> crossings_among(const Mesh& mesh, std::span<const std::uint32_t> faces) {
    std::vector<Box<Vec3f>> boxes;
    boxes.reserve(faces.size());
    for (const std::uint32_t face : faces) boxes.push_back(box_of(mesh, mesh.triangles[face]));
    std::vector<IndexPair> pairs = near_pairs(boxes, [&](IndexPair pair) {
        const Triangle& a = mesh.triangles[faces[pair.first]];
        const Triangle& b = mesh.triangles[faces[pair.second]];
        return pierces(mesh, a, b) || pierces(mesh, b, a);
    });
    for (IndexPair& pair : pairs) pair = {faces[pair.first], faces[pair.second]};
    return pairs;
}

/// The triangles that the `moved` ones could touch, these included.
std::vector<std::uint32_t> faces_near(const Mesh& mesh, std::span<const std::uint32_t> moved) {
    const auto wide_box = [&](std::size_t face) {
        const Box<Vec3f> box = box_of(mesh, mesh.triangles[face]);
        return Box3{box.low, box.high};
    };
    std::vector<Box3> boxes;
    for (const std::uint32_t face : moved) boxes.push_back(wide_box(face));
    const BoxTree tree(boxes);
    std::vector<std::uint32_t> near;
    // Neighbours in the list lie near one another, so most runs of them are passed over at once.
    constexpr std::size_t run = 16;
    const auto is_near = [&](const Box3& box) {
        return !tree.search([&](const Box3& other) { return other.overlaps(box); },
                            [](std::uint32_t) { return false; });
    };
    for (std::size_t first = 0; first < mesh.triangles.size(); first += run) {
        const std::size_t end = std::min(first + run, mesh.triangles.size());
        Box3 all;
        for (std::size_t face = first; face < end; ++face) all.add(wide_box(face));
        if (!is_near(all)) continue;
        for (std::size_t face = first; face < end; ++face)
            if (is_near(wide_box(face))) near.push_back(static_cast<std::uint32_t>(face));
    }
    return near;
}

/// Moves the corners of the crossing triangles halfway to the mean of their neighbours, the near ones counting most.
/// That opens a fold and fills a crotch. Returns the triangles that it changed.
std::vector<std::uint32_t> smooth_round(Mesh& mesh, std::span<const IndexPair> crossings) {
    std::vector<bool> is_moved(mesh.positions.size());
    for (const auto [first, second] : crossings)
        for (const std::uint32_t face : {first, second})
            for (const std::uint32_t vertex : mesh.triangles[face]) is_moved[vertex] = true;
    std::map<std::uint32_t, std::pair<Vec3, double>> pulls;
    std::vector<std::uint32_t> changed;
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        const Triangle& triangle = mesh.triangles[face];
        if (!is_moved[triangle[0]] && !is_moved[triangle[1]] && !is_moved[triangle[2]]) continue;
        changed.push_back(face);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 edge = mesh.positions[triangle[(corner + 1) % 3]] - mesh.positions[triangle[corner]];
            if (!is_moved[triangle[corner]] || edge == Vec3(0)) continue;
            auto& [pull, weight] = pulls.try_emplace(triangle[corner], Vec3(0), 0).first->second;
            pull += glm::normalize(edge);
            weight += 1 / glm::length(edge);
        }
    }
    for (const auto& [vertex, sum] : pulls)
        mesh.positions[vertex] = as_written(mesh.positions[vertex] + sum.first / (2 * sum.second));
    return changed;
}

/// The axis that a triangle belongs to, and the segment of it.
std::pair<std::uint32_t, std::uint32_t> wood_under(const BarkPlan& plan, const Triangle& triangle) {
    // A collar belongs to its branch, whose vertices come after its parent's.
    const BarkPlan::Piece& piece = plan.piece_of(std::ranges::max(triangle));
    const Ring& ring = piece.ring_of(std::ranges::max(triangle));
    const auto index = static_cast<std::uint32_t>(&ring - piece.rings.data());
    return {(std::ranges::upper_bound(piece.tubes, index, {}, &Tube::first_ring) - 1)->axis, ring.segment};
}

/// For each axis, its share of all the wood's length, with what it carries.
std::vector<double> loads_of(const Axes& axes) {
    std::vector<double> loads(axes.all.size());
    for (std::size_t index = loads.size(); index-- > 0;) {
        loads[index] += axes.all[index].length;
        if (axes.all[index].parent != Axis::none) loads[axes.all[index].parent] += loads[index];
    }
    const double whole = loads[0];
    for (double& load : loads) load /= whole;
    return loads;
}

/// Of two branches that cross, the smaller is left out if its load is below `spare_load`. Otherwise both get a little
/// thinner there.
void make_way(Skeleton& skeleton, const Axes& axes, Detail& detail, const BarkPlan& plan, const Mesh& mesh,
              std::span<const IndexPair> crossings, double spare_load) {
    const std::vector<double> loads = loads_of(axes);
    std::map<std::uint32_t, double> factors;
    for (const auto [first, second] : crossings) {
        const std::array wood{wood_under(plan, mesh.triangles[first]), wood_under(plan, mesh.triangles[second])};
        const std::uint32_t smaller = loads[wood[0].first] < loads[wood[1].first] ? wood[0].first : wood[1].first;
        if (loads[smaller] < spare_load) {
            detail.is_kept[smaller] = false;
            continue;
        }
        for (const auto& [axis, segment] : wood) {
            const Segment& place = skeleton.segments[segment];
            const double loss = axis == smaller ? thinning : thinning / 3;
            for (const std::uint32_t joint : axes.joints_of(axes.all[axis]).subspan(1)) {
                const double away =
                    glm::distance(skeleton.segments[joint].end, place.end) / (thinning_radii * place.radius);
                double& factor = factors.try_emplace(joint, 1).first->second;
                factor = std::min(factor, 1 - loss / (1 + away * away * away * away));
            }
        }
    }
    for (const auto& [joint, factor] : factors) skeleton.segments[joint].radius *= factor;
}

/// Thinner wood can take a few more triangles, for which the detail must then give way.
BarkPlan plan_within(const Skeleton& skeleton, const Axes& axes, Detail& detail, std::size_t budget) {
    constexpr double coarser = 1.1;
    for (int step = 0;; ++step, detail.tolerance *= coarser) {
        if (step == most_plans) detail = detail_within(skeleton, axes, budget);
        if (BarkPlan plan = plan_bark(skeleton, axes, detail); plan.size.triangles <= budget) return plan;
    }
}

} // namespace

std::vector<IndexPair> crossing_triangles(const Mesh& mesh) {
    std::vector<std::uint32_t> all(mesh.triangles.size());
    std::iota(all.begin(), all.end(), 0);
    return crossings_among(mesh, all);
}

Mesh whole_bark(const Skeleton& skeleton, const BarkPlan& plan) {
    Mesh mesh{.positions = std::vector<Vec3>(plan.size.vertices),
              .triangles = std::vector<Triangle>(plan.size.triangles)};
    parallel_for(plan.pieces.size(), 1, [&](std::size_t index, std::size_t) {
        const Mesh piece = bark_piece(skeleton, plan, index);
        std::ranges::copy(piece.positions, mesh.positions.data() + plan.pieces[index].start.vertices);
        std::ranges::copy(piece.triangles, mesh.triangles.data() + plan.pieces[index].start.triangles);
    });
    return mesh;
}

std::pair<Mesh, std::size_t> untangled_bark(const Skeleton& skeleton, const Axes& axes, Detail detail,
                                            std::size_t budget) {
    Skeleton wood{.segments = skeleton.segments, .buttresses = skeleton.buttresses};
    for (int attempt = 1;; ++attempt) {
        const BarkPlan plan = plan_within(wood, axes, detail, budget);
        Mesh mesh = whole_bark(wood, plan);
        // What is checked is what the file will hold.
        for (Vec3& position : mesh.positions) position = as_written(position);
        std::vector<IndexPair> crossings = crossing_triangles(mesh);
        for (int round = 0; round < most_smoothings && !crossings.empty(); ++round)
            crossings = crossings_among(mesh, faces_near(mesh, smooth_round(mesh, crossings)));
        if (crossings.empty() || attempt == most_plans) return {std::move(mesh), crossings.size()};
        make_way(wood, axes, detail, plan, mesh, crossings,
                 std::min(std::ldexp(first_spare_load, attempt - 1), most_spare_load));
    }
}

} // namespace diorama::plant
