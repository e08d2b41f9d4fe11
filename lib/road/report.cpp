#include "road/report.hpp"

#include "base/text/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

constexpr int message_decimals = 2;
constexpr std::array side_names{"left", "right", "top", "bottom"};

std::string position_text(const Station& station) {
    return fmt::format("({}, {})", number_text(station.position.x, message_decimals),
                       number_text(station.position.y, message_decimals));
}

Json report_station(const CourseInput& input, const Station& station) {
    Json place = Json::object().set("row", station.row);
    if (!input.lines.empty()) place.set("line", input.lines[station.row]);
    return place.set("position", station.position).set("distance", station.distance);
}

Json report_crossings(const CourseInput& input, const Centerline& line) {
    Json list = Json::array();
    for (const auto& [first, second] : find_crossings(line)) {
        const bool first_is_upper = first.position.z > second.position.z;
        list.push(Json::object()
                      .set("clearance", std::abs(first.position.z - second.position.z))
                      .set("upper", report_station(input, first_is_upper ? first : second))
                      .set("lower", report_station(input, first_is_upper ? second : first)));
    }
    return list;
}

} // namespace

SteepestPlace steepest_place(const Centerline& line) {
    SteepestPlace steepest;
    for (std::size_t i = 0; i < line.segments(); ++i) {
        const Vec3 chord = line.chord(i);
        if (chord.z == 0) continue;
        const double grade = std::abs(chord.z) / glm::length(Vec2(chord));
        if (grade > steepest.grade) steepest = {grade, line.stations[i].row};
    }
    return steepest;
}

std::vector<PlacedRepair> repairs_of(const Spine& spine) {
    std::vector<PlacedRepair> repairs;
    for (const Side side : all_sides)
        for (const Repair& repair : spine.edge(side).repairs())
            repairs.push_back({spine.line().stations[repair.station], side, repair.kept});
    std::ranges::stable_sort(repairs, {}, [](const PlacedRepair& repair) { return repair.station.distance; });
    return repairs;
}

void report_design(Json& report, const CourseInput& input, const Design& design) {
    const Centerline& line = design.line;
    double most_curvature = 0;
    for (const Station& station : line.stations)
        most_curvature = std::max<double>(most_curvature, std::abs(station.curvature));
    constexpr int fine_decimals = 9; // for degrees, and for scales far below 1
    report.set("closed", line.closed)
        .set("length", line.length)
        .set("scale", Json(design.scale, fine_decimals))
        .set("samples", line.size())
        .set("max_grade", steepest_place(line).grade)
        .set("min_radius", most_curvature > 0 ? Json(1 / most_curvature) : Json())
        .set("height_mismatch", design.notes.height_mismatch)
        .set("jitter_points", design.notes.jitter_points);
    if (const auto origin = input.origin)
        report.set("origin", Json::object()
                                 .set("lon", Json(origin->lon_deg, fine_decimals))
                                 .set("lat", Json(origin->lat_deg, fine_decimals)));
    report.set("crossings", report_crossings(input, line));
}

Json report_repairs(const CourseInput& input, const std::vector<PlacedRepair>& repairs) {
    Json list = Json::array();
    for (const auto& [station, side, kept] : repairs)
        list.push(report_station(input, station)
                      .set("side", side_names[static_cast<std::size_t>(side)])
                      .set("width_kept", Json(kept, 3)));
    return list;
}

std::vector<Message> messages_about(const CourseInput& input, const Design& design, std::optional<double> max_grade) {
    std::vector<Message> messages;
    const RouteNotes& notes = design.notes;
    if (notes.ignored_height) {
        messages.push_back({input.place_of(*notes.ignored_height),
                            "this repeats a point at another height, which is ignored",
                            "only --shape tube can go straight up", true});
    }
    if (notes.jitter_points > 0)
        messages.push_back(
            {.problem = fmt::format("left out {} points that zigzag within the road's width", notes.jitter_points)});
    if (notes.height_mismatch != 0) {
        messages.push_back(
            {.problem = fmt::format(
                 "the deltas miss the loop's start by {}, which is spread over the rows since the last given height",
                 number_text(notes.height_mismatch))});
    }
    constexpr double rounding = 1e-6;
    if (max_grade) {
        if (const auto [grade, row] = steepest_place(design.line); grade > *max_grade + rounding) {
            messages.push_back({input.place_of(row), "the course's own heights are steeper here than --max-grade",
                                "even them out, or use a smaller --height-scale", true});
        }
    }
    return messages;
}

std::vector<Message> messages_about(const CourseInput& input, const std::vector<PlacedRepair>& repairs) {
    std::vector<Message> messages;
    messages.reserve(repairs.size() + 1);
    for (const auto& [station, side, kept] : repairs) {
        messages.push_back({input.place_of(station.row),
                            fmt::format("repaired the {} edge of the tight bend at {}",
                                        side_names[static_cast<std::size_t>(side)], position_text(station))});
    }
    constexpr double noticeable = 0.75;
    const auto narrowest = std::ranges::min_element(repairs, {}, &PlacedRepair::kept);
    if (narrowest != repairs.end() && narrowest->kept < noticeable) {
        messages.push_back({input.place_of(narrowest->station.row),
                            fmt::format("the road runs into itself at {}, so the inside of that bend is narrowed",
                                        position_text(narrowest->station)),
                            "--preview shows all such bends, and a larger --scale or a narrower road avoids them",
                            true});
    }
    return messages;
}

Error blocked_overpass(const CourseInput& input, const RoadCrossing& crossing, const OverpassOptions& options) {
    const Place other = input.place_of(crossing[1].row);
    return Error::negative(fmt::format("no overpass of {} at a grade of {} fits where the road crosses {}, at {}",
                                       number_text(options.clearance), number_text(options.max_grade),
                                       other.line > 0 ? fmt::format("line {}", other.line) : other.entry,
                                       position_text(crossing[0])),
                           "remove the given heights near there, or use a larger --max-grade or --scale")
        .at(input.place_of(crossing[0].row));
}

} // namespace diorama::road
