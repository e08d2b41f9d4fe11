#include "wire/model/weld.hpp"

#include "base/statistics.hpp"
#include "formats/model/read/mesh_building.hpp"
#include "geometry/position_numbers.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

constexpr std::uint32_t unnumbered = UINT32_MAX;

/// Merges the positions to which `key_of` gives the same key. The first stands for them all.
template <class KeyOf>
Model merge(Model model, const KeyOf& key_of) {
    PositionNumbers<glm::vec3> numbers(std::min(model.positions.size(), model.faces.size()));
    std::vector<glm::vec3> kept;
    std::vector<std::uint32_t> renumbered(model.positions.size(), unnumbered);
    model.for_each_index([&](std::uint32_t& index) {
        if (renumbered[index] == unnumbered) {
            renumbered[index] = numbers.number_of(key_of(model.positions[index]));
            if (numbers.size() > kept.size()) kept.push_back(model.positions[index]);
        }
        index = renumbered[index];
    });
    model.positions = std::move(kept);
    return model;
}

/// The median, over a sample of the faces, of the longer of their first two sides. 0 without faces.
double typical_side(const Model& model) {
    std::vector<double> sides;
    for (std::size_t index = 0; index < model.faces.size(); index += model.faces.size() / 500 + 1) {
        const auto corner = [&](std::size_t at) { return Vec3(model.positions[model.faces[index][at]]); };
        sides.push_back(std::max(glm::distance(corner(0), corner(1)), glm::distance(corner(1), corner(2))));
    }
    return median(std::move(sides));
}

} // namespace

Model weld(Model model) {
    return merge(std::move(model), [](const glm::vec3& position) { return position; });
}

Model close_seams(Model model) {
    // A millionth of the model is a few steps of single precision, and far below a pixel. But a stray face may lie
    // very far from the rest.
    const Box3 bounds = bounds_of_positions(model.positions);
    const double cell = std::min(glm::length(bounds.size()) / (1 << 20), typical_side(model) / (1 << 10));
    if (!(cell > 0 && is_usable(bounds.low / cell) && is_usable(bounds.high / cell))) return model;
    return merge(std::move(model),
                 [&](const glm::vec3& position) { return glm::vec3(glm::round(Vec3(position) / cell)); });
}

} // namespace diorama::wire
