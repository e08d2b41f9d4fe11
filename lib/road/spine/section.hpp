#pragma once

#include "geometry/mesh.hpp"
#include "road/input/course_input.hpp"

#include <optional>
#include <string>
#include <vector>

namespace diorama::road {

enum class Shape { ribbon, tube, channel };

/// Of a tube or a profile.
inline constexpr int most_section_points = 1'000;

/// A user's cross-section: x to the right and y up, as the driver sees it.
struct Profile {
    std::vector<Vec2> points; ///< Left to right if open, clockwise if closed; no two neighbours are equal.
    bool closed = false;
};

/// The profile in a file of points. Throws Error for one that has no width, or crosses itself.
[[nodiscard]] Profile profile_from(const CourseInput& input);

struct SectionOptions {
    Shape shape = Shape::ribbon;
    std::optional<Profile> profile; ///< In place of the shape.
    double radius = 2;
    int sides = 16;
    double wall_height = 0.5;
    double thickness = 0;   ///< Above zero, a ribbon or channel is a solid.
    double kerb_width = 0;  ///< Above zero, a ribbon or channel has kerbs in its bends.
    double rail_height = 0; ///< Above zero, a ribbon has a guard rail on each side.

    [[nodiscard]] bool is_tube() const { return shape == Shape::tube && !profile; }
};

struct SectionPoint {
    double span = 0;  ///< To the right, in half-widths of the road on that side,
    double aside = 0; ///< and then this much further, in world units.
    double up = 0;

    [[nodiscard]] Vec2 placed(double left, double right) const {
        return {span * (span < 0 ? left : right) + aside, up};
    }
};

/// A line along the road that has one normal and one texture coordinate across. A crease has two at one point.
struct Column {
    std::uint32_t point = 0;
    std::uint32_t before = 0; ///< The surface runs across the road from this point
    std::uint32_t after = 0;  ///< to that one.
    double u = 0;
    int edge = 0; ///< -1 or 1 for a barrier, whose texture runs along the left or the right edge, not the middle.
};

/// Neighbouring columns with a smooth surface between them. It faces up where it runs from left to right.
struct Strip {
    std::string part;
    std::uint32_t first_column = 0;
    std::uint32_t sides = 0;
};

/// What is swept along the centreline.
struct Section {
    std::vector<SectionPoint> points;
    std::vector<Column> columns;
    std::vector<Strip> strips;
    std::vector<Triangle> cap; ///< Closes the solid parts at the start of an open course.
    bool round = false;        ///< A tube, which tilts with the slope; all else stands upright.
    bool is_flat = false;      ///< A ribbon or a channel: a flat road, and maybe a barrier along each edge.
    double texture_size = 1;   ///< The distance across that one unit of u covers.
    double overhang = 0;       ///< The most that a point or a kerb lies beyond the edge.
    double highest = 0;        ///< Of the points, above the surface or a tube's axis.
    double lowest = 0;
    double finest = 0;     ///< The shortest side.
    double opened_top = 0; ///< Where a junction opens a barrier, its top sinks to here, just under the surface.
    Vec2 kerb{0};          ///< From how far beyond the edge to how far; inside it if there is a barrier.

    [[nodiscard]] bool has_barriers() const { return is_flat && highest > 0; }
};

/// `width` is the road's usual width, by which the texture is laid out.
[[nodiscard]] Section make_section(const SectionOptions& options, double width);

} // namespace diorama::road
