#include "road/input/line_choice.hpp"

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace diorama::road {
namespace {

/// Good enough to compare lines and to describe them, at any distance.
double rough_distance_m(const GeoPoint& from, const GeoPoint& to) {
    constexpr double metres_in_a_degree = 111'200;
    const double east = std::remainder(to.place.lon_deg - from.place.lon_deg, 360.0);
    return metres_in_a_degree * glm::length(Vec2{east * maths::cos(maths::radians(from.place.lat_deg)),
                                                 to.place.lat_deg - from.place.lat_deg});
}

double rough_length_m(const GeoLine& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += rough_distance_m(line[i - 1], line[i]);
    return length;
}

void append(GeoLine& line, const GeoLine& more) {
    line.insert(line.end(), more.begin(), more.end());
}

/// A track's segments are one line, since the receiver only paused between them, unless it was carried far meanwhile.
std::vector<GeoLine> joined_segments(GeoFeature& track, std::vector<std::string>& warnings) {
    constexpr double noticeable_gap_m = 500;
    constexpr double most_gap_share = 0.25; // of all that was recorded
    double recorded = 0;
    for (const GeoLine& segment : track.lines) recorded += rough_length_m(segment);
    std::vector<GeoLine> lines;
    bool has_warned = false;
    for (GeoLine& segment : track.lines) {
        const double gap = lines.empty() ? 0 : rough_distance_m(lines.back().back(), segment.front());
        if (lines.empty() || gap > std::max(2 * noticeable_gap_m, most_gap_share * recorded)) {
            lines.push_back(std::move(segment));
            continue;
        }
        if (gap > noticeable_gap_m && !std::exchange(has_warned, true)) {
            warnings.push_back(
                describe({track.place.file, segment.front().line},
                         fmt::format("the track has a gap of {:.0f} m, which the road crosses directly", gap)));
        }
        append(lines.back(), segment);
    }
    return lines;
}

void add_lines(GeoFeature feature, std::vector<GeoCourse>& lines, std::vector<std::string>& warnings) {
    const auto add = [&](LineKind kind, GeoLine& points) {
        lines.push_back({kind, std::move(points), feature.datum, feature.name, feature.place});
    };
    if (!feature.lines.empty() && (feature.kind == GeoKind::track || feature.lines.front().front().time_ns)) {
        for (GeoLine& line : joined_segments(feature, warnings)) add(LineKind::track, line);
    } else {
        for (GeoLine& line : feature.lines)
            add(feature.kind == GeoKind::route ? LineKind::route : LineKind::line, line);
    }
    for (GeoPolygon& polygon : feature.polygons) add(LineKind::outline, polygon.outline);
}

std::vector<GeoCourse> lines_of(std::vector<GeoFeature> features, std::vector<std::string>& warnings) {
    std::vector<GeoCourse> lines;
    GeoCourse waypoints{.kind = LineKind::waypoints};
    for (GeoFeature& feature : features) {
        if (!feature.points.empty()) waypoints.datum = feature.datum;
        append(waypoints.points, feature.points);
        add_lines(std::move(feature), lines, warnings);
    }
    if (lines.empty() && !waypoints.points.empty()) lines.push_back(std::move(waypoints));
    std::ranges::stable_sort(lines, {}, &GeoCourse::kind);
    return lines;
}

std::string list_of(const std::vector<GeoCourse>& lines) {
    constexpr std::size_t most_listed = 20;
    constexpr std::array kind_names{"track", "route", "line", "outline", "waypoints"};
    std::vector<std::string> items;
    for (std::size_t i = 0; i < std::min(lines.size(), most_listed); ++i) {
        const GeoCourse& line = lines[i];
        items.push_back(fmt::format("{} {}({} of {:.0f} m)", i + 1, line.name.empty() ? "" : in_quotes(line.name) + " ",
                                    kind_names[static_cast<std::size_t>(line.kind)], rough_length_m(line.points)));
    }
    if (lines.size() > most_listed) items.push_back(fmt::format("and {} more", lines.size() - most_listed));
    return join(items, ", ");
}

std::size_t index_named(const std::vector<GeoCourse>& lines, const std::string& track) {
    const auto number = parse_number(track);
    if (number && *number >= 1 && *number <= static_cast<double>(lines.size()) && *number == std::floor(*number))
        return static_cast<std::size_t>(*number) - 1;
    const auto matches = [wanted = lower_case(track)](const GeoCourse& line) {
        return lower_case(line.name) == wanted;
    };
    const auto count = std::ranges::count_if(lines, matches);
    if (count == 1) return static_cast<std::size_t>(std::ranges::find_if(lines, matches) - lines.begin());
    throw Error(fmt::format("--track: {} {}", count == 0 ? "there is no" : "several are named", in_quotes(track)),
                "choose from " + list_of(lines));
}

/// A receiver that starts a new track for each lap moves on a little between the two.
bool follows_on(const GeoCourse& before, const GeoCourse& after) {
    const double most_gap_m = before.kind == LineKind::track ? 50 : 1;
    return before.kind != LineKind::outline &&
           rough_distance_m(before.points.back(), after.points.front()) <= most_gap_m;
}

} // namespace

GeoCourse choose_line(std::vector<GeoFeature> features, const std::optional<std::string>& track,
                      std::vector<std::string>& warnings) {
    std::vector<GeoCourse> lines = lines_of(std::move(features), warnings);
    if (lines.empty()) throw Error("the file holds no track, route, line or points");
    if (track) return std::move(lines[index_named(lines, *track)]);
    if (lines.size() == 1) return std::move(lines.front());

    // A scrap is left from switching the receiver on, or marks the start line on a map.
    constexpr double scrap_share = 0.02;
    std::vector<double> lengths(lines.size());
    std::ranges::transform(lines, lengths.begin(), rough_length_m, &GeoCourse::points);
    const double scrap = scrap_share * std::ranges::max(lengths);
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!chosen.empty() && lines[i].kind != lines[chosen.back()].kind) break;
        const bool leads_on = i + 1 < lines.size() && follows_on(lines[i], lines[i + 1]);
        const bool joins = chosen.empty() ? leads_on : follows_on(lines[chosen.back()], lines[i]);
        if (lengths[i] < scrap && !joins) continue;
        if (!chosen.empty() && !joins)
            throw Error("the file holds several courses", "choose with --track: " + list_of(lines));
        chosen.push_back(i);
    }

    GeoCourse& first = lines[chosen.front()];
    if (chosen.size() < lines.size() || first.kind == LineKind::track) {
        const std::string taken = chosen.size() == 1
                                      ? fmt::format("took number {}", chosen.front() + 1)
                                      : fmt::format("joined numbers {} to {}", chosen.front() + 1, chosen.back() + 1);
        warnings.push_back(
            describe({.file = first.place.file}, taken + " of " + list_of(lines), "--track chooses one"));
    }
    for (std::size_t i = 1; i < chosen.size(); ++i) append(first.points, lines[chosen[i]].points);
    return std::move(first);
}

} // namespace diorama::road
