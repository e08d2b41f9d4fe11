#include "formats/geo/geo_xml.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "formats/geo/iso_time.hpp"

#include <algorithm>

namespace diorama {

std::string_view local_name(const pugi::xml_node& node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([name](const pugi::xml_node& child) { return local_name(child) == name; });
}

std::string_view child_text(const pugi::xml_node& parent, std::string_view name) {
    return child_named(parent, name).text().get();
}

GeoXml::GeoXml(Document text) : text_(std::move(text)) {
    std::string& bytes = text_.bytes;
    for (std::size_t at = bytes.find('\n'); at != std::string::npos; at = bytes.find('\n', at + 1))
        line_ends_.push_back(static_cast<std::ptrdiff_t>(at));
    constexpr unsigned options = pugi::parse_default | pugi::parse_trim_pcdata | pugi::parse_embed_pcdata;
    const pugi::xml_parse_result parsed =
        tree_.load_buffer_inplace(bytes.data(), bytes.size(), options, pugi::encoding_utf8);
    if (!parsed) throw Error(Place{.line = line_at(parsed.offset)}, "broken XML: " + lower_case(parsed.description()));
}

std::size_t GeoXml::line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

GeoPoint GeoXml::point(const PointTexts& texts, std::size_t line) {
    const auto number = [line](std::string_view text, std::string_view what) {
        if (const auto value = parse_number(trim(text))) return *value;
        throw Error(Place{.line = line},
                    std::string(what) + (text.empty() ? " is missing" : " " + in_quotes(text) + " is not a number"));
    };
    geo_point_limit.enforce(static_cast<double>(++point_count_));
    GeoPoint point{.place = {number(texts.lon, "the longitude"), number(texts.lat, "the latitude")}, .line = line};
    if (!is_on_globe(point.place)) throw not_on_globe().at({.line = line});
    // Receivers write NaN for a height that they do not know.
    if (!texts.height.empty() && texts.height != "NaN" && texts.height != "nan")
        point.height_m = number(texts.height, "the height");
    point.time_ns = parse_iso_time(texts.time);
    if (!point.time_ns && !texts.time.empty())
        warn(line, "left out times that cannot be read", "write them as 2026-05-01T10:00:00Z");
    return point;
}

GeoFeature GeoXml::feature(GeoKind kind, const pugi::xml_node& node) const {
    return {.kind = kind, .name = printable(child_text(node, "name")), .place = {text_.name, line_of(node)}};
}

void GeoXml::add(GeoFeature feature) {
    std::erase_if(feature.lines, [](const GeoLine& line) { return line.empty(); });
    if (!feature.lines.empty() || !feature.polygons.empty() || !feature.points.empty())
        result_.features.push_back(std::move(feature));
}

void GeoXml::warn(std::size_t line, const std::string& problem, std::string_view remedy) {
    if (std::ranges::find(problems_, problem) != problems_.end()) return;
    problems_.push_back(problem);
    result_.warnings.push_back(describe({text_.name, line}, problem, remedy));
}

} // namespace diorama
