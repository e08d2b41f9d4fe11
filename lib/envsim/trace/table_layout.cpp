#include "envsim/trace/table_layout.hpp"

#include "base/error.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

using Axes = std::array<std::string_view, 3>;
using Cells = std::span<const std::string_view>;

/// One way to head a trace. Other headings tell a log from a plain table with the same axes: all of its `signs`, or
/// else a run of headings in the log's own `spelling`.
struct Convention {
    TraceFormat format;
    Frame frame;
    int time_power_of_ten;
    std::string_view prefix;
    Axes axes;
    std::array<std::string_view, 2> signs{};
    std::string_view spelling;
    bool nan_is_flag = false;
};

constexpr Axes xyz{"x", "y", "z"};
constexpr Axes indices{"[0]", "[1]", "[2]"};

// The first that fits counts.
// clang-format off
constexpr std::array conventions = std::to_array<Convention>({
    {TraceFormat::px4,      Frame::ned, -6, "",     xyz, {"xy_valid"}},
    {TraceFormat::px4,      Frame::ned, -6, "",     xyz, {"timestamp", "yawspeed"}, "", true},
    {TraceFormat::px4,      Frame::ned, -6, "position", indices, {"timestamp"}, "", true},
    {TraceFormat::px4,      Frame::ned, -6, "",     xyz, {"timestamp_sample"}},
    {TraceFormat::px4,      Frame::ned, -3, "",     xyz, {"time_boot"}}, // MAVLink's LOCAL_POSITION_NED
    {TraceFormat::hakoniwa, Frame::ned, -6, "",     xyz, {"vrx"}},
    {TraceFormat::hakoniwa, Frame::ned, -6, "",     xyz, {"collided_counts"}, "timestamp,X,Y,Z,Rx,Ry,Rz"},
    {TraceFormat::airsim,   Frame::ned, -3, "pos_", xyz, {"timestamp", "vehiclename"}},
    {TraceFormat::airsim,   Frame::ned, -3, "pos_", xyz, {"imagefile"}, "TimeStamp,POS_X,POS_Y,POS_Z"},
    {TraceFormat::euroc,    Frame::ros, -9, "p_rs_r_", xyz},
    {TraceFormat::rostopic, Frame::ros, -9, "field.pose.position.", xyz},
    {TraceFormat::rostopic, Frame::ros, -9, "field.pose.pose.position.", xyz},
    {TraceFormat::rostopic, Frame::ros, -9, "field.transform.translation.", xyz},
    {TraceFormat::rostopic, Frame::ros, -9, "field.point.", xyz},
    {TraceFormat::rostopic, Frame::ros, -9, "field.position.", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "", xyz},
    {TraceFormat::tum,      Frame::ros,  0, "t", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "p", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "pos_", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "position", indices},
    {TraceFormat::csv,      Frame::ros,  0, "position_", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "position.", xyz},
    {TraceFormat::csv,      Frame::ros,  0, "", {"x", "y", "height"}},
    {TraceFormat::csv,      Frame::ros,  0, "", {"x", "y", "altitude"}},
    {TraceFormat::csv,      Frame::ned,  0, "", {"north", "east", "down"}},
    {TraceFormat::csv,      Frame::enu,  0, "", {"east", "north", "up"}},
});
// clang-format on

std::optional<std::array<std::size_t, 3>> find_axes(const CsvHeader& header, const Convention& convention) {
    std::array<std::size_t, 3> columns{};
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        const auto column = header.find({std::string(convention.prefix).append(convention.axes[axis])});
        if (!column) return std::nullopt;
        columns[axis] = *column;
    }
    return columns;
}

std::string headings_text(const CsvHeader& header) {
    std::vector<std::string> texts(header.headings.size());
    std::ranges::transform(header.headings, texts.begin(), &CsvHeading::text);
    return join(texts, ",");
}

bool shows_sign(const CsvHeader& header, const Convention& convention) {
    const auto is_there = [&](std::string_view sign) { return sign.empty() || header.find({sign}); };
    return std::ranges::all_of(convention.signs, is_there) ||
           (!convention.spelling.empty() && headings_text(header).find(convention.spelling) != std::string::npos);
}

std::optional<std::size_t> find_time(const CsvHeader& header, Cells first_row) {
    // A ROS publisher that does not stamp its messages leaves 0 there, and the time of arrival is all there is.
    const std::optional<std::size_t> stamp = header.find({"field.header.stamp"});
    if (stamp && *stamp < first_row.size() && first_row[*stamp] != "0") return stamp;
    if (const auto named =
            header.find({"%time", "field.header.stamp", "t", "time", "timestamp", "time_stamp", "stamp", "ts",
                         "seconds", "secs", "sec", "elapsed", "elapsed_time", "flight_time", "sim_time"}))
        return named;
    for (std::size_t column = 0; column < header.headings.size(); ++column) {
        const CsvHeading& heading = header.headings[column];
        // A unit of time is not enough, as "speed_m_s" and "latency_ms" show.
        const bool names_clock = heading.name.find("time") != std::string::npos;
        const bool leads = column == 0 && heading.name.find_first_of("_/") == std::string::npos;
        if (power_of_ten_seconds(heading.unit) && (names_clock || leads)) return column;
    }
    return std::nullopt;
}

/// The size of the unit in a heading, by `size_of`; `usual` if it names none.
template <class Size>
Size unit_size(const CsvHeader& header, std::size_t column, std::optional<Size> (*size_of)(std::string_view),
               Size usual, std::string_view known) {
    const CsvHeading& heading = header.headings[column];
    if (std::ranges::count(header.headings, heading.name, &CsvHeading::name) > 1)
        throw Error("two columns are headed " + in_quotes(heading.name), "rename or delete one");
    if (heading.unit.empty()) return usual;
    if (const std::optional<Size> size = size_of(heading.unit)) return *size;
    throw Error("the unit of " + in_quotes(heading.text) + " is unknown", fmt::format("use {}", known));
}

/// A format that the user names keeps its time unit and frame, whatever the headings.
void impose(TraceFormat format, TableLayout& layout) {
    const auto* const known = std::ranges::find(conventions, format, &Convention::format);
    layout.format = format;
    layout.frame = format == TraceFormat::kitti ? Frame::camera : known->frame;
    layout.time_power_of_ten = format == TraceFormat::kitti ? 0 : known->time_power_of_ten;
}

TableLayout headed_layout(const CsvHeader& header, Cells first_row, std::optional<TraceFormat> chosen) {
    const auto* const convention = std::ranges::find_if(
        conventions, [&](const Convention& known) { return find_axes(header, known) && shows_sign(header, known); });
    if (convention == conventions.end())
        throw Error("the headings " + in_quotes(headings_text(header)) + " name no position",
                    "head the columns t,x,y,z, in seconds and metres");
    TableLayout layout{.format = convention->format,
                       .frame = convention->frame,
                       .time = find_time(header, first_row),
                       .time_power_of_ten = convention->time_power_of_ten,
                       .position = *find_axes(header, *convention),
                       .vehicle = header.find({"vehiclename", "vehicle"})};
    if (chosen && *chosen != layout.format) impose(*chosen, layout);
    if (layout.time)
        layout.time_power_of_ten =
            unit_size(header, *layout.time, power_of_ten_seconds, layout.time_power_of_ten, "s, ms, us or ns");
    for (int axis = 0; axis < 3; ++axis)
        layout.metres_per_unit[axis] =
            unit_size(header, layout.position[static_cast<std::size_t>(axis)], metres_per, 1.0, "m, cm, mm, km or ft");
    for (const std::string_view flag : {"xy_valid", "z_valid", "valid"})
        if (const auto column = header.find({flag})) layout.validity_flags.push_back(*column);
    layout.nan_is_flag = convention->nan_is_flag;
    if (layout.time && layout.time == header.find({"sec", "secs"}))
        layout.nanoseconds = header.find({"nsec", "nsecs", "nanosec"});
    return layout;
}

TableLayout bare_layout(char separator, Cells first_row, std::optional<TraceFormat> chosen) {
    std::size_t width = first_row.size();
    while (width > 0 && first_row[width - 1].empty()) --width;
    constexpr std::size_t tum_width = 8;
    constexpr std::size_t kitti_width = 12; // a 3 x 4 matrix, row by row
    if (!chosen) {
        // With commas, those widths could as well be another log that has lost its headings.
        const bool spaced = separator == ' ' || separator == '\t';
        if (width == 3 || width == 4) chosen = TraceFormat::csv;
        if (spaced && width == tum_width) chosen = TraceFormat::tum;
        if (spaced && width == kitti_width) chosen = TraceFormat::kitti;
    }
    if (!chosen || width < (chosen == TraceFormat::kitti ? kitti_width : 3))
        throw Error(fmt::format("rows of {} numbers without headings are no known trace", width),
                    "head the columns t,x,y,z, or give --trace-format");
    if (chosen == TraceFormat::px4 || chosen == TraceFormat::airsim || chosen == TraceFormat::rostopic)
        throw Error(fmt::format("the columns of {} logs vary, and these have no known headings", name_of(*chosen)),
                    "keep the log's first line");
    TableLayout layout{.time = 0, .position = {1, 2, 3}};
    if (width == 3) layout = {.position = {0, 1, 2}};
    if (chosen == TraceFormat::kitti) layout = {.position = {3, 7, 11}};
    impose(*chosen, layout);
    return layout;
}

} // namespace

bool names_a_position(const CsvHeader& header) {
    // Two axes are enough to stop at, for the error to say that the third is missing.
    return (header.find({"x"}) && header.find({"y"})) || std::ranges::any_of(conventions, [&](const Convention& known) {
               return find_axes(header, known).has_value();
           });
}

TableLayout layout_of(const CsvHeader& header, Cells first_row, std::optional<TraceFormat> chosen) {
    // A named log has its columns in known places, whatever is written above them.
    const bool by_place =
        header.headings.empty() || (chosen && chosen != TraceFormat::csv && !names_a_position(header));
    return by_place ? bare_layout(header.dialect.separator, first_row, chosen)
                    : headed_layout(header, first_row, chosen);
}

} // namespace diorama::envsim
