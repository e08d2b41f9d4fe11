#include "road/input/course_input.hpp"

#include "base/text/text_input.hpp"
#include "road/input/geo_course.hpp"
#include "road/input/table_course.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::road {
namespace {

CourseInput read_json_course(const JsonView& root) {
    CourseInput input{.course = course_from_json(root), .list_name = root.is_array() ? "" : "points"};
    for (const double width : input.course.widths) input.widths.push_back({width / 2, width / 2});
    return input;
}

/// JSON under a comment or in a Markdown fence is known by its end.
bool looks_like_json(std::string_view text) {
    const char last = text[std::min(text.find_last_not_of(" \t\n`"), text.size() - 1)];
    return text.starts_with('{') || text.starts_with('[') || text.starts_with("/*") || last == '}' || last == ']';
}

CourseInput read_any_format(Document text, const std::optional<std::string>& track) {
    const std::size_t start = text.bytes.find_first_not_of(" \t\n");
    if (start == std::string::npos) throw Error("the file is empty");
    if (text.bytes[start] == '<') return course_of_geodata(read_geodata(std::move(text)), track);

    CourseInput input;
    if (looks_like_json(std::string_view(text.bytes).substr(start))) {
        const JsonDocument json(std::move(text));
        const JsonView root = json.root();
        if (is_geojson(root) && !root.find("points")) return course_of_geodata(read_geojson(root), track);
        input = read_json_course(root);
    } else {
        input = read_table_course(text);
    }
    if (track && *track != "1") throw Error("--track: this file holds only one course", "leave the option out");
    return input;
}

} // namespace

Place CourseInput::place_of(std::size_t row) const {
    return lines.empty() ? Place{.entry = fmt::format("{}[{}]", list_name, row)} : Place{.line = lines[row]};
}

CourseInput read_course_input(Document file, const std::optional<std::string>& track) {
    const std::string name = file.name;
    return about_file(name, [&] {
        refuse_unconverted_geodata(file.bytes);
        return read_any_format(decode_text(std::move(file)), track);
    });
}

} // namespace diorama::road
