#pragma once

#include "envsim/gates/condition.hpp"

namespace diorama::envsim {

/// How finely the ends of a stretch are found.
inline constexpr double finest_m = 1e-4;
inline constexpr double finest_s = 1e-4;

/// A place in a flight: at a pose, or on the leg that leads to it.
struct Moment {
    double seconds = 0;
    Vec3 position{};
    double value = missing;
    std::uint32_t object = none; ///< The area, boundary or transmitter that gives the value.
    std::uint64_t pose = 0;
    std::size_t line = 0;
    bool valid = true;
};

/// A part of a flight all along which a condition holds, or cannot be tested.
struct Stretch {
    Moment first;
    Moment worst;
    double last_seconds = 0;
    Box3 box;
    std::uint64_t poses = 0;
    bool may_be_landing = false; ///< It is forgiven if the flight ends near it.

    /// Takes in the stretch that follows it.
    void extend(const Stretch& next, const Test& test) {
        if (test.severity(next.worst.value) > test.severity(worst.value)) worst = next.worst;
        last_seconds = next.last_seconds;
        box.add(next.box);
        poses += next.poses;
    }
};

/// What a gate found in one batch of a trace.
struct Verdicts {
    std::vector<Stretch> stretches;
    bool starts_failing = false;
    bool ends_failing = false;
    std::uint64_t tested = 0;
    Vec3 last_position{missing}; ///< That is valid.
};

} // namespace diorama::envsim
