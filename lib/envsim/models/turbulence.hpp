#pragma once

// Dryden turbulence for low altitudes, after MIL-F-8785C. The gusts are a frozen field that the drone samples as it
// moves through the air, stepped exactly, so their statistics hold at any sampling rate.

#include "base/random.hpp"
#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

/// The value is the wind at 20 ft, in knots, by which the standard sets the strength.
enum class Turbulence { light = 15, moderate = 30, severe = 45 };

struct DrydenScales {
    double horizontal_length_m;
    double vertical_length_m;
    double horizontal_deviation_m_s;
    double vertical_deviation_m_s;
};

[[nodiscard]] DrydenScales dryden_scales(Turbulence turbulence, double height_m);

/// One component's change over one step: its state becomes `decay` x (first, second + `lengths` x first) + `noise`.
struct GustStep {
    double lengths = 0; ///< The way flown through the air, in scale lengths.
    double decay = 0;
    Vec2 noise{};
};

/// The steps along the wind, across it and upward, and the deviations at which they count.
struct GustSteps {
    std::array<GustStep, 3> components;
    Vec3 deviation_m_s{};
};

/// The costly part, which needs no earlier batch. The poses need their motion, and the table its wind.
[[nodiscard]] std::vector<GustSteps> plan_gusts(Turbulence turbulence, const Random& random, const Poses& poses,
                                                const Table& table);

/// The state of the gusts. It takes the batches of a trace in order.
class TurbulentAir {
public:
    explicit TurbulentAir(Random random);

    /// Fills in `gust_x`, `gust_y` and `gust_z`, and adds them to the wind. Notes them in the poses' motion.
    void add_to_wind(std::span<const GustSteps> steps, Poses& poses, Table& table);

private:
    std::array<Vec2, 3> states_{};
    Vec3 last_gust_{};
};

} // namespace diorama::envsim
