#pragma once

#include "geometry/vector.hpp"

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace diorama {

/// Numbers distinct positions, in single or double precision, as they come. -0 equals 0; none may be NaN.
/// A hash table with open addressing, at most half full.
template <class Position>
class PositionNumbers {
public:
    /// With room for `expected` positions; it grows beyond that.
    explicit PositionNumbers(std::size_t expected = 0) : slots_(std::bit_ceil(2 * expected + 16), none) {}

    std::uint32_t number_of(Position position) {
        position += Position(0); // turns -0 into 0
        std::uint32_t& slot = slot_for(position);
        if (slot != none) return slot;
        const auto number = slot = static_cast<std::uint32_t>(positions_.size());
        positions_.push_back(position);
        if (2 * positions_.size() > slots_.size()) grow();
        return number;
    }

    [[nodiscard]] std::size_t size() const { return positions_.size(); }

    /// By their numbers. Nothing may follow.
    [[nodiscard]] std::vector<Position> take() { return std::move(positions_); }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    using Bits = std::conditional_t<sizeof(typename Position::value_type) == 4, std::uint32_t, std::uint64_t>;

    std::uint32_t& slot_for(const Position& position) {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis)
            hash = (std::rotl(hash, 32) ^ std::rotl(std::bit_cast<Bits>(position[axis]), 32)) * golden_ratio;
        for (std::size_t at = hash >> (64 - std::countr_zero(slots_.size()));; at = (at + 1) & (slots_.size() - 1))
            if (slots_[at] == none || positions_[slots_[at]] == position) return slots_[at];
    }

    void grow() {
        slots_.assign(4 * slots_.size(), none);
        for (std::uint32_t number = 0; number < positions_.size(); ++number) slot_for(positions_[number]) = number;
    }

    std::vector<std::uint32_t> slots_;
    std::vector<Position> positions_;
};

} // namespace diorama
