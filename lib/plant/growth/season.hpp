#pragma once

#include "plant/growth/surroundings.hpp"

namespace diorama::plant {

/// What the stages of one year's growth respond to.
struct Season {
    const Species& species;
    Surroundings& surroundings;
    int year = 0;
    double height = 0;
    double sway_phase = 0;
    double pace = 1;       ///< Scales the longest shoot of the year: more in rich soil, less with age.
    double scorch = 0;     ///< From 0 to 1.
    double crowding = 0;   ///< From 0 in the open to 1 where the middle of the crown is in deep shade.
    Vec3f bright_side{0};  ///< Of the sky at the middle of the crown.
    double open_share = 1; ///< Of the plant's years so far, those that it spent in the open.

    /// How firmly a leader of this age still rules the crown: 1 in youth, falling towards 0. In shade it stays young,
    /// and so carries the crown up to the light.
    [[nodiscard]] double dominance(int age) const {
        const double spent = age * open_share / species.trunk.dominance_years;
        return 1 / (1 + spent * spent * spent * spent);
    }
    [[nodiscard]] double dominance() const { return dominance(year); }
};

} // namespace diorama::plant
