#include "road/input/geo_course.hpp"

#include "base/maths.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// On the WGS 84 ellipsoid, from its centre; x points to longitude 0.
Vec3 earth_point(Vec2 degrees) {
    constexpr double equator_radius_m = 6'378'137;
    constexpr double eccentricity_squared = 6.69437999014e-3;
    const maths::SinCos longitude = maths::sin_cos_deg(degrees.x);
    const maths::SinCos latitude = maths::sin_cos_deg(degrees.y);
    const double radius = equator_radius_m / std::sqrt(1 - eccentricity_squared * latitude.sin * latitude.sin);
    return radius *
           Vec3{latitude.cos * longitude.cos, latitude.cos * longitude.sin, (1 - eccentricity_squared) * latitude.sin};
}

/// The arrays of positions in a GeoJSON file.
struct GeoShapes {
    std::vector<JsonView> lines;
    std::vector<JsonView> outlines; ///< Of polygons, which is how map editors save a loop.
};

void find_shapes(const JsonView& object, GeoShapes& shapes) {
    const std::string_view type = object.at("type").text();
    if (type == "FeatureCollection" || type == "GeometryCollection") {
        for (const JsonView& item : object.at(type == "FeatureCollection" ? "features" : "geometries").items())
            find_shapes(item, shapes);
    } else if (type == "Feature") {
        if (const auto geometry = object.find("geometry")) find_shapes(*geometry, shapes);
    } else if (type == "LineString") {
        shapes.lines.push_back(object.at("coordinates"));
    } else if (type == "MultiLineString") {
        std::ranges::copy(object.at("coordinates").items(), std::back_inserter(shapes.lines));
    } else if (type == "Polygon") {
        if (const auto rings = object.at("coordinates").items(); !rings.empty()) shapes.outlines.push_back(rings[0]);
    } else if (type != "Point" && type != "MultiPoint" && type != "MultiPolygon") {
        object.at("type").fail(in_quotes(type) + " is not a GeoJSON type", "write it exactly, as in 'LineString'");
    }
}

CourseRow read_position(const JsonView& position) {
    const std::vector<JsonView> cells = position.items();
    if (cells.size() < 2) position.fail("this is not a position", "write [longitude, latitude] or add an elevation");
    const bool has_height = cells.size() > 2 && !cells[2].is_null();
    return {{cells[0].number(), cells[1].number()}, has_height ? std::optional(cells[2].number()) : std::nullopt};
}

/// Without its namespace prefix.
std::string_view local_name(const pugi::xml_node& node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> children(const pugi::xml_node& parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    std::ranges::copy_if(parent.children(), std::back_inserter(found),
                         [&](const auto& child) { return local_name(child) == name; });
    return found;
}

std::vector<pugi::xml_node> gpx_points(const pugi::xml_node& gpx) {
    const std::vector<pugi::xml_node> tracks = children(gpx, "trk");
    const std::vector<pugi::xml_node> routes = children(gpx, "rte");
    if ((tracks.empty() ? routes : tracks).size() > 1)
        throw Error("the file holds several tracks or routes", "keep the one that is the course");
    if (tracks.empty()) return routes.empty() ? children(gpx, "wpt") : children(routes.front(), "rtept");
    std::vector<pugi::xml_node> points;
    for (const pugi::xml_node& segment : children(tracks.front(), "trkseg"))
        std::ranges::copy(children(segment, "trkpt"), std::back_inserter(points));
    return points;
}

CourseRow read_gpx_point(const pugi::xml_node& point, std::size_t line) {
    const auto number = [&](std::string_view text, const std::string& what) {
        const auto value = parse_number(trim(text));
        if (!value)
            throw Error(Place{.line = line},
                        text.empty() ? what + " is missing" : what + " " + in_quotes(text) + " is not a number");
        return *value;
    };
    CourseRow row{{number(point.attribute("lon").value(), "lon"), number(point.attribute("lat").value(), "lat")}};
    for (const pugi::xml_node& elevation : children(point, "ele"))
        if (!elevation.text().empty()) row.height = number(elevation.text().get(), "ele");
    return row;
}

} // namespace

CourseInput projected(CourseInput input) {
    constexpr double farthest_m = 1e6; // where the plane has shrunk lengths by about 1%
    std::vector<CourseRow>& rows = input.course.rows;
    course_row_limit.enforce(static_cast<double>(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (std::abs(rows[i].position.x) <= 360 && std::abs(rows[i].position.y) <= 90) continue;
        throw Error(input.place_of(i), "this is not a longitude and a latitude in degrees",
                    "check their order, or export the course in WGS 84");
    }
    const Vec2 origin_deg = rows.front().position;
    const Vec3 origin = earth_point({0, origin_deg.y});
    const maths::SinCos latitude = maths::sin_cos_deg(origin_deg.y);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Vec3 offset = earth_point(rows[i].position - Vec2{origin_deg.x, 0}) - origin;
        if (glm::length(offset) > farthest_m)
            throw Error(input.place_of(i), "the point is over 1000 km from the first",
                        "remove it, or split the course");
        rows[i].position = {offset.y, offset.z * latitude.cos - offset.x * latitude.sin};
    }
    input.course.units = CourseUnits::metres;
    input.origin_deg = origin_deg;
    return input;
}

CourseInput survey_of_geojson(const JsonView& root) {
    GeoShapes shapes;
    find_shapes(root, shapes);
    CourseInput input{.list_name = "coordinates"};
    std::vector<CourseRow>& rows = input.course.rows;
    for (const JsonView& line : shapes.lines.empty() ? shapes.outlines : shapes.lines) {
        const std::size_t first = rows.size();
        std::ranges::transform(line.items(), std::back_inserter(rows), read_position);
        if (first > 0 && first < rows.size() && rows[first].position != rows[first - 1].position)
            line.fail("this line does not start where the one before ends",
                      "keep only the lines of the course, in order");
    }
    if (rows.empty()) throw Error("the GeoJSON holds no LineString or Polygon");
    return projected(std::move(input));
}

CourseInput survey_of_gpx(std::string_view text) {
    std::size_t counted = 0;
    std::size_t line = 1;
    const auto line_at = [&](std::ptrdiff_t offset) {
        const std::size_t end = std::clamp(static_cast<std::size_t>(offset), counted, text.size());
        line += count_line_ends(text.substr(counted, end - counted));
        counted = end;
        return line;
    };
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed =
        xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed) throw Error(Place{.line = line_at(parsed.offset)}, "broken XML: " + lower_case(parsed.description()));
    if (local_name(xml.document_element()) != "gpx")
        throw Error("this XML is not GPX", "export the course as GPX or GeoJSON");

    CourseInput input;
    for (const pugi::xml_node& point : gpx_points(xml.document_element())) {
        input.lines.push_back(line_at(point.offset_debug()));
        input.course.rows.push_back(read_gpx_point(point, input.lines.back()));
    }
    if (input.lines.empty()) throw Error("the GPX holds no points");
    return projected(std::move(input));
}

} // namespace diorama::road
