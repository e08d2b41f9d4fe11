#include "envsim/gates/coverage.hpp"

#include "base/maths.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

/// Of z = 0 and the scene, whichever is lower. Radio alone has no floor.
double floor_of(const Environment& environment) {
    Box3 bounds = environment.areas().bounds();
    bounds.add(environment.boundaries().bounds());
    return bounds.empty() ? -std::numeric_limits<double>::infinity() : std::min(bounds.low.z, 0.0);
}

} // namespace

Coverage::Coverage(const Environment& environment, const TraceFacts& facts, std::span<const Condition> gates,
                   const GateOptions& options)
    : environment_(environment), facts_(facts), options_(options), has_gates_(!gates.empty()),
      extent_(environment.extent()) {
    const std::vector<std::string>& ids = environment.site().areas.ids;
    for (const Condition& gate : gates) {
        if (gate.column != "area_id" || gate.comparison != Comparison::equal) continue;
        if (const auto id = std::ranges::find(ids, gate.value); id != ids.end())
            forbidden_areas_.push_back(static_cast<std::uint32_t>(id - ids.begin()));
    }
}

void Coverage::add(std::span<const Pose> poses) {
    Box3 flown = flown_;
    for (const Pose& pose : poses)
        if (pose.valid) flown.add(pose.position);
    flown_ = flown;
    for (const Pose& pose : poses) {
        if (entered_scene_ && !has_gates_) return;
        if (!last_.located() && !pose.valid) {
            starts_invalid_ = true;
            if (pose.located()) before_valid_.add(pose.position);
        }
        if (!pose.valid) continue;
        const bool has_leg = last_.located() && options_.tests_legs;
        const Vec3& from = has_leg ? last_.position : pose.position;
        const Box3 swept{glm::min(from, pose.position), glm::max(from, pose.position)};
        entered_scene_ =
            entered_scene_ || extent_.overlaps(swept.grown(environment_.boundaries().ground_tolerance_m()));
        if (has_gates_ && has_leg && facts_.has_times) watch_times(pose);
        if (has_gates_ && !last_.located() && starts_invalid_ && options_.pad_radius_m) watch_take_off(pose);
        watch_areas(from, pose.position);
        last_ = pose;
    }
}

void Coverage::watch_areas(const Vec3& from, const Vec3& to) {
    const std::vector<std::string>& ids = environment_.site().areas.ids;
    for (const std::uint32_t area : forbidden_areas_)
        if (const std::uint32_t hider = untested_ ? none : environment_.areas().hider_on_leg(area, from, to);
            hider != none)
            untested_.emplace(fmt::format("the flight enters {} where {} wins, on its way to {}", in_quotes(ids[area]),
                                          in_quotes(ids[hider]), point_text(to, 3)),
                              "put it before that area in area.json");
}

/// A pad excuses the invalid poses at the start only if the drone was still standing there.
void Coverage::watch_take_off(const Pose& first_valid) {
    constexpr double standing_m = 2;
    Table table;
    table.reset(1, slot::own_properties);
    environment_.boundaries().find_nearest({&first_valid, 1}, table);
    const bool stands = first_valid.position.z <= standing_m || table[slot::boundary_distance][0] <= standing_m;
    before_valid_.add(first_valid.position);
    if (stands && glm::length(Vec2(before_valid_.size())) <= 2 * *options_.pad_radius_m) return;
    untested_.emplace(
        fmt::format("it had left the pad before its first valid pose, at t={}", number_text(first_valid.seconds, 3)),
        "test only the rest, with --time-range");
}

/// The rows of several vehicles go to and fro faster than any of them flies, or start again from an earlier time.
void Coverage::watch_times(const Pose& pose) {
    constexpr double fastest_m_s = 400;
    constexpr double fastest_turn_m_s = 40;
    constexpr double least_jump_m = 1;
    constexpr double clock_jitter_s = 1;
    const Vec3 way = pose.position - last_.position;
    const double step_s = pose.seconds - last_.seconds;
    const auto outruns = [&](double speed_m_s) {
        return length_squared(way) > maths::square(std::max(least_jump_m, speed_m_s * step_s));
    };
    const bool goes_right_back = length_squared(way + last_way_) < length_squared(way) / 16;
    // A mission has long legs, but a log that is suddenly silent has lost a part of the flight.
    constexpr std::uint64_t fewest_legs = 10;
    constexpr double usual_steps = 50;
    constexpr double longest_gap_s = 5;
    constexpr double longest_gap_m = 5;
    if (!untested_ && legs_ >= fewest_legs &&
        step_s > std::max(longest_gap_s, usual_steps * legs_s_ / static_cast<double>(legs_)) &&
        glm::length(way) > longest_gap_m)
        untested_.emplace(fmt::format("it has no pose from t={} to t={}, while the drone moved {} m",
                                      number_text(last_.seconds, 3), number_text(pose.seconds, 3),
                                      number_text(glm::length(way), 1)),
                          "test each part with --time-range, or fill the gap with a straight line by --step");
    ++legs_;
    legs_s_ += std::max(step_s, 0.0);
    if (goes_right_back ? outruns(fastest_turn_m_s) : outruns(fastest_m_s) && glm::dot(way, last_way_) < 0)
        ++jumps_back_;
    has_restarted_ = has_restarted_ || (outruns(0) && step_s < -clock_jitter_s);
    last_way_ = way;
}

/// A flight of some kilometres spans a few hundredths of a degree, while its height changes by metres.
bool Coverage::looks_like_degrees() const {
    const Vec2 largest = glm::max(glm::abs(Vec2(flown_.low)), glm::abs(Vec2(flown_.high)));
    const double span = std::max(flown_.size().x, flown_.size().y);
    const auto [smaller, larger] = std::minmax(largest.x, largest.y);
    const auto is_at = [&](Vec2 degrees) { return glm::distance(Vec2(flown_.low), degrees) < 1; };
    const std::optional<LonLat>& home = facts_.home.place;
    const bool is_at_home = facts_.coordinates == Coordinates::metres && home &&
                            (is_at({home->lon_deg, home->lat_deg}) || is_at({home->lat_deg, home->lon_deg}));
    return (facts_.lacks_headings || is_at_home) && smaller <= 90 && larger <= 180 && larger > 1 && span > 0 &&
           (span < 0.1 || span < flown_.size().z / 100);
}

std::optional<Coverage::Problem> Coverage::problem() const {
    constexpr const char* placing = "check --frame and --origin, or --home";
    if (flown_.empty()) return Problem{Error("it has no valid pose", "give another log, or another --topic")};
    if (looks_like_degrees())
        return Problem{Error("its rows look like degrees, but are read as metres",
                             "head the columns lat,lon,alt or lon,lat,alt, or x,y,z for metres")};
    if (!entered_scene_)
        return Problem{Error(fmt::format("every pose is outside the scene, which spans {} to {}",
                                         point_text(extent_.low, 3), point_text(extent_.high, 3)),
                             placing)};
    if (has_restarted_ || (jumps_back_ >= 2 && 5 * jumps_back_ >= legs_))
        return Problem{Error("its rows jump about like those of several vehicles",
                             "choose one with a column headed vehicle and --vehicle, or give --poses-only")};
    // A flight whose z points down touches the scene where it takes off, and is otherwise under the ground.
    constexpr double drift_m = 1;
    if (const double depth_m = floor_of(environment_) - flown_.low.z; depth_m > std::max(flown_.high.z, drift_m))
        return Problem{
            Error(fmt::format("the flight seems upside down: it goes {} m under the scene, farther than it ever rises",
                              number_text(depth_m)),
                  placing),
            true};
    return untested_ ? std::optional(Problem{*untested_, true}) : std::nullopt;
}

} // namespace diorama::envsim
