#include "plant/picture/sunlight.hpp"

#include "geometry/box.hpp"
#include "plant/directions.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// The sunbeams across the crown's longer side: fine enough for a bough to cast its own shadow.
constexpr int beams_across = 56;
/// Leaves are thin, and stand at all angles to the sun.
constexpr double opacity = 0.15;

} // namespace

std::vector<double> sunlight_on(std::span<const Leaf> leaves, const Vec3& sun) {
    if (leaves.empty()) return {};
    const Vec3 right = square_to(sun, {1, 0, 0});
    const Vec3 up = glm::cross(sun, right);
    std::vector<Vec2> places;
    std::vector<std::pair<double, std::size_t>> nearest_first;
    for (const Leaf& leaf : leaves) {
        const Vec3 middle = leaf.middle();
        nearest_first.emplace_back(-glm::dot(middle, sun), places.size());
        places.emplace_back(glm::dot(middle, right), glm::dot(middle, up));
    }
    std::ranges::sort(nearest_first);
    const Box2 bounds = bounds_of(places).grown(glm::length(leaves[0].along));
    const double beam_width = std::max(bounds.size().x, bounds.size().y) / beams_across;

    constexpr std::size_t row = beams_across + 1;
    std::vector<double> beams(row * row, 1);
    std::vector<double> light(leaves.size());
    for (const auto& [depth, index] : nearest_first) {
        const glm::uvec2 cell((places[index] - bounds.low) / beam_width);
        double& beam = beams[cell.x + row * cell.y];
        light[index] = beam;
        beam /= 1 + opacity * leaves[index].area() / (beam_width * beam_width);
    }
    return light;
}

} // namespace diorama::plant
