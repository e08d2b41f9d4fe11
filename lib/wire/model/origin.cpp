#include "wire/model/origin.hpp"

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

/// Axis by axis.
Vec3 median_of(std::vector<Vec3> points) {
    const auto middle = points.begin() + static_cast<std::ptrdiff_t>(points.size() / 2);
    Vec3 median;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(points, middle, {}, [&](const Vec3& point) { return point[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

} // namespace

Vec3 nearby_origin(const Scene& scene) {
    // Medians, so that a stray vertex at the true origin or far out sways nothing.
    constexpr double far_in_spreads = 32;
    std::vector<Vec3> sample = sample_positions(scene);
    if (sample.empty()) return Vec3(0);
    const Vec3 median = median_of(sample);
    for (Vec3& point : sample) point = Vec3(glm::distance(point, median));
    return glm::length(median) > far_in_spreads * median_of(sample).x ? median : Vec3(0);
}

} // namespace diorama::wire
