#include "extract/trace/steps.hpp"

#include "vision/chord.hpp"

namespace diorama::extract {
namespace {

constexpr double points_in_width = 3;

/// Whether a section holds this stretch of road alone. A pen keeps its width, so a much wider stroke is two. A road
/// that is free to widen holds two only where the line keeps to one side of it.
bool is_single(const Section& section, bool varies, double usual) {
    const double extra = section.width() - usual;
    if (!varies) return section.width() > 0 && extra <= 0.3 * usual + 0.5;
    return section.width() > 0 && (extra <= 0.1 * usual || std::abs(section.middle()) < extra / 4 + usual / 4);
}

/// The width to expect at each point: the median of those around, which a crossing is too short to sway.
std::vector<double> expected_widths(const std::vector<Section>& sections, bool varies, double usual) {
    constexpr auto reach = static_cast<std::size_t>(5 * points_in_width);
    std::vector<double> expected;
    std::vector<double> around;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        around.clear();
        for (std::size_t near = index - std::min(index, reach); near < std::min(index + reach + 1, sections.size());
             near += 3)
            if (is_single(sections[near], varies, usual)) around.push_back(sections[near].width());
        expected.push_back(around.empty() ? usual : median(around));
    }
    return expected;
}

/// Whether both edges of a section are the road's own.
bool is_free(const Section& section, double expected, bool varies) {
    constexpr double most_swell = 2;
    if (section.width() == 0) return false;
    return section.width() <= 1.1 * expected + 0.5 ||
           (varies && section.width() <= most_swell * expected && is_single(section, varies, expected));
}

/// How far along the normal the middle of the road lies, going by its nearer edge; 0 where that is too far to tell.
double shift_of(const Section& section, double expected) {
    const double slack = std::min(section.ahead, section.behind) - expected / 2;
    if (section.width() == 0 || slack > expected / 4) return 0;
    return section.ahead < section.behind ? slack : -slack;
}

/// Where a disc as wide as the road comes to rest when it rolls into a corner; nothing if there is no room for it.
/// A neck stops it, since beyond one lies something else, such as the number of a turn. So does a thin wall, unless the
/// road `is_painted` with lines there. If it would roll more than `most_widths` in one lane, that is a side road, and
/// it stays.
std::optional<Vec2> roll_into_corner(const Bitmap& mask, Vec2 from, Vec2 way, double width, double most_widths,
                                     bool is_painted) {
    constexpr int probes = 24;
    constexpr Vec2 turn{0.9659, 0.2588}; // from one probe to the next
    constexpr int most_misses = 4;
    constexpr int steps_in_width = 16;
    constexpr int most_steps = 4 * steps_in_width;
    constexpr double widths_in_pocket = 1.6; // a junction of two roads is narrower
    const Vec2 step = width / steps_in_width * way;
    std::optional<Vec2> rest;
    Vec2 at = from;
    for (int steps = 0, rolled = 0; steps < most_steps && rolled < most_widths * steps_in_width; ++steps) {
        rolled += shortest_chord(mask, at, 2 * width) < widths_in_pocket * width ? 1 : 0;
        Vec2 probe = 0.45 * width * perpendicular(way);
        const auto is_walled = [&](double slant) {
            return share_covered(mask, at, at + 0.4 * width * way + slant * probe) < 1;
        };
        if (rest && !is_painted && is_walled(0) && is_walled(0.25) && is_walled(-0.25)) return rest;
        if (!covers(mask, at + 0.9 * probe) && !covers(mask, at - 0.9 * probe)) return rest;
        int misses = 0;
        Vec2 push{};
        for (int index = 0; index < probes; ++index, probe = turn.x * probe + turn.y * perpendicular(probe))
            if (!covers(mask, at + probe)) ++misses, push -= probe;
        const bool is_blocked = rest && misses > most_misses;
        if (is_blocked && std::abs(cross(way, push)) <= 0.4 * glm::length(push)) return rest;
        if (misses <= most_misses) rest = at - step;
        at += (is_blocked ? Vec2(0) : step) + cross(way, push) / probes * perpendicular(way);
    }
    return rest ? std::optional(from) : std::nullopt;
}

/// Moves a point, and by less and less the `arm` points on each side.
void pull(Line& line, std::size_t index, std::size_t arm, Vec2 shift) {
    const std::size_t count = line.points.size();
    for (std::size_t step = 1; step < 2 * arm; ++step)
        line.points[(index + step + count - arm) % count] +=
            shift * (1 - std::abs(static_cast<double>(step) / static_cast<double>(arm) - 1));
}

/// Outward from a bend, and as long as the sine of half the turn between the points `arm` before and after it.
Vec2 bulge_at(const Line& line, std::size_t index, std::size_t arm) {
    const std::size_t count = line.points.size();
    if (line.closed ? count <= 2 * arm : index < arm || index + arm >= count) return {};
    const Vec2 in = line.points[index % count] - line.points[(index + count - arm) % count];
    const Vec2 back = line.points[index % count] - line.points[(index + arm) % count];
    return (in + back) / (glm::length(in) + glm::length(back) + 1e-9);
}

/// Thinning and blurring cut sharp corners, where the inner edge tells nothing, and so does the bridge over a gap. This
/// draws each one out to the outer edge. Returns the corners where something hides part of the road.
std::vector<Vec2> reach_into_corners(Line& line, const Surface& surface, const std::vector<double>& widths,
                                     bool steady) {
    const Bitmap& mask = surface.mask;
    constexpr std::size_t arm = 5;       // points
    constexpr double least_bulge = 0.55; // a turn of 67 degrees
    const std::size_t count = line.points.size();
    std::vector<double> bulges(count);
    for (std::size_t index = 0; index < count; ++index) bulges[index] = glm::length(bulge_at(line, index, arm));
    std::vector<Vec2> hidden;
    for (std::size_t index = 0; index < count; ++index) {
        const auto near = [&](std::size_t step) { return (index + step + count - arm) % count; }; // itself at `arm`
        // A bump in a straight is no corner.
        if (bulges[index] < least_bulge || bulges[index] < bulges[near(arm - 1)] ||
            bulges[index] <= bulges[near(arm + 1)] || glm::length(bulge_at(line, index, 2 * arm)) < least_bulge * 2 / 3)
            continue;
        const Vec2 way = unit_or(bulge_at(line, index, arm), Vec2(0));
        bool is_painted = false;
        for (std::size_t step = 0; step < 2 * arm && !surface.is_room; ++step)
            is_painted |= share_covered(mask, line.points[near(step)], line.points[near(step + 1)]) < 1 ||
                          line.widths[near(step)] < widths[index] / 2;
        // A room may widen in a corner. A pen does not.
        const double width = std::max(widths[index], steady || is_painted ? 0 : line.widths[index]);
        // The sharper the corner, the farther out its two arms meet. Paint may have blunted it.
        const double most_widths = 1 / std::sqrt(1.001 - bulges[index] * bulges[index]) + (is_painted ? 0.6 : -0.6);
        const std::optional<Vec2> tip = roll_into_corner(mask, line.points[index], way, width, most_widths, is_painted);
        if (!tip && covers(mask, line.points[index]) && (is_painted || line.widths[index] < 0.8 * width))
            hidden.push_back(line.points[index]);
        const Vec2 shift = tip.value_or(line.points[index]) - line.points[index];
        // It may have rolled onto another stretch that this one touches.
        if (glm::dot(shift, way) <= 0 ||
            glm::distance(line.points[line.nearest(*tip)], *tip) < 0.6 * glm::length(shift))
            continue;
        pull(line, index, arm, shift);
    }
    return hidden;
}

/// Returns the widths that were expected.
std::vector<double> centre_once(Line& line, const Surface& surface, double width, bool varies) {
    const double reach = 2.5 * width + 1;
    std::vector<Vec2> normals;
    std::vector<Section> sections;
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        normals.push_back(perpendicular(tangent_at(line.points, line.closed, index)));
        sections.push_back((varies ? clearance_at : section_at)(surface, line.points[index], normals.back(), reach));
    }
    std::vector<double> expected = line.widths = expected_widths(sections, varies, width);
    for (std::size_t index = 0; index < sections.size(); ++index) {
        const bool free = is_free(sections[index], expected[index], varies);
        line.points[index] +=
            (free ? sections[index].middle() : shift_of(sections[index], expected[index])) * normals[index];
        if (free) line.widths[index] = sections[index].width();
    }
    return expected;
}

/// Bends a line round the obstacles that it comes near, through the wider way past. Returns where it still meets one.
std::vector<Vec2> avoid_obstacles(Line& line, const Surface& surface, double width) {
    const std::size_t count = line.points.size();
    const auto arm = std::min(static_cast<std::size_t>(width * static_cast<double>(count) / line.length()), count / 2);
    for (std::size_t index = line.closed ? 0 : arm; index + (line.closed ? 0 : arm) < count; ++index) {
        const Station here{line.points[index], perpendicular(tangent_at(line.points, line.closed, index))};
        const auto way_at = [&](double aside) { return section_at(surface, here.aside(aside), here.normal, width); };
        if (const Section own = way_at(0); std::min(own.ahead, own.behind) > std::min(width / 8, own.width() / 3))
            continue;
        const double aside =
            std::ranges::max({0.0, -width / 3, width / 3}, {}, [&](double each) { return way_at(each).width(); });
        pull(line, index, arm, (aside + way_at(aside).middle()) * here.normal);
    }
    for (std::size_t index = 1; index < count; ++index)
        if (share_covered(surface.mask, line.points[index - 1], line.points[index]) < 1) return {line.points[index]};
    return {};
}

/// The last width of a skeleton veers into a corner. In its place the line runs straight on, as far as the centre of a
/// round end, or to the edge of the picture.
void straighten_ends(std::vector<Vec2>& points, const Bitmap& mask, double width) {
    for (int end = 0; end < 2; ++end) {
        std::ranges::reverse(points);
        const Vec2 tip = points.back();
        while (points.size() > 3 && glm::distance(points.back(), tip) < width) points.pop_back();
        const Vec2 last = points.back();
        const Vec2 before = *std::find_if(points.rbegin(), points.rend() - 1,
                                          [&](Vec2 point) { return glm::distance(point, last) > width / 2 + 3; });
        const Vec2 onward = direction(before, last);
        double reach = 0;
        while (reach < 2 * width && covers(mask, last + (reach + 1) * onward)) ++reach;
        if (mask.contains(glm::round(last + (reach + 1) * onward))) reach -= width / 2 - 0.5;
        if (reach > 0) points.push_back(last + reach * onward);
    }
}

} // namespace

void centre(Trace& trace, const Surface& surface) {
    constexpr double widths_in_wide_road = 100;
    Line& line = trace.line;
    const double width = trace.width;
    const bool closed = line.closed;
    const bool varies = !trace.steady || (surface.outlined && trace.shared == 0);
    const double spacing = std::max(width / points_in_width, 1.5);
    if (!closed) straighten_ends(line.points, surface.mask, width);
    std::vector<Vec2> hidden;
    // The first round needs steady normals more than it needs true corners.
    for (const double blur : varies ? std::vector{0.8, 0.5, 0.5} : std::vector{1.5, 1.0}) {
        line.points = smooth(resample(line.points, closed, spacing), closed, blur);
        hidden = reach_into_corners(line, surface, centre_once(line, surface, width, varies), trace.steady);
    }
    if (!varies && surface.dilation == 0 && line.length() < widths_in_wide_road * width)
        trace.doubts.insert(trace.doubts.end(), hidden.begin(), hidden.end());
    // Blurring what a blur took away, and adding it back, removes the jitter without cutting the bends.
    const double jitter_blur = varies ? 1 : 1.5;
    const std::vector<Vec2> blurred = smooth(line.points, closed, jitter_blur);
    const std::vector<Vec2> twice = smooth(blurred, closed, jitter_blur);
    for (std::size_t index = 0; index < blurred.size(); ++index)
        line.points[index] = 2.0 * blurred[index] - twice[index];

    if (varies) {
        line.widths = smooth(line.widths, closed, points_in_width);
    } else {
        line.widths.assign(line.points.size(), median(line.widths));
    }
    constexpr double widest_spacing_px = 4;
    if (spacing > widest_spacing_px) line = curve_through(line, widest_spacing_px);
    if (surface.is_room && trace.gaps.empty())
        std::ranges::copy(avoid_obstacles(line, surface, width), std::back_inserter(trace.doubts));
}

} // namespace diorama::extract
