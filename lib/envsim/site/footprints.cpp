#include "base/text/number_text.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "envsim/site/json_values.hpp"
#include "envsim/site/obstacles.hpp"
#include "formats/table/csv_reader.hpp"
#include "geometry/triangulate.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

/// How far the walls go on below z = 0, so that a flight over falling ground cannot pass under a building.
constexpr double foundation_m = 500;
constexpr double storey_m = 3;
constexpr double tallest_m = 10'000;

/// OpenStreetMap writes `12`, `12 m`, `12,5`, `40 ft` or `40'6"`.
std::optional<double> metres_in(const GeoProperty& property) {
    if (property.number) return property.number;
    std::string_view text = trim(property.text);
    if (has_doubtful_mark(text.substr(0, text.find_first_not_of("0123456789,")))) return std::nullopt; // 1,250
    const std::optional<double> number = take_number(text, text.find(',') == std::string_view::npos ? '.' : ',');
    if (!number) return std::nullopt;
    text = trim(text);
    if (text.starts_with('\'')) {
        text = trim(text.substr(1));
        return (*number + take_number(text).value_or(0) / 12) * *metres_per("ft");
    }
    const std::optional<double> unit = text.empty() ? 1 : metres_per(lower_case(text));
    return unit ? std::optional(*number * *unit) : std::nullopt;
}

/// Data sets write 0 or -1 for a height that is not known.
std::optional<double> positive_property(const GeoFeature& feature, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        const GeoProperty* const property = feature.property(key);
        const std::optional<double> value = property != nullptr ? metres_in(*property) : std::nullopt;
        if (property != nullptr && !value && !trim(property->text).empty())
            throw Error(fmt::format("its {} is {}, which is no clear number", key, in_quotes(property->text)),
                        "write it as 12.5 or 40 ft");
        if (value > 0) return std::min(*value, tallest_m);
    }
    return std::nullopt;
}

/// By OpenStreetMap's tags: a mast, a crane, a power line or a cable car.
bool is_structure(const GeoFeature& feature) {
    return std::ranges::any_of(std::array{"power", "man_made", "aerialway"},
                               [&](const char* key) { return feature.property(key) != nullptr; });
}

std::string name_of_feature(const GeoFeature& feature) {
    if (!feature.name.empty()) return feature.name.substr(0, longest_name);
    for (const std::string_view key : {"id", "@id", "osm_id", "gml_id", "fid"})
        if (const GeoProperty* const id = feature.property(key); id != nullptr && (id->number || !id->text.empty()))
            return id->text.empty() ? number_text(*id->number) : id->text.substr(0, longest_name);
    return feature.place.entry.empty() ? "obstacles" : feature.place.entry;
}

class Builder {
public:
    Builder(LonLat home, const ObstacleOptions& options, Boundaries& boundaries)
        : plane_(home), options_(options), boundaries_(boundaries) {}

    void add(const GeoFeature& feature) {
        const std::optional<double> top_m = height_of(feature);
        if (!top_m) return (is_structure(feature) ? structures_left_out_ : left_out_).add(feature);
        top_m_ = *top_m;
        const double least_storey = positive_property(feature, {"building:min_level", "minLevel"}).value_or(0);
        bottom_m_ = positive_property(feature, {"min_height", "minHeight", "render_min_height", "base_height"})
                        .value_or(storey_m * least_storey);
        if (bottom_m_ == 0 || bottom_m_ >= top_m_) bottom_m_ = -foundation_m;
        boundaries_.lowest_m = std::min(boundaries_.lowest_m, 0.0);

        for (const GeoPolygon& polygon : feature.polygons) add_building(polygon);
        for (const GeoLine& line : feature.lines) add_walls(project(line), none);
        for (const GeoPoint& point : feature.points) add_walls(project({point}), none);
        boundaries_.names.push_back(printable(name_of_feature(feature)));
        face_limit.enforce(static_cast<double>(boundaries_.faces.size()),
                           "cut the file down to the place of the flight");
    }

    void add_caveats(Caveats& caveats) const {
        const auto add = [&](const Tally& tally, Caveat::Kind kind, std::string_view what, const std::string& remedy) {
            if (tally.count > 0)
                caveats.push_back({kind, Error(tally.first, fmt::format("{} ({} in all)", what, tally.count), remedy)});
        };
        add(by_storeys_, Caveat::Kind::gate_warning, "a building's height is taken to be 3 m for each storey", "");
        add(by_option_, Caveat::Kind::gate_warning, "a feature's height is taken from --building-height", "");
        add(structures_left_out_, Caveat::Kind::warning_or_gate_error, "a mast or a line without a height is left out",
            "give it a height, or give --building-height");
        add(left_out_, Caveat::Kind::warning, "a line or point without a height is left out", "give it a height");
    }

private:
    struct Tally {
        std::size_t count = 0;
        Place first;

        void add(const GeoFeature& feature) {
            if (count++ == 0) first = feature.place;
        }
    };

    std::optional<double> height_of(const GeoFeature& feature) {
        if (const auto height_m = positive_property(feature, {"height", "building:height", "render_height", "height_m",
                                                              "measuredHeight", "measured_height", "building_height"}))
            return height_m;
        if (const auto storeys =
                positive_property(feature, {"building:levels", "levels", "num_floors", "floors", "storeys"})) {
            by_storeys_.add(feature);
            return storey_m * (*storeys + positive_property(feature, {"roof:levels", "roofLevels"}).value_or(0));
        }
        if (feature.polygons.empty() && !(is_structure(feature) && options_.building_height_m)) return std::nullopt;
        for (const GeoProperty& property : feature.properties) {
            const std::string key = lower_case(property.key);
            if (property.number > 0 && key.find("height") != std::string::npos && !key.starts_with("min") &&
                !key.starts_with("roof:"))
                throw Error(in_quotes(property.key) + " is not read as the height", "rename it \"height\", in metres");
        }
        by_option_.add(feature);
        if (options_.building_height_m) return options_.building_height_m;
        throw Error(feature.place, "the footprint has no height",
                    "give it the property \"height\" in metres, or give --building-height for all that have none");
    }

    /// No point follows itself.
    [[nodiscard]] std::vector<Vec2> project(const GeoLine& line) const {
        std::vector<Vec2> points;
        points.reserve(line.size());
        for (const GeoPoint& point : line)
            points.emplace_back(to_world(Vec3(plane_.east_north(point.place), 0), Frame::enu));
        points.erase(std::unique(points.begin(), points.end()), points.end());
        return points;
    }

    void label(Face& face, std::uint32_t solid) const {
        face.boundary = static_cast<std::uint32_t>(boundaries_.names.size());
        face.solid = solid;
    }

    void add_walls(std::span<const Vec2> points, std::uint32_t solid) {
        for (std::size_t i = 0; i + 1 < std::max<std::size_t>(points.size(), 2); ++i) {
            const Vec2 way = points[std::min(i + 1, points.size() - 1)] - points[i];
            label(boundaries_.faces.emplace_back(
                      Face::rectangle(Vec3(points[i], bottom_m_), {0, 0, top_m_ - bottom_m_}, Vec3(way, 0))),
                  solid);
        }
    }

    void add_building(const GeoPolygon& polygon) {
        const auto solid = static_cast<std::uint32_t>(boundaries_.solids.size());
        std::vector<std::vector<Vec2>> rings{project(polygon.outline)};
        for (const GeoLine& hole : polygon.holes) rings.push_back(project(hole));
        for (std::vector<Vec2>& ring : rings) {
            if (ring.front() != ring.back()) ring.push_back(ring.front());
            add_walls(ring, solid);
            ring.pop_back();
        }
        const Box2 plot = bounds_of(rings.front());
        boundaries_.solids.push_back({{Vec3(plot.low, bottom_m_), Vec3(plot.high, top_m_)}});
        if (rings.front().size() < 3) {
            boundaries_.solids.back().box = boundaries_.faces.back().box();
            return;
        }
        std::erase_if(rings, [](const std::vector<Vec2>& ring) { return ring.size() < 3; });
        const std::vector<Triangle> triangles = triangulate(rings.front(), std::span(rings).subspan(1));
        for (const double z : {top_m_, bottom_m_}) {
            if (z < 0) continue;
            std::vector<Vec3> positions;
            for (const std::vector<Vec2>& ring : rings)
                for (const Vec2& point : ring) positions.emplace_back(point, z);
            add_faces(
                positions, triangles, [&](std::size_t, Face& face) { label(face, solid); }, boundaries_.faces);
        }
    }

    TangentPlane plane_;
    const ObstacleOptions& options_;
    Boundaries& boundaries_;
    double top_m_ = 0; ///< Of the present feature.
    double bottom_m_ = 0;
    Tally by_storeys_;
    Tally by_option_;
    Tally structures_left_out_;
    Tally left_out_;
};

} // namespace

void add_footprints(const Geodata& geodata, LonLat home, const ObstacleOptions& options, Site& site) {
    Builder builder(home, options, site.boundaries);
    for (const GeoFeature& feature : geodata.features) {
        try {
            builder.add(feature);
        } catch (const Error& error) {
            throw error.at(feature.place);
        }
    }
    builder.add_caveats(site.caveats);
}

} // namespace diorama::envsim
