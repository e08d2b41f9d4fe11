#include "formats/geo/geodata.hpp"

#include "base/text/text.hpp"
#include "formats/geo/geo_xml.hpp"

#include <algorithm>

namespace diorama {

const GeoProperty* GeoFeature::property(std::string_view key) const {
    const auto found = std::ranges::find_if(
        properties, [wanted = lower_case(key)](const GeoProperty& own) { return lower_case(own.key) == wanted; });
    return found == properties.end() ? nullptr : &*found;
}

Geodata read_geodata(Document text) {
    const std::string name = text.name;
    return about_file(name, [&] {
        const std::size_t start = text.bytes.find_first_not_of(" \t\n");
        if (start == std::string::npos || text.bytes[start] != '<')
            return read_geojson(JsonDocument(std::move(text)).root());
        GeoXml xml(std::move(text));
        const std::string_view format = local_name(xml.root());
        if (format == "gpx") return read_gpx(xml);
        if (format == "TrainingCenterDatabase") return read_tcx(xml);
        if (format == "kml" || format == "Document" || format == "Folder" || format == "Placemark")
            return read_kml(xml);
        throw Error("this XML is not GPX, TCX or KML, but " + in_quotes(format), "export it as GPX or GeoJSON");
    });
}

void refuse_unconverted_geodata(std::string_view first_bytes) {
    if (first_bytes.size() >= 12 && first_bytes.substr(8, 4) == ".FIT")
        throw Error("this is a FIT file, which is not read",
                    "convert it: gpsbabel -i garmin_fit -f FILE -o gpx -F out.gpx");
    if (first_bytes.starts_with("PK\3\4"))
        throw Error("this is a zip archive, as a KMZ file is", "unpack it: unzip -p FILE '*.kml' > out.kml");
    if (first_bytes.starts_with("\x1f\x8b")) throw Error("this file is compressed", "unpack it with gunzip");
    if (first_bytes.size() > 6 && first_bytes.starts_with("$G") && first_bytes[6] == ',')
        throw Error("this is an NMEA log, which is not read", "convert it: gpsbabel -i nmea -f FILE -o gpx -F out.gpx");
}

} // namespace diorama
