#pragma once

#include "road/overlaps/overlap.hpp"
#include "road/spine/section.hpp"

namespace diorama::road {

/// In widths: two stretches that differ in height by less than this where they meet are on one level.
inline constexpr double level_tolerance = 0.1;

/// Two stretches that come too close for one to pass over the other.
struct Meeting {
    enum class Kind {
        level_crossing, ///< They become one surface, with the barriers opened.
        side_by_side,   ///< Likewise.
        clash,          ///< They pass through each other, or leave no headroom.
        pile, ///< There are too many overlaps to join, as among the laps of a race, and all are left as they are.
    };

    Kind kind = Kind::clash;
    RoadCrossing place;
};

/// Finds the meetings of a road that will get `section`. Where they can be joined, it gives `line` more stations, marks
/// them as `is_at_junction`, and levels them. `clearance` is that of the overpasses, or 0.
[[nodiscard]] std::vector<Meeting> prepare_junctions(Centerline& line, const Section& section, double clearance);

} // namespace diorama::road
