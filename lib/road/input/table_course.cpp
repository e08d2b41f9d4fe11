#include "road/input/table_course.hpp"

#include "base/text/text.hpp"
#include "formats/table/csv_reader.hpp"
#include "road/input/geo_course.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

struct TableColumn {
    std::size_t index = 0;
    double scale = 1; ///< To metres; pixels and degrees stay as they are.
};

struct TableLayout {
    TableColumn x{0};
    TableColumn y{1};
    std::optional<TableColumn> height;
    std::optional<TableColumn> delta;
    std::optional<TableColumn> left; ///< Both or neither.
    std::optional<TableColumn> right;
    CourseUnits units = CourseUnits::metres;
    bool in_degrees = false;
};

TableLayout layout_without_headings(const CsvTable& table) {
    constexpr std::size_t height_column = 2;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (table.is_blank(row, height_column + 1)) continue;
        throw Error(Place{.line = table.rows[row].line}, "more than three columns need headings",
                    "add a first line such as x,y,w_tr_right,w_tr_left or x,y,z,width");
    }
    return {.height = TableColumn{height_column}};
}

/// A length without a unit of its own is in `usual_unit`.
std::optional<TableColumn> find_length(const CsvHeader& header, std::initializer_list<std::string_view> names,
                                       std::string_view usual_unit) {
    const auto index = header.find(names);
    if (!index) return std::nullopt;
    const CsvHeading& heading = header.headings[*index];
    const std::string_view unit = heading.unit.empty() ? usual_unit : heading.unit;
    const auto scale = unit == "px" ? 1 : metres_per(unit);
    if (!scale || (unit == "px") != (usual_unit == "px")) {
        throw Error(Place{.line = header.line}, "the unit of " + in_quotes(heading.text) + " does not fit",
                    "give x, y and widths all in px or all in m, cm, mm, km or ft, and heights in one of those five");
    }
    return TableColumn{*index, *scale};
}

TableLayout layout_from_headings(const CsvHeader& header) {
    TableLayout layout;
    std::string_view unit = "m";
    const auto x = header.find({"x"});
    if (x && !header.headings[*x].unit.empty()) unit = header.headings[*x].unit;
    const auto east = find_length(header, {"x"}, unit);
    const auto north = find_length(header, {"y"}, unit);
    const auto longitude = header.find({"longitude", "lon", "lng", "long", "longitude_deg", "lon_deg"});
    const auto latitude = header.find({"latitude", "lat", "latitude_deg", "lat_deg"});
    if (east && north) {
        layout = {.x = *east, .y = *north, .units = unit == "px" ? CourseUnits::pixels : CourseUnits::metres};
    } else if (longitude && latitude) {
        layout = {.x = {*longitude}, .y = {*latitude}, .in_degrees = true};
    } else {
        throw Error(Place{.line = header.line}, "no columns are headed x and y", "name them so, or lat and lon");
    }
    layout.height =
        find_length(header, {"z", "height", "elevation", "ele", "altitude", "alt"}, unit == "px" ? "m" : unit);
    if (const auto delta = header.find({"delta"})) layout.delta = TableColumn{*delta};

    layout.left = find_length(header, {"w_tr_left", "width_left", "left_width", "left"}, unit);
    layout.right = find_length(header, {"w_tr_right", "width_right", "right_width", "right"}, unit);
    if (layout.left.has_value() != layout.right.has_value())
        throw Error(Place{.line = header.line}, "there is a width for only one side",
                    "head them w_tr_right and w_tr_left");
    if (const auto width = find_length(header, {"width"}, unit); width && !layout.left)
        layout.left = layout.right = TableColumn{width->index, width->scale / 2};
    return layout;
}

} // namespace

CourseInput read_table_course(const Document& document) {
    const CsvTable table = read_csv_table(document.bytes, document.name);
    course_row_limit.enforce(static_cast<double>(table.rows.size()));
    const TableLayout layout =
        table.header.headings.empty() ? layout_without_headings(table) : layout_from_headings(table.header);

    CourseInput input{.course = {.units = layout.units}};
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const auto cell = [&](const TableColumn& column) { return table.number(row, column.index) * column.scale; };
        const auto optional_cell = [&](const std::optional<TableColumn>& column) {
            return column && !table.is_blank(row, column->index) ? std::optional(cell(*column)) : std::nullopt;
        };
        input.lines.push_back(table.rows[row].line);
        input.course.rows.push_back(
            {{cell(layout.x), cell(layout.y)}, optional_cell(layout.height), optional_cell(layout.delta)});
        if (!layout.left || !layout.right) continue;
        const HalfWidths widths{cell(*layout.left), cell(*layout.right)};
        if (std::min(widths.left, widths.right) <= 0) throw Error(input.place_of(row), "a width must be above zero");
        input.widths.push_back(widths);
    }
    return layout.in_degrees ? projected(std::move(input)) : input;
}

} // namespace diorama::road
