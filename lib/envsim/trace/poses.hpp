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
};

/// A stretch of a trace.
struct Poses {
    static constexpr std::size_t longest_time_text = 128;

    std::vector<Pose> list;
    std::vector<Motion> motion; ///< Of each pose, where something needs it.
    TextBuffer time_texts;      ///< Nanosecond stamps have more digits than a double keeps.
    std::vector<std::string> warnings;

    /// In seconds, as a plain decimal number.
    [[nodiscard]] std::string_view time_text(const Pose& pose) const {
        return {time_texts.view().data() + pose.time_begin, pose.time_end - pose.time_begin};
    }

    /// Gives `pose` the time that is `number` x 10^`power_of_ten` seconds, every digit kept.
    /// False unless `number` is a decimal number of a believable size.
    [[nodiscard]] bool set_time(Pose& pose, std::string_view number, int power_of_ten = 0);

    void clear();
};

/// For messages, as `--at` takes it: `1.5,-2,3`.
[[nodiscard]] std::string point_text(const Vec3& point);

} // namespace diorama::envsim
