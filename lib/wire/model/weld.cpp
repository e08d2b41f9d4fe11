#include "wire/model/weld.hpp"

#include "geometry/position_numbers.hpp"

namespace diorama::wire {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

/// Merges the positions to which `key_of` gives the same key. The first stands for them all.
template <class KeyOf>
Model merge(Model model, const KeyOf& key_of) {
    PositionNumbers<glm::vec3> numbers(std::min(model.positions.size(), model.face_ends.size()));
    std::vector<glm::vec3> kept;
    std::vector<std::uint32_t> renumbered(model.positions.size(), none);
    model.for_each_index([&](std::uint32_t& index) {
        if (renumbered[index] == none) {
            renumbered[index] = numbers.number_of(key_of(model.positions[index]));
            if (numbers.size() > kept.size()) kept.push_back(model.positions[index]);
        }
        index = renumbered[index];
    });
    model.positions = std::move(kept);
    return model;
}

} // namespace

Model weld(Model model) {
    return merge(std::move(model), [](const glm::vec3& position) { return position; });
}

Model close_seams(Model model) {
    // A millionth of the model: a few steps of single precision, and far below a pixel.
    constexpr double cells_across = 1 << 20;
    Box3 bounds;
    for (const glm::vec3& position : model.positions) bounds.add(Vec3(position));
    const double cell = glm::length(bounds.size()) / cells_across;
    if (!(cell > 0)) return model;
    return merge(std::move(model), [&](const glm::vec3& position) {
        return glm::vec3(glm::round((Vec3(position) - bounds.low) / cell));
    });
}

} // namespace diorama::wire
