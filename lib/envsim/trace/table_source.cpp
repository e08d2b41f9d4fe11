#include "envsim/trace/pose_source.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {

std::string cut_off_warning(const Place& place) {
    return describe(place, "the last pose was cut off, and is left out");
}

TableParser::TableParser(std::string source, CsvHeader header, TableLayout layout,
                         std::span<const std::string_view> first_row, VehicleChoice vehicle)
    : source_(std::move(source)), header_(std::move(header)), layout_(std::move(layout)), vehicle_(std::move(vehicle)),
      width_(header_.headings.empty() ? first_row.size() : header_.headings.size()),
      usual_width_(std::min(first_row.size(), width_)) {
    const auto need = [&](std::size_t column) { least_width_ = std::max(least_width_, column + 1); };
    for (std::size_t column = 0; column < usual_width_; ++column)
        if (csv_number(first_row[column], header_.dialect)) need(column);
    std::ranges::for_each(layout_.position, need);
    std::ranges::for_each(layout_.validity_flags, need);
    need(layout_.time.value_or(0));
    need(layout_.nanoseconds.value_or(0));
    need(layout_.vehicle.value_or(0));
    if (layout_.vehicle && vehicle_.name.empty() && *layout_.vehicle < first_row.size())
        vehicle_.name = first_row[*layout_.vehicle];
}

void TableParser::parse(const LineBlock& block, Poses& poses) const {
    for (CsvRows row(block.text, header_.dialect, source_, block.first_line); row.next();) {
        if (!is_complete(row, poses) || !is_chosen_vehicle(row)) continue;
        Pose& pose = poses.list.emplace_back();
        pose.line = row.line();
        pose.valid = is_flagged_valid(row);
        read_position(row, pose);
        read_time(row, pose, poses);
    }
}

bool TableParser::is_complete(const CsvRows& row, Poses& poses) const {
    const std::span<const std::string_view> cells = row.cells();
    if (cells.size() == width_ && row.terminated()) [[likely]]
        return true;
    const Place place{.file = source_, .line = row.line()};
    const std::size_t begun = cells.size() - (cells.back().empty() ? 1 : 0);
    if (!row.terminated() && (begun < least_width_ || cells.size() < usual_width_)) {
        poses.warnings.push_back(cut_off_warning(place));
        return false;
    }
    if (cells.size() < least_width_)
        throw Error(place, fmt::format("the row has {} of the table's {} columns", cells.size(), width_),
                    "complete the row or delete it");
    refuse_surplus_cells(cells, width_, source_, row.line());
    return true;
}

bool TableParser::is_chosen_vehicle(const CsvRows& row) const {
    if (!layout_.vehicle || vehicle_.others == VehicleChoice::Others::keep) return true;
    const std::string_view name = row.cells()[*layout_.vehicle];
    if (name != vehicle_.name && vehicle_.others == VehicleChoice::Others::refuse)
        throw Error(Place{.file = source_, .line = row.line()},
                    fmt::format("the log has both {} and {}, so its rows are not one flight", in_quotes(vehicle_.name),
                                in_quotes(name)),
                    "choose one with --vehicle");
    return name == vehicle_.name;
}

bool TableParser::is_flagged_valid(const CsvRows& row) const {
    return std::ranges::all_of(layout_.validity_flags, [&](std::size_t column) {
        if (const std::optional<double> number = csv_number(row.cells()[column], header_.dialect)) return *number != 0;
        const std::string word = lower_case(row.cells()[column]);
        if (word != "true" && word != "false") refuse(row, column);
        return word == "true";
    });
}

void TableParser::read_position(const CsvRows& row, Pose& pose) const {
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t column = layout_.position[static_cast<std::size_t>(axis)];
        const double value = csv_number_or_nan(row.cells()[column], header_.dialect);
        if (std::isnan(value)) {
            // A log that admits to having no position writes nan, or nothing.
            if (layout_.nan_is_flag && lower_case(row.cells()[column]) == "nan") pose.valid = false;
            if (pose.valid) refuse(row, column);
            pose.position = Vec3(missing);
            return;
        }
        pose.position[axis] = value * layout_.metres_per_unit[axis];
    }
}

void TableParser::read_time(const CsvRows& row, Pose& pose, Poses& poses) const {
    if (!layout_.time) return;
    const std::string_view cell = row.cells()[*layout_.time];
    if (layout_.nanoseconds) {
        constexpr int per_second = 1'000'000'000;
        const std::optional<int> part = parse_number<int>(row.cells()[*layout_.nanoseconds]);
        if (!part || *part < 0 || *part >= per_second) refuse(row, *layout_.nanoseconds);
        if (!poses.set_time(pose, fmt::format("{}.{:09}", cell, *part))) refuse(row, *layout_.time);
        return;
    }
    if (header_.dialect.decimal_mark != ',' && poses.set_time(pose, cell, layout_.time_power_of_ten)) return;
    const std::optional<std::string> plain = plain_number_text(cell, header_.dialect);
    if (!plain || !poses.set_time(pose, *plain, layout_.time_power_of_ten)) refuse(row, *layout_.time);
}

void TableParser::refuse(const CsvRows& row, std::size_t column) const {
    const std::string what = column >= header_.headings.size() ? fmt::format("cell {}", column + 1)
                                                               : in_quotes(header_.headings[column].text);
    refuse_csv_number(row.cells()[column], header_.dialect, what, source_, row.line());
}

} // namespace diorama::envsim
