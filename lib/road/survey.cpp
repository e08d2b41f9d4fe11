#include "road/survey.hpp"

#include "road/survey_geo.hpp"
#include "road/survey_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::road {
namespace {

Survey survey_of_json(const JsonView& root) {
    if (root.is_object() && root.find("type") && !root.find("points")) return survey_of_geojson(root);
    Survey survey{.course = course_from_json(root), .list_name = root.is_array() ? "" : "points"};
    for (const double width : survey.course.widths) survey.widths.push_back({width / 2, width / 2});
    return survey;
}

} // namespace

Place Survey::place_of(std::size_t row) const {
    return lines.empty() ? Place{.entry = fmt::format("{}[{}]", list_name, row)} : Place{.line = lines[row]};
}

Survey read_survey(Document document) {
    const std::string name = document.name;
    return about_file(name, [&] {
        const std::size_t start = document.bytes.find_first_not_of(" \t\n");
        if (start == std::string::npos) throw Error("the file is empty");
        const char first = document.bytes[start];
        if (first == '{' || first == '[') return survey_of_json(JsonDocument(std::move(document)).root());
        return first == '<' ? survey_of_gpx(document.bytes) : survey_of_table(document);
    });
}

} // namespace diorama::road
