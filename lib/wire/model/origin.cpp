#include "wire/model/origin.hpp"

#include "base/statistics.hpp"
#include "geometry/faces.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// Some hundreds of the positions in use, from all over the scene.
std::vector<Vec3> sample_positions(const Scene& scene) {
    std::size_t indices = 0;
    for (const Node& node : scene.nodes)
        indices += node.mesh ? index_count(std::get<Mesh>(scene.meshes[*node.mesh])) : 0;
    const std::size_t stride = indices / 500 + 1;
    std::vector<Vec3> sample;
    std::size_t until_next = 1;
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        const Mesh& mesh = std::get<Mesh>(scene.meshes[*node.mesh]);
        for_each_index(mesh, [&](std::uint32_t index) {
            if (--until_next > 0) return;
            until_next = stride;
            sample.push_back(transformed(node.transform, mesh.positions[index]));
        });
    }
    return sample;
}

template <class Measure>
double median_of(const std::vector<Vec3>& points, const Measure& measure) {
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), measure);
    return median(std::move(values));
}

} // namespace

Vec3 nearby_origin(const Scene& scene) {
    // Medians, so that a stray vertex at the true origin or far out sways nothing.
    constexpr double far_in_spreads = 32;
    const std::vector<Vec3> sample = sample_positions(scene);
    Vec3 middle;
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = median_of(sample, [axis](const Vec3& point) { return point[axis]; });
    const double spread = median_of(sample, [&](const Vec3& point) { return glm::distance(point, middle); });
    return glm::length(middle) > far_in_spreads * spread ? middle : Vec3(0);
}

} // namespace diorama::wire
