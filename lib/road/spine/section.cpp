#include "road/spine/section.hpp"

#include "base/maths.hpp"
#include "geometry/box.hpp"
#include "geometry/crossings.hpp"
#include "geometry/polyline.hpp"
#include "geometry/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::road {
namespace {

constexpr Limit profile_point_limit{"points in a profile", most_section_points};

/// A point of an outline, and the part that the side after it belongs to.
struct Corner {
    SectionPoint point;
    const char* part;
};

struct Outline {
    std::vector<Corner> corners;
    bool closed = false; ///< Then it runs clockwise.
};

std::vector<Outline> ribbon(const SectionOptions& options) {
    Outline road{{{{-1, 0, 0}, "road"}, {{0, 0, 0}, "road"}, {{1, 0, 0}, "base"}}, options.thickness > 0};
    if (road.closed)
        for (const double span : {1, 0, -1}) road.corners.push_back({{span, 0, -options.thickness}, "base"});
    if (options.rail_height == 0) return {road};

    // A barrier whose foot is sunk a little, so that it leaves no slit beside the road and shares no edge with it.
    const double top = options.rail_height;
    const double thick = top / 4;
    const double foot = options.thickness > 0 ? -options.thickness / 2 : -thick;
    const auto rail = [&](double span, double from, double to) {
        return Outline{{{{span, from, foot}, "rail"},
                        {{span, from, top}, "rail"},
                        {{span, to, top}, "rail"},
                        {{span, to, foot}, "rail"}},
                       true};
    };
    return {road, rail(-1, -thick, 0), rail(1, 0, thick)};
}

Outline channel(const SectionOptions& options) {
    const double top = options.wall_height;
    const double thick = options.thickness;
    Outline outline{
        {{{-1, 0, top}, "wall"}, {{-1, 0, 0}, "road"}, {{0, 0, 0}, "road"}, {{1, 0, 0}, "wall"}, {{1, 0, top}, "wall"}},
        thick > 0};
    if (outline.closed) {
        outline.corners.insert(outline.corners.end(), {{{1, thick, top}, "wall"},
                                                       {{1, thick, -thick}, "base"},
                                                       {{0, 0, -thick}, "base"},
                                                       {{-1, -thick, -thick}, "wall"},
                                                       {{-1, -thick, top}, "wall"}});
    }
    return outline;
}

/// It starts at the bottom, where a texture's seam is least seen.
Outline tube(const SectionOptions& options) {
    Outline outline{.closed = true};
    for (int side = 0; side < options.sides; ++side) {
        const auto [sin, cos] = maths::sin_cos_deg(360.0 * side / options.sides);
        outline.corners.push_back({{-sin, 0, -cos * options.radius}, "tube"});
    }
    return outline;
}

/// Each half of the road is repaired by itself, so a side that passes the centreline gets a point there.
Outline custom(const Profile& profile) {
    const Box2 box = bounds_of(profile.points);
    const double half_width = std::max(-box.low.x, box.high.x);
    Outline outline{.closed = profile.closed};
    for (std::size_t i = 0; i < profile.points.size(); ++i) {
        const Vec2 point = profile.points[i];
        const Vec2 next = profile.points[(i + 1) % profile.points.size()];
        outline.corners.push_back({{point.x / half_width, 0, point.y}, "road"});
        if (i < segment_count(profile.points.size(), profile.closed) && point.x * next.x < 0)
            outline.corners.push_back({{0, 0, glm::mix(point.y, next.y, point.x / (point.x - next.x))}, "road"});
    }
    return outline;
}

std::vector<Vec2> shape_of(const Outline& outline, double width) {
    std::vector<Vec2> shape;
    shape.reserve(outline.corners.size());
    for (const Corner& corner : outline.corners) shape.push_back(corner.point.placed(width / 2, width / 2));
    return shape;
}

void add_outline(Section& section, const Outline& outline, double width) {
    const std::vector<Vec2> shape = shape_of(outline, width);
    const std::size_t count = shape.size();
    const auto first_point = static_cast<std::uint32_t>(section.points.size());
    const auto index = [&](std::size_t i) { return first_point + static_cast<std::uint32_t>(i % count); };
    const auto side = [&](std::size_t i) { return shape[(i + 1) % count] - shape[i % count]; };
    const auto is_smooth = [&](std::size_t i) {
        constexpr double crease_cosine = 0.8; // 37 degrees
        if (!outline.closed && (i == 0 || i + 1 == count)) return false;
        return section.round || glm::dot(glm::normalize(side(i + count - 1)), glm::normalize(side(i))) > crease_cosine;
    };

    double across = 0;
    for (std::size_t i = 0; i < segment_count(count, outline.closed); ++i) {
        const std::string part = outline.corners[i].part;
        const bool same_part = i > 0 && part == section.strips.back().part;
        const int edge = part == "rail" || part == "wall" ? (outline.corners[i].point.span < 0 ? -1 : 1) : 0;
        if (!same_part) across = 0;
        if (!same_part || !is_smooth(i)) {
            section.strips.push_back({part, static_cast<std::uint32_t>(section.columns.size())});
            section.columns.push_back(
                {index(i), index(is_smooth(i) ? i + count - 1 : i), index(i + 1), across / section.texture_size, edge});
        }
        across += glm::length(side(i));
        section.columns.push_back(
            {index(i + 1), index(i), index(is_smooth(i + 1) ? i + 2 : i + 1), across / section.texture_size, edge});
        ++section.strips.back().sides;
        section.finest = std::min(section.finest, glm::length(side(i)));
    }
    for (const auto& [point, part] : outline.corners) {
        section.points.push_back(point);
        section.overhang = std::max(section.overhang, std::abs(point.aside));
        section.highest = std::max(section.highest, point.up);
        section.lowest = std::min(section.lowest, point.up);
    }
    if (!outline.closed) return;
    for (const auto& [a, b, c] : triangulate(shape)) section.cap.push_back({index(a), index(b), index(c)});
}

} // namespace

Profile profile_from(const CourseInput& input) {
    profile_point_limit.enforce(static_cast<double>(input.course.rows.size()));
    Profile profile;
    std::vector<Vec2>& points = profile.points;
    for (const CourseRow& row : input.course.rows) {
        if (std::max(std::abs(row.position.x), std::abs(row.position.y)) > largest_coordinate)
            throw Error("a point of the profile is beyond 1e10");
        if (points.empty() || glm::distance(row.position, points.back()) > smallest_size)
            points.push_back(row.position);
    }
    const bool ends_meet = points.size() > 2 && glm::distance(points.front(), points.back()) <= smallest_size;
    if (ends_meet) points.pop_back();
    profile.closed = ends_meet || input.course.closed.value_or(false);

    if (bounds_of(points).size().x <= smallest_size)
        throw Error("the profile has no width", "give rows of x to the right and y up");
    if (!self_crossings(points, profile.closed).empty()) throw Error("the profile crosses itself");
    if (profile.closed && signed_area(points) == 0) throw Error("the profile is closed but encloses nothing");
    if (profile.closed ? signed_area(points) > 0 : points.front().x > points.back().x) std::ranges::reverse(points);
    return profile;
}

Section make_section(const SectionOptions& options, double width) {
    const std::vector<Outline> outlines = options.profile                   ? std::vector{custom(*options.profile)}
                                          : options.shape == Shape::tube    ? std::vector{tube(options)}
                                          : options.shape == Shape::channel ? std::vector{channel(options)}
                                                                            : ribbon(options);
    Section section{
        .round = options.is_tube(), .texture_size = width, .finest = std::numeric_limits<double>::infinity()};
    if (options.profile || section.round)
        section.texture_size = path_length(shape_of(outlines.front(), width), outlines.front().closed);
    for (const Outline& outline : outlines) add_outline(section, outline, width);
    section.is_flat = !options.profile && !section.round;
    if (!section.is_flat) return section;

    constexpr double sunk_in_widths = 0.02;
    section.opened_top = std::max(-sunk_in_widths * width, section.lowest < 0 ? section.lowest / 4 : -section.highest);
    section.kerb = section.has_barriers() ? Vec2{-options.kerb_width, 0} : Vec2{0, options.kerb_width};
    if (-section.kerb.x >= width / 2)
        throw Error("--kerbs: between barriers they lie on the road, and would cover it", "make them narrower");
    section.overhang = std::max(section.overhang, section.kerb.y);
    return section;
}

} // namespace diorama::road
