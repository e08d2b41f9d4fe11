#pragma once

#include "road/recording/fixes.hpp"

#include <optional>

namespace diorama::road {

/// The part of a recording that is the road.
struct Lap {
    enum class Kind {
        repeated, ///< A circuit, of which the recording covers some part again.
        single,   ///< A circuit that it goes round once.
        one_way,  ///< No circuit: the recording comes back the way that it went.
    };

    Kind kind = Kind::single;
    double begin = 0; ///< Distances along the recording.
    double end = 0;
};

/// How far apart two passes along one road may lie: more in a large recording, less on a small track.
[[nodiscard]] double pass_tolerance(const Fixes& fixes);

/// Nothing for a recording that leads from one place to another. `line` is smoothed.
[[nodiscard]] std::optional<Lap> find_lap(const Fixes& line);

} // namespace diorama::road
