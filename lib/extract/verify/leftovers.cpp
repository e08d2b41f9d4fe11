#include "extract/verify/leftovers.hpp"

#include "extract/input/drawing.hpp"
#include "extract/measures.hpp"
#include "extract/verify/stations.hpp"
#include "geometry/polyline.hpp"

#include <map>

namespace diorama::extract {
namespace {

/// The part of a drawn line that is not on the course.
struct Unused {
    double length = 0;
    double farthest = 0;
    std::vector<Color> materials;
};

Unused unused_part(const DrawnLine& drawn, const Trace& trace, const Ruler& ruler, const Image& image) {
    const double step = std::max({trace.width / 2, 4.0, static_cast<double>(drawn.points.size()) / 100});
    const std::vector<Vec2> points = resample(drawn.points, false, step);
    Unused unused;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double off = ruler.nearest(points[index]).off;
        if (off <= trace.width + 2) continue;
        unused.length += step;
        unused.farthest = std::max(unused.farthest, off);
        const Vec2 normal = perpendicular(tangent_at(points, false, index));
        unused.materials.push_back(material_at(image, {points[index], normal, drawn.width / 2}));
    }
    return unused;
}

bool is_like_road(const DrawnLine& drawn, const Unused& unused, const Trace& trace,
                  const std::vector<Color>& materials) {
    constexpr double least_share_of_course = 0.1;
    if (drawn.width < 0.6 * trace.drawn_width || drawn.width > 1.7 * trace.drawn_width + 1) return false;
    // An open course may go on in another colour, as through a tunnel, and so may a centre line.
    if (!trace.line.closed || trace.is_centre_line()) return true;
    const Color own = median_color(unused.materials);
    return share_of(materials, [&](Color each) { return difference(each, own) <= same_material; }) >
           least_share_of_course;
}

/// How much of the course follows lines that are narrower than it is elsewhere.
double narrow_length(const Trace& trace, const Ruler& ruler) {
    double length = 0;
    for (const DrawnLine& drawn : trace.drawn)
        if (drawn.width < 0.85 * trace.drawn_width &&
            ruler.nearest(drawn.points[drawn.points.size() / 2]).off < trace.width / 2)
            length += path_length(drawn.points, false);
    return length;
}

} // namespace

Leftovers leftovers_of(const Trace& trace, const Ruler& ruler, const std::vector<Color>& materials,
                       const Image& image) {
    constexpr double least_widths_in_frame = 60;

    const double near = std::max(3 * trace.width, extent_of(trace.line.points) / 16);
    const double narrow = narrow_length(trace, ruler);
    Leftovers left;
    std::map<std::size_t, Vec2> parts; // the length of each, and how much of that is straight
    for (const DrawnLine& drawn : trace.drawn) {
        const Unused unused = unused_part(drawn, trace, ruler, image);
        if (unused.length == 0 || !is_like_road(drawn, unused, trace, materials)) continue;
        const double share = unused.length / ruler.length();
        if (drawn.part > 0) {
            parts[drawn.part] += unused.length * Vec2(1, straight_share(drawn.points));
            continue;
        }
        // A room has corners and alcoves, which are no roads.
        const bool may_be_alcove = drawn.is_dead_end && trace.line.closed && (trace.outlined || !trace.steady);
        if (unused.length < (may_be_alcove ? 4 : 1.5) * trace.width + 4) continue;
        (unused.farthest > near && drawn.width > 0.85 * trace.drawn_width ? left.away : left.beside) += share;
        if (!trace.steady || trace.outlined || drawn.width < 0.92 * trace.drawn_width) continue;
        left.wide += drawn.is_dead_end || drawn.width > 1.1 * trace.drawn_width ? share : 0;
        const bool is_two_lanes = drawn.width > 1.15 * trace.drawn_width + 0.5;
        const bool is_long = unused.length > (is_two_lanes ? 2.5 : 5) * trace.width;
        if (is_long &&
            (is_two_lanes || (drawn.is_dead_end ? 2 * unused.farthest < unused.length : 2 * narrow > unused.length)))
            left.bolder += share;
    }
    for (const auto& [part, lengths] : parts)
        if (lengths.y < 0.8 * lengths.x || lengths.x < least_widths_in_frame * trace.drawn_width)
            left.apart = std::max(left.apart, lengths.x / ruler.length());
    return left;
}

} // namespace diorama::extract
