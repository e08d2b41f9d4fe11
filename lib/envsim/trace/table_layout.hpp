#pragma once

// What is known of each kind of trace: how to recognise it, and its columns, time unit and frame.

#include "formats/table/csv_reader.hpp"
#include "geometry/vector.hpp"

#include <array>
#include <optional>
#include <span>

namespace diorama::envsim {

enum class TraceFormat { csv, jsonl, hakoniwa, px4, airsim, tum, euroc, kitti, rostopic, twist };

/// The words that `--trace-format` takes, in the order of the enumeration.
inline constexpr std::array<std::string_view, 10> trace_format_names{"csv", "jsonl", "hakoniwa", "px4",      "airsim",
                                                                     "tum", "euroc", "kitti",    "rostopic", "twist"};

/// What a trace's x, y and z point to.
enum class Frame {
    ros,    ///< North, west, up: the world's own.
    enu,    ///< East, north, up.
    ned,    ///< North, east, down.
    camera, ///< Right, down, forward.
};

inline constexpr std::array<std::string_view, 4> frame_names{"ros", "enu", "ned", "camera"};

[[nodiscard]] inline std::string_view name_of(TraceFormat format) {
    return trace_format_names.at(static_cast<std::size_t>(format));
}
[[nodiscard]] inline std::string_view name_of(Frame frame) {
    return frame_names.at(static_cast<std::size_t>(frame));
}

[[nodiscard]] inline Vec3 to_world(const Vec3& p, Frame frame) {
    switch (frame) {
    case Frame::enu: return {p.y, -p.x, p.z};
    case Frame::ned: return {p.x, -p.y, -p.z};
    case Frame::camera: return {p.z, -p.x, -p.y};
    default: return p;
    }
}

/// Where a table keeps what a pose needs.
struct TableLayout {
    TraceFormat format = TraceFormat::csv;
    Frame frame = Frame::ros;
    std::optional<std::size_t> time;
    int time_power_of_ten = 0;
    std::optional<std::size_t> nanoseconds; ///< Where `time` holds only the whole seconds, as in ROS.
    std::array<std::size_t, 3> position{};
    Vec3 metres_per_unit{1};
    std::vector<std::size_t> validity_flags;
    bool nan_is_flag = false; ///< PX4's odometry has no flags, and says with nan that it has no position.
    std::optional<std::size_t> vehicle;
};

/// Whether the headings name a position in any of the known ways.
[[nodiscard]] bool names_a_position(const CsvHeader& header);

/// Reads the layout from the headings or, where there are none, from the width of the first row.
/// Throws Error where it cannot be told.
[[nodiscard]] TableLayout layout_of(const CsvHeader& header, std::span<const std::string_view> first_row,
                                    std::optional<TraceFormat> chosen);

} // namespace diorama::envsim
