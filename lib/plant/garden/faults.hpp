#pragma once

#include "plant/skeleton/skeleton.hpp"

#include <array>
#include <string_view>

namespace diorama::plant {

/// The branches that a bonsai grower removes: yago, mikibuki, karami-eda, gyaku-eda, futokoro-eda and tachi-eda.
enum class FaultKind { sucker, trunk_sprout, crossing, reverse, inner, upright };

inline constexpr std::array<std::string_view, 6> fault_names{"sucker",  "trunk-sprout", "crossing",
                                                             "reverse", "inner",        "upright"};

[[nodiscard]] std::vector<FaultKind> all_fault_kinds();

struct Fault {
    FaultKind kind;
    std::uint32_t segment; ///< The index of the branch's first segment.
    double length;
};

/// The faulty branches, in the order of their segments. A branch has one fault at most, and none is listed that grows
/// from a listed one. A main limb is never a fault, and a small twig only on the trunk.
[[nodiscard]] std::vector<Fault> find_faults(const Skeleton& skeleton);

} // namespace diorama::plant
