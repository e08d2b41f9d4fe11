#include "extract/verify/measures.hpp"

#include "base/maths.hpp"
#include "extract/nearest.hpp"

#include <map>

namespace diorama::extract {
namespace {

using Stations = std::vector<Station>;

constexpr int same_material = 48; // out of 255: colours that differ by no more

/// The colour of the road, whatever lines are painted along it.
Color material_at(const Image& image, const Station& station) {
    std::vector<Color> across;
    for (const double share : {-0.7, -0.45, 0.0, 0.45, 0.7})
        across.push_back(color_at(image, station.aside(share * std::max(station.half_width - 0.75, 0.0))));
    return median_color(std::move(across));
}

void measure_shape(Measures& seen, const Trace& trace, const Stations& stations, const LineIndex& course) {
    const auto bends = [&](double step) {
        const Stations even = stations_along(trace.line, course.length() / step);
        double sum = 0;
        for (std::size_t index = 0; index < segment_count(even.size(), trace.line.closed); ++index)
            sum += glm::distance(even[index].normal, even[(index + 1) % even.size()].normal);
        return sum / (2 * maths::pi);
    };
    seen.turns = bends(course.length() / 40);
    seen.small_turns = bends(std::max(trace.width / 2, course.length() / 600));
    const std::vector<Vec2> fine = resample(trace.line.points, trace.line.closed, std::max(trace.width / 2, 2.0));
    for (std::size_t index = 2; index < fine.size(); ++index)
        if (glm::dot(direction(fine[index - 2], fine[index - 1]), direction(fine[index - 1], fine[index])) < 0.35)
            ++seen.kinks;

    seen.upright =
        share_of(stations, [](const Station& each) { return std::abs(each.normal.x * each.normal.y) < 0.02; });
    const Vec2 centre = bounds_of(trace.line.points).centre();
    const double radius = glm::distance(stations[0].at, centre);
    seen.round = share_of(
        stations, [&](const Station& each) { return std::abs(glm::distance(each.at, centre) - radius) < radius / 12; });
    for (const Vec2 flip : {Vec2(-1, 1), Vec2(1, -1)}) {
        Line image{.closed = trace.line.closed};
        for (const Station& each : stations) image.points.push_back(centre + (each.at - centre) * flip);
        seen.mirrored = std::max(seen.mirrored, course.share_near(image, trace.width / 4 + 1));
    }
}

void measure_edges(Measures& seen, const Trace& trace, Stations sides, const LineIndex& course, const Image& image,
                   const EdgeMap& edges) {
    for (const Station& station : Stations(sides)) sides.push_back({station.at, -station.normal, station.half_width});
    // Where a centre line or a steady width shows that the road runs into itself, no edge is to be expected between the
    // two stretches.
    if (trace.is_centre_line() || trace.steady)
        std::erase_if(sides, [&](const Station& side) {
            return course.nearest(side.aside(1.3 * side.half_width)).off < side.half_width;
        });
    const double slack = std::abs(trace.dilation);
    seen.explained = edges.shares_along(trace.line, trace.width / 4 + edges.cell() + 2 + slack);
    seen.bounded = share_of(sides, [&](const Station& side) {
        return edges.has_edge_near(side.aside(side.half_width), 0.4 * side.half_width + 1 + slack);
    });

    std::vector<double> steps;
    std::vector<double> changes; // of the ground, from one station to the next but one
    const auto ground = [&](const Station& side) { return color_at(image, side.aside(1.5 * side.half_width + 3)); };
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Station& side = sides[index];
        const double blur = std::max(0.12 * side.half_width, 1.25);
        const Color inside = color_at(image, side.aside(std::max(side.half_width - blur, 0.0)));
        const auto step_to = [&](double beyond) {
            return difference(inside, color_at(image, side.aside(side.half_width + beyond)));
        };
        steps.push_back(std::max({step_to(0), step_to(blur / 2), step_to(blur)}));
        changes.push_back(difference(ground(side), ground(sides[(index + 2) % sides.size()])));
    }
    const double least_step = std::max<double>(least_contrast, median(steps) / 4);
    seen.sharp = share_of(steps, [&](double step) { return step >= least_step; });
    seen.texture = median(changes) / std::max(quantile(steps, 0.75), least_step);
}

void measure_surface(Measures& seen, const Trace& trace, const Stations& stations, const std::vector<Color>& materials,
                     const LineIndex& course, const Image& image) {
    constexpr std::size_t memory = 3; // stations, which carries a material over dashes
    constexpr int other_ground = 40;
    seen.uniform = share_of(materials, [&](const Color& own) {
        const Color* const first = &own - std::min<std::size_t>(&own - materials.data(), memory);
        return first == &own ||
               std::any_of(first, &own, [&](Color earlier) { return difference(earlier, own) <= same_material; });
    });
    const auto across = [&](const Station& station, double distance) {
        return difference(color_at(image, station.aside(distance)), color_at(image, station.aside(-distance)));
    };
    seen.centred = share_of(stations, [&](const Station& station) {
        const double inside = station.half_width - 0.7;
        const auto is_centred = [&](double slip_px) {
            const Station slipped{station.aside(slip_px), station.normal};
            return std::max(across(slipped, 0.3 * inside), across(slipped, 0.6 * inside)) <= same_material;
        };
        return is_centred(0) || is_centred(0.5) || is_centred(-0.5);
    });
    seen.steady = share_of(stations, [&](const Station& station) {
        return std::abs(2 * station.half_width - trace.width) <= trace.width / 5 + 1;
    });
    seen.between_areas = share_of(stations, [&](const Station& station) {
        const double beyond = 2 * station.half_width + 3;
        const auto is_off_road = [&](double aside) {
            return course.nearest(station.aside(aside)).off > station.half_width + 1;
        };
        return across(station, beyond) > other_ground && is_off_road(beyond) && is_off_road(-beyond);
    });
}

/// The length of a path that lies in straights longer than a fifth of its extent: nearly all of a frame.
double straight_length(const std::vector<Vec2>& path) {
    const double extent = extent_of(path);
    const std::vector<std::size_t> corners = simplify(path, false, 1.5 + extent / 200);
    double straight = 0;
    for (std::size_t side = 0; side + 1 < corners.size(); ++side)
        if (const double length = glm::distance(path[corners[side]], path[corners[side + 1]]); 5 * length > extent)
            straight += length;
    return straight;
}

/// Whether the course passes through a junction, and turns there by about a right angle or more.
bool turns_off_at(Vec2 junction, const Trace& trace, const LineIndex& course) {
    const Foot foot = course.nearest(junction);
    const double reach = 3 * trace.width + 6;
    const Vec2 at = course.point_at(foot.along);
    return foot.off < reach && glm::dot(direction(course.point_at(foot.along - reach), at),
                                        direction(at, course.point_at(foot.along + reach))) < 0.2;
}

/// Counts the drawn lines that have about the width of the course, and one of its materials.
void measure_left_out(Measures& seen, const Trace& trace, const std::vector<Color>& materials, const LineIndex& course,
                      const Image& image) {
    constexpr double least_widths_in_frame = 60;
    const double beyond_pit_lane = std::max(3 * trace.width, extent_of(trace.line.points) / 16);
    std::map<std::size_t, Vec2> parts; // the length of each, and how much of that is straight
    for (const DrawnLine& drawn : trace.drawn) {
        // A wider dead end may be a hairpin whose sides have run together.
        const bool is_too_wide = drawn.width > 1.7 * trace.drawn_width + 1;
        const bool may_be_hairpin = drawn.part == 0 && drawn.is_dead_end && drawn.width < 3.2 * trace.drawn_width + 1;
        if (drawn.width < 0.6 * trace.drawn_width || (is_too_wide && !may_be_hairpin)) continue;
        const double whole = path_length(drawn.points, false);
        const Stations stations =
            stations_along({drawn.points}, std::min(whole / std::max(trace.width / 2, 4.0), 100.0) + 1);
        std::vector<Color> colors;
        double farthest = 0;
        for (const Station& station : stations) {
            const double off = course.nearest(station.at).off;
            farthest = std::max(farthest, off);
            if (off > trace.drawn_width + 2)
                colors.push_back(material_at(image, {station.at, station.normal, drawn.width / 2}));
        }
        if (colors.empty()) continue;
        const double length = whole * static_cast<double>(colors.size()) / static_cast<double>(stations.size());
        const auto is_alike = [own = median_color(colors)](Color each) {
            return difference(each, own) <= same_material;
        };
        // An open course may go on in another colour, as through a tunnel, and so may a centre line.
        if (trace.line.closed && !trace.is_centre_line() && share_of(materials, is_alike) <= 0.1) continue;
        if (drawn.part > 0) parts[drawn.part] += length * Vec2(1, straight_length(drawn.points) / whole);

        // A room has corners and alcoves, which are no roads.
        const bool may_be_alcove = drawn.is_dead_end && trace.line.closed && !trace.steady;
        if (drawn.part > 0 || length < (may_be_alcove ? 4 : 1.5) * trace.drawn_width + 4) continue;
        const double ratio = drawn.width / trace.drawn_width;
        if ((farthest > beyond_pit_lane || length > course.length() / 3) && ratio > 0.85 && !is_too_wide)
            seen.branches += length / course.length();
        const auto turns_off = [&](Vec2 end) {
            return trace.steady && ratio > 0.85 && turns_off_at(end, trace, course);
        };
        const auto turns = std::ranges::count_if(std::array{drawn.points.front(), drawn.points.back()}, turns_off);
        seen.turns_off += static_cast<double>(turns);
        seen.has_other_way |= turns > 0 && !drawn.is_dead_end && farthest > beyond_pit_lane;
        if (trace.steady && ratio > (drawn.is_dead_end ? 0.92 : 1.1)) seen.wide_roads += length / course.length();
    }
    for (const auto& [part, lengths] : parts)
        if (lengths.y < 0.8 * lengths.x || lengths.x < least_widths_in_frame * trace.drawn_width)
            seen.other_line = std::max(seen.other_line, lengths.x / course.length());
}

} // namespace

Measures measure(const Trace& trace, const Image& image, const EdgeMap& edges) {
    const Stations stations = stations_along(trace.line, 400);
    const LineIndex course(trace.line);
    std::vector<Color> materials;
    for (const Station& station : stations) materials.push_back(material_at(image, station));
    Measures seen{.widths_long = course.length() / (trace.width + 2 * std::max(trace.dilation, 0)),
                  .guessed = trace.shared / course.length(),
                  .of_material = course.length() * trace.drawn_width / trace.area};
    for (const auto& [from, to] : trace.gaps) seen.guessed += glm::distance(from, to) / course.length();
    measure_shape(seen, trace, stations, course);
    measure_edges(seen, trace, stations, course, image, edges);
    measure_surface(seen, trace, stations, materials, course, image);
    measure_left_out(seen, trace, materials, course, image);
    return seen;
}

} // namespace diorama::extract
