#include "extract/centering.hpp"

#include "extract/measures.hpp"
#include "extract/section.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {
namespace {

constexpr double points_in_width = 3;

/// Whether a section holds this stretch of road alone. A pen keeps its width, so a much wider stroke is two. Outlines
/// are free to widen, and hold two only where the line keeps to one side of them.
bool is_single(const Section& section, bool outlined, double usual) {
    const double extra = section.width() - usual;
    if (!outlined) return section.width() > 0 && extra <= 0.3 * usual + 0.5;
    return section.width() > 0 && (extra <= 0.1 * usual || std::abs(section.middle()) < extra / 4);
}

/// The width to expect at each point: the median of those around, which a crossing is too short to sway.
std::vector<double> expected_widths(const std::vector<Section>& sections, bool outlined, double usual) {
    constexpr auto reach = static_cast<std::size_t>(5 * points_in_width);
    std::vector<double> expected;
    std::vector<double> around;
    for (std::size_t index = 0; index < sections.size(); ++index) {
        around.clear();
        for (std::size_t near = index - std::min(index, reach); near < std::min(index + reach + 1, sections.size());
             near += 3)
            if (is_single(sections[near], outlined, usual)) around.push_back(sections[near].width());
        expected.push_back(around.empty() ? usual : median(around));
    }
    return expected;
}

bool is_free(const Section& section, double expected) {
    return section.width() > 0 && section.width() <= 1.1 * expected + 0.5;
}

/// How far along the normal the middle of the road lies; 0 where neither edge tells.
double shift_of(const Section& section, double expected) {
    if (is_free(section, expected)) return section.middle();
    const double slack = std::min(section.ahead, section.behind) - expected / 2;
    if (section.width() == 0 || slack > expected / 4) return 0;
    return section.ahead < section.behind ? slack : -slack;
}

void centre_once(Line& line, const Surface& surface, double width) {
    const double reach = (surface.outlined ? 2.5 : 1.3) * width + 1;
    std::vector<Vec2> normals;
    std::vector<Section> sections;
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        normals.push_back(perpendicular(tangent_at(line.points, line.closed, index)));
        sections.push_back(section_at(surface, line.points[index], normals.back(), reach));
    }
    line.widths = expected_widths(sections, surface.outlined, width);
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        line.points[index] += shift_of(sections[index], line.widths[index]) * normals[index];
        if (is_free(sections[index], line.widths[index])) line.widths[index] = sections[index].width();
    }
}

/// Puts a point between every two, on the cubic through their neighbours (Dyn, Levin and Gregory, 1987).
template <class Value>
std::vector<Value> subdivided(const std::vector<Value>& values, bool closed) {
    const std::size_t count = values.size();
    std::vector<Value> finer;
    for (std::size_t index = 0; index < segment_count(count, closed); ++index) {
        const Value middle = (values[index] + values[(index + 1) % count]) / 2.0;
        const Value outer = (values[(index + count - 1) % count] + values[(index + 2) % count]) / 2.0;
        const bool at_end = !closed && (index == 0 || index + 2 == count);
        finer.insert(finer.end(), {values[index], at_end ? middle : middle + (middle - outer) / 8.0});
    }
    if (!closed) finer.push_back(values.back());
    return finer;
}

} // namespace

Line centred(std::vector<Vec2> rough, bool closed, const Surface& surface, double width) {
    const double spacing = std::max(width / points_in_width, 1.5);
    Line line{.points = std::move(rough), .closed = closed};
    // The first round needs steady normals more than it needs true corners.
    for (const double blur : {1.5, 1.0}) {
        line.points = smooth(resample(line.points, closed, spacing), closed, blur);
        centre_once(line, surface, width);
    }
    // Blurring what a blur took away, and adding it back, removes the jitter without cutting the bends.
    constexpr double jitter_blur = 1.5;
    const std::vector<Vec2> blurred = smooth(line.points, closed, jitter_blur);
    const std::vector<Vec2> twice = smooth(blurred, closed, jitter_blur);
    for (std::size_t index = 0; index < blurred.size(); ++index)
        line.points[index] = 2.0 * blurred[index] - twice[index];

    if (surface.outlined) {
        line.widths = smooth(line.widths, closed, points_in_width);
    } else {
        line.widths.assign(line.points.size(), median(line.widths));
    }
    constexpr double widest_spacing_px = 4;
    for (std::size_t parts = 1; spacing > widest_spacing_px * static_cast<double>(parts); parts *= 2)
        line = {subdivided(line.points, closed), subdivided(line.widths, closed), closed};
    return line;
}

} // namespace diorama::extract
