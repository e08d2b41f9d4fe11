// The format: https://developers.google.com/kml/documentation/kmlreference
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "formats/geo/geo_xml.hpp"
#include "formats/geo/iso_time.hpp"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::string_view kml_blanks = " \t\n";

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(kml_blanks), text.size()));
}

/// Takes the text up to the next blank or comma.
std::string_view take_value(std::string_view& text) {
    skip_blanks(text);
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == ',' || letter <= ' '; });
    const std::string_view value = text.substr(0, std::max<std::size_t>(end - text.begin(), text.empty() ? 0 : 1));
    text.remove_prefix(value.size());
    skip_blanks(text);
    return value;
}

/// Blanks part the points and commas their numbers, but people also type a blank after a comma.
GeoLine read_coordinates(GeoXml& xml, const pugi::xml_node& geometry) {
    GeoLine line;
    std::string_view text = child_text(geometry, "coordinates");
    const auto after_comma = [&]() -> std::string_view {
        if (!text.starts_with(',')) return {};
        text.remove_prefix(1);
        return take_value(text);
    };
    for (skip_blanks(text); !text.empty();) {
        const std::size_t at = xml.line_of(text);
        line.push_back(xml.point({take_value(text), after_comma(), after_comma()}, at));
    }
    return line;
}

/// The n-th `when` belongs to the n-th `gx:coord`, and an empty `gx:coord` is a moment without a fix.
GeoLine read_kml_track(GeoXml& xml, const pugi::xml_node& track) {
    std::vector<std::string_view> times;
    for_children(track, "when", [&](const pugi::xml_node& when) { times.emplace_back(when.text().get()); });
    GeoLine line;
    std::size_t count = 0;
    for_children(track, "coord", [&](const pugi::xml_node& coord) {
        std::string_view text = coord.text().get();
        const std::string_view time = count < times.size() ? times[count] : "";
        ++count;
        const auto take = [&] {
            if (text.starts_with(',')) text.remove_prefix(1);
            return take_value(text);
        };
        if (!text.empty()) line.push_back(xml.point({take(), take(), take(), time}, xml.line_of(coord)));
    });
    if (!times.empty() && times.size() != count)
        xml.warn(xml.line_of(track), "the track has not as many times as points, so its times may be wrong");
    return line;
}

void add_kml_polygon(GeoXml& xml, const pugi::xml_node& node, GeoFeature& feature) {
    GeoPolygon polygon{read_coordinates(xml, child_named(child_named(node, "outerBoundaryIs"), "LinearRing"))};
    for_children(node, "innerBoundaryIs", [&](const pugi::xml_node& boundary) {
        for_children(boundary, "LinearRing", [&](const pugi::xml_node& ring) {
            if (GeoLine hole = read_coordinates(xml, ring); !hole.empty()) polygon.holes.push_back(std::move(hole));
        });
    });
    if (!polygon.outline.empty()) feature.polygons.push_back(std::move(polygon));
}

void add_extended_data(const pugi::xml_node& data, GeoFeature& feature) {
    walk_below(data, [&](const pugi::xml_node& node) {
        const std::string_view name = local_name(node);
        if (name != "Data" && name != "SimpleData") return true;
        const std::string_view text = name == "Data" ? child_text(node, "value") : node.text().get();
        feature.properties.push_back({printable(node.attribute("name").value()), printable(text), parse_number(text)});
        return false;
    });
}

GeoFeature read_placemark(GeoXml& xml, const pugi::xml_node& placemark) {
    GeoFeature feature = xml.feature(GeoKind::shape, placemark);
    feature.datum = HeightDatum::none;
    walk_below(placemark, [&](const pugi::xml_node& node) {
        const std::string_view name = local_name(node);
        if (name == "LineString" || name == "LinearRing") {
            feature.lines.push_back(read_coordinates(xml, node));
        } else if (name == "Track") {
            feature.kind = GeoKind::track;
            feature.lines.push_back(read_kml_track(xml, node));
        } else if (name == "Polygon") {
            add_kml_polygon(xml, node, feature);
        } else if (name == "Point") {
            std::ranges::copy(read_coordinates(xml, node), std::back_inserter(feature.points));
        } else if (name != "MultiGeometry" && name != "MultiTrack") {
            if (name == "ExtendedData") add_extended_data(node, feature);
            if (name == "Model") xml.warn(xml.line_of(node), "left out the 3D models that the file links to");
            return false;
        }
        const std::string_view mode = child_text(node, "altitudeMode");
        if (mode == "absolute") feature.datum = HeightDatum::sea;
        if (mode.starts_with("relativeTo")) feature.datum = HeightDatum::ground;
        return name.starts_with("Multi");
    });
    const auto time = parse_iso_time(child_text(child_named(placemark, "TimeStamp"), "when"));
    for (GeoPoint& point : feature.points) point.time_ns = time;
    return feature;
}

} // namespace

Geodata read_kml(GeoXml& xml) {
    walk_below(xml.root().parent(), [&](const pugi::xml_node& node) {
        const std::string_view name = local_name(node);
        if (name == "Placemark") xml.add(read_placemark(xml, node));
        if (name == "NetworkLink")
            xml.warn(xml.line_of(node), "left out what the file's network links lead to", "save that as KML itself");
        return name == "kml" || name == "Document" || name == "Folder";
    });
    return xml.take_result();
}

} // namespace diorama
