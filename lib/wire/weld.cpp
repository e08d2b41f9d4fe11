#include "wire/weld.hpp"

#include "geometry/box.hpp"

#include <bit>

namespace diorama::wire {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

/// Numbers distinct positions as they come: a hash table with open addressing, at most half full.
class PositionNumbers {
public:
    std::uint32_t number_of(glm::vec3 position) {
        position += 0.0F; // turns -0 into 0
        std::uint32_t& slot = slot_for(position);
        if (slot != none) return slot;
        const auto number = slot = static_cast<std::uint32_t>(positions_.size());
        positions_.push_back(position);
        if (2 * positions_.size() > slots_.size()) grow();
        return number;
    }

    [[nodiscard]] std::size_t size() const { return positions_.size(); }

private:
    std::uint32_t& slot_for(const glm::vec3& position) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis)
            hash = (std::rotl(hash, 32) ^ std::bit_cast<std::uint32_t>(position[axis])) * golden_ratio;
        for (std::size_t at = hash >> (64 - std::countr_zero(slots_.size()));; at = (at + 1) & (slots_.size() - 1))
            if (slots_[at] == none || positions_[slots_[at]] == position) return slots_[at];
    }

    void grow() {
        slots_.assign(4 * slots_.size(), none);
        for (std::uint32_t number = 0; number < positions_.size(); ++number) slot_for(positions_[number]) = number;
    }

    std::vector<std::uint32_t> slots_ = std::vector(256, none);
    std::vector<glm::vec3> positions_;
};

/// Merges the positions to which `key_of` gives the same key. The first stands for them all.
template <class KeyOf>
Model merge(Model model, const KeyOf& key_of) {
    PositionNumbers numbers;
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
