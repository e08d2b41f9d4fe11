// The format: https://www8.garmin.com/xmlschemas/TrainingCenterDatabasev2.xsd
#include "base/text/text.hpp"
#include "formats/geo/geo_xml.hpp"

namespace diorama {
namespace {

/// A point without a position holds only a time and a pulse, as when the receiver has no fix yet.
GeoLine read_tcx_track(GeoXml& xml, const pugi::xml_node& track) {
    GeoLine line;
    for_children(track, "Trackpoint", [&](const pugi::xml_node& point) {
        const pugi::xml_node position = child_named(point, "Position");
        if (position.first_child().empty()) return;
        line.push_back(xml.point({child_text(position, "LongitudeDegrees"), child_text(position, "LatitudeDegrees"),
                                  child_text(point, "AltitudeMeters"), child_text(point, "Time")},
                                 xml.line_of(point)));
    });
    return line;
}

} // namespace

Geodata read_tcx(GeoXml& xml) {
    walk_below(xml.root(), [&](const pugi::xml_node& node) {
        const std::string_view name = local_name(node);
        if (name != "Activity" && name != "Course" && name != "Run") return true; // version 1 has runs
        GeoFeature feature = xml.feature(GeoKind::track, node);
        feature.name = printable(child_text(node, name == "Course" ? "Name" : "Id"));
        walk_below(node, [&](const pugi::xml_node& part) {
            if (local_name(part) == "Track") feature.lines.push_back(read_tcx_track(xml, part));
            return local_name(part) == "Lap";
        });
        xml.add(std::move(feature));
        return false;
    });
    return xml.take_result();
}

} // namespace diorama
