#include "road/input/course_input.hpp"

#include "road/input/geo_course.hpp"
#include "road/input/table_course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace diorama::road {
namespace {

CourseInput survey_of_json(const JsonView& root) {
    static constexpr std::array<std::string_view, 4> geojson_keys{"type", "features", "geometry", "coordinates"};
    const auto has = [&](std::string_view key) { return root.is_object() && root.find(key); };
    if (!has("points") && std::ranges::any_of(geojson_keys, has)) return survey_of_geojson(root);
    CourseInput input{.course = course_from_json(root), .list_name = root.is_array() ? "" : "points"};
    for (const double width : input.course.widths) input.widths.push_back({width / 2, width / 2});
    return input;
}

} // namespace

Place CourseInput::place_of(std::size_t row) const {
    return lines.empty() ? Place{.entry = fmt::format("{}[{}]", list_name, row)} : Place{.line = lines[row]};
}

CourseInput read_course_input(Document document) {
    const std::string name = document.name;
    return about_file(name, [&] {
        const std::size_t start = document.bytes.find_first_not_of(" \t\n");
        if (start == std::string::npos) throw Error("the file is empty");
        const char first = document.bytes[start];
        // JSON under a comment or in a Markdown fence is known by its end, and gets a message about its syntax.
        const char last =
            document.bytes[std::min(document.bytes.find_last_not_of(" \t\n`"), document.bytes.size() - 1)];
        if (first == '{' || first == '[' || last == '}' || last == ']')
            return survey_of_json(JsonDocument(std::move(document)).root());
        return first == '<' ? survey_of_gpx(document.bytes) : read_table_course(document);
    });
}

} // namespace diorama::road
