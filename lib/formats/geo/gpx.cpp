// The format: https://www.topografix.com/GPX/1/1/gpx.xsd
#include "formats/geo/geo_xml.hpp"

namespace diorama {
namespace {

GeoPoint read_gpx_point(GeoXml& xml, const pugi::xml_node& node) {
    return xml.point({node.attribute("lon").value(), node.attribute("lat").value(), child_text(node, "ele"),
                      child_text(node, "time")},
                     xml.line_of(node));
}

GeoFeature read_gpx_track(GeoXml& xml, const pugi::xml_node& node) {
    GeoFeature track = xml.feature(GeoKind::track, node);
    for_children(node, "trkseg", [&](const pugi::xml_node& segment) {
        GeoLine& line = track.lines.emplace_back();
        for_children(segment, "trkpt",
                     [&](const pugi::xml_node& point) { line.push_back(read_gpx_point(xml, point)); });
    });
    if (const pugi::xml_node stray = child_named(node, "trkpt"))
        throw Error(Place{.line = xml.line_of(stray)}, "this trkpt is in no trkseg", "put <trkseg> round the points");
    return track;
}

GeoFeature read_gpx_route(GeoXml& xml, const pugi::xml_node& node) {
    GeoFeature route = xml.feature(GeoKind::route, node);
    GeoLine& line = route.lines.emplace_back();
    for_children(node, "rtept", [&](const pugi::xml_node& point) {
        line.push_back(read_gpx_point(xml, point));
        // Garmin's planners keep the way to the next point in an extension.
        for_children(child_named(child_named(point, "extensions"), "RoutePointExtension"), "rpt",
                     [&](const pugi::xml_node& between) { line.push_back(read_gpx_point(xml, between)); });
    });
    return route;
}

} // namespace

Geodata read_gpx(GeoXml& xml) {
    for (const pugi::xml_node& node : xml.root().children()) {
        const std::string_view name = local_name(node);
        if (name == "trk") xml.add(read_gpx_track(xml, node));
        if (name == "rte") xml.add(read_gpx_route(xml, node));
        if (name == "wpt") {
            GeoFeature waypoint = xml.feature(GeoKind::shape, node);
            waypoint.points.push_back(read_gpx_point(xml, node));
            xml.add(std::move(waypoint));
        }
    }
    return xml.take_result();
}

} // namespace diorama
