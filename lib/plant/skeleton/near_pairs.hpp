#pragma once

#include "geometry/box.hpp"
#include "plant/directions.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace diorama::plant {

/// Two indices, the lower first.
struct IndexPair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

/// The pairs of boxes that overlap and that `is_wanted`, each once and in a repeatable order. It sorts the boxes into a
/// grid, which for boxes of about one size is several times as quick as a BoxTree. It calls from all cores.
[[nodiscard]] std::vector<IndexPair> near_pairs(std::span<const Box<Vec3f>> boxes,
                                                const std::function<bool(IndexPair)>& is_wanted);

} // namespace diorama::plant
