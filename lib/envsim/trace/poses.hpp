#pragma once

#include "base/text/text_buffer.hpp"
#include "envsim/table.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::envsim {

struct Pose {
    Vec3 position{}; ///< In the world. Missing only in a row that the log flags as invalid.
    double seconds = 0;
    std::size_t line = 0;     ///< In the trace; 0 in a binary one.
    std::uint64_t number = 0; ///< From 0, in the whole trace.
    std::uint32_t time_begin = 0;
    std::uint32_t time_end = 0;
    bool valid = true;

    [[nodiscard]] bool located() const { return !std::isnan(position.x); }
};

/// How the drone came to a pose from the last located one. The vectors are missing where they cannot be known.
struct Motion {
    Vec3 from{missing};
    Vec3 velocity{missing};
    double step_s = 0;
    double from_seconds = 0;
    std::array<Vec3, 2> gusts{}; ///< The turbulence at both ends, once it is known.
    bool is_leg = false;         ///< Whether both ends are located, and within the range of times that was asked for.
};

/// A stretch of a trace.
struct Poses {
    static constexpr std::size_t longest_time_text = 128;

    std::vector<Pose> list;
    std::vector<Motion> motion; ///< Of each pose, where something needs it.
    TextBuffer time_texts;      ///< Nanosecond stamps have more digits than a double keeps.
    std::vector<std::string> warnings;
    double first_seconds = 0; ///< Of the whole trace.
    /// The first valid pose within the range of times, if it has come by now.
    Pose take_off{.position = Vec3(missing), .number = UINT64_MAX};

    /// Appends a pose of a binary log, at the time `ticks` x 10^`power_of_ten` seconds.
    /// One whose position is not finite has none, and is invalid.
    void add(const Vec3& position, bool valid, std::int64_t ticks, int power_of_ten);

    /// Where the leg to a row starts. A row without a leg starts at its own position.
    [[nodiscard]] const Vec3& leg_start(std::size_t row) const {
        return motion[row].is_leg ? motion[row].from : list[row].position;
    }

    [[nodiscard]] double seconds_on_leg(std::size_t row, double fraction) const {
        const Motion& leg = motion[row];
        return fraction == 1 || !leg.is_leg ? list[row].seconds : leg.from_seconds + leg.step_s * fraction;
    }

    /// In seconds, as a plain decimal number.
    [[nodiscard]] std::string_view time_text(const Pose& pose) const {
        return {time_texts.view().data() + pose.time_begin, pose.time_end - pose.time_begin};
    }

    /// Gives `pose` the time that is `number` x 10^`power_of_ten` seconds, every digit kept.
    /// False unless `number` is a decimal number of a believable size.
    [[nodiscard]] bool set_time(Pose& pose, std::string_view number, int power_of_ten = 0);

    /// The same for a whole number. The power is from -9 to 0.
    void set_ticks(Pose& pose, std::int64_t ticks, int power_of_ten);

    /// The same for a time that was worked out and not read, which gets only the decimals that it needs.
    void set_seconds(Pose& pose, double seconds);
    void set_unix_time(Pose& pose, std::int64_t nanoseconds);

    void clear();
};

/// For messages, as `--at` takes it: `1.5,-2,3`.
[[nodiscard]] std::string point_text(const Vec3& point, int decimals = 6);

} // namespace diorama::envsim
