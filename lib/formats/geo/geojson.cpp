// The format: RFC 7946
#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "formats/geo/geodata.hpp"
#include "formats/geo/iso_time.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

/// GeoJSON before RFC 7946 could name another system of coordinates, and GIS programs still do.
void refuse_other_systems(const JsonView& object) {
    const auto crs = object.find("crs");
    const auto properties = crs && crs->is_object() ? crs->find("properties") : std::nullopt;
    const auto name = properties && properties->is_object() ? properties->find("name") : std::nullopt;
    if (!name) return;
    // The last three are ETRS89, NAD83 and WGS 84 with heights, all within two metres of WGS 84.
    constexpr std::array<std::string_view, 6> in_degrees{"CRS84", "CRS84h", "4326", "4258", "4269", "4979"};
    if (std::ranges::none_of(in_degrees, [&](std::string_view code) { return name->text().ends_with(code); })) {
        name->fail("the coordinates are in " + in_quotes(name->text()) + ", not longitude and latitude",
                   "convert them: ogr2ogr -t_srs EPSG:4326 out.geojson FILE");
    }
}

/// Unix times as numbers are in seconds or, from the year 5000 on, in milliseconds.
std::optional<std::int64_t> time_of(const JsonView& value) {
    if (value.is_text()) return parse_iso_time(value.text());
    if (!value.is_number()) return std::nullopt;
    const double microseconds = value.number() * (value.number() < 1e11 ? 1e6 : 1e3);
    return std::abs(microseconds) < 7e15 ? std::optional(1000 * std::llround(microseconds)) : std::nullopt;
}

/// One list for a LineString, and a list of lists for a MultiLineString.
void add_times(const JsonView& properties, GeoFeature& feature) {
    std::optional<JsonView> times = properties.find("coordTimes");
    if (const auto more = properties.find("coordinateProperties"); more && more->is_object() && !times)
        times = more->find("times");
    if (!times || !times->is_array()) return;
    std::vector<JsonView> lists = times->items();
    if (lists.empty() || !lists.front().is_array()) lists = {*times};
    for (std::size_t i = 0; i < std::min(lists.size(), feature.lines.size()); ++i) {
        const std::vector<JsonView> list = lists[i].items();
        if (list.size() != feature.lines[i].size()) continue;
        for (std::size_t k = 0; k < list.size(); ++k) feature.lines[i][k].time_ns = time_of(list[k]);
    }
}

void add_property(std::string_view key, const JsonView& value, GeoFeature& feature) {
    if (value.is_number()) feature.properties.push_back({printable(key), "", value.number()});
    if (value.is_text())
        feature.properties.push_back({printable(key), printable(value.text()), parse_number(trim(value.text()))});
}

class GeoJsonReader {
public:
    Geodata read(const JsonView& root) && {
        file_ = root.place().file;
        refuse_other_systems(root);
        const std::string_view type = root.at("type").text();
        if (type == "FeatureCollection") {
            const std::vector<JsonView> features = root.at("features").items();
            for (std::size_t i = 0; i < features.size(); ++i) add(features[i], "features[" + std::to_string(i) + "]");
        } else {
            add(root, "");
        }
        return std::move(result_);
    }

private:
    GeoPoint point(const JsonView& position) {
        const std::vector<JsonView> cells = position.is_array() ? position.items() : std::vector<JsonView>{};
        if (cells.size() < 2) position.fail("this is not a position", "write [longitude, latitude] or add a height");
        geo_point_limit.enforce(static_cast<double>(++point_count_));
        GeoPoint point{.place = {cells[0].number(), cells[1].number()}};
        if (!is_on_globe(point.place)) throw not_on_globe().at(position.place());
        if (cells.size() > 2 && !cells[2].is_null()) point.height_m = cells[2].number();
        return point;
    }

    GeoLine line(const JsonView& positions) {
        GeoLine points;
        for (const JsonView& position : positions.items()) points.push_back(point(position));
        return points;
    }

    /// Empty coordinates stand for no geometry.
    void add_single(std::string_view type, const JsonView& coordinates, GeoFeature& feature) {
        const std::vector<JsonView> items = coordinates.items();
        if (items.empty()) return;
        if (type == "Point") return feature.points.push_back(point(coordinates));
        if (type == "LineString") return feature.lines.push_back(line(coordinates));
        GeoPolygon polygon{line(items.front())};
        for (std::size_t i = 1; i < items.size(); ++i)
            if (GeoLine hole = line(items[i]); !hole.empty()) polygon.holes.push_back(std::move(hole));
        if (!polygon.outline.empty()) feature.polygons.push_back(std::move(polygon));
    }

    void add_geometry(const JsonView& geometry, GeoFeature& feature) {
        refuse_other_systems(geometry);
        const std::string_view type = geometry.at("type").text();
        if (type == "GeometryCollection") {
            for (const JsonView& item : geometry.at("geometries").items()) add_geometry(item, feature);
            return;
        }
        const std::string_view single = type.substr(type.starts_with("Multi") ? 5 : 0);
        if (single != "Point" && single != "LineString" && single != "Polygon")
            geometry.at("type").fail(in_quotes(type) + " is not a GeoJSON type",
                                     "write it exactly, as in 'LineString'");
        const JsonView coordinates = geometry.at("coordinates");
        for (const JsonView& item : single == type ? std::vector{coordinates} : coordinates.items())
            add_single(single, item, feature);
    }

    /// `object` is a feature or a bare geometry.
    void add(const JsonView& object, std::string entry) {
        GeoFeature feature{.place = {.file = file_, .entry = std::move(entry)}};
        const bool is_feature = object.at("type").text() == "Feature";
        if (const auto geometry = is_feature ? object.find("geometry") : object) add_geometry(*geometry, feature);
        if (feature.lines.empty() && feature.polygons.empty() && feature.points.empty()) return;

        if (const auto properties = object.find("properties"); properties && properties->is_object()) {
            for (const auto& [key, value] : properties->members()) add_property(key, value, feature);
            add_times(*properties, feature);
        }
        if (const auto id = object.find("id")) add_property("id", *id, feature);
        if (const GeoProperty* const name = feature.property("name"))
            feature.name = name->text.empty() && name->number ? number_text(*name->number) : name->text;
        result_.features.push_back(std::move(feature));
    }

    std::string file_;
    std::size_t point_count_ = 0;
    Geodata result_;
};

} // namespace

bool is_geojson(const JsonView& root) {
    constexpr std::array<std::string_view, 4> keys{"type", "features", "geometry", "coordinates"};
    return root.is_object() &&
           std::ranges::any_of(keys, [&](std::string_view key) { return root.find(key).has_value(); });
}

Geodata read_geojson(const JsonView& root) {
    return GeoJsonReader().read(root);
}

} // namespace diorama
