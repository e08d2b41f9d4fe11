#include "envsim/gates/coverage.hpp"

#include "base/maths.hpp"
#include "base/text/text.hpp"
#include "envsim/gates/quantity.hpp"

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

bool sets_anywhere(const Site& site, std::string_view name) {
    const std::vector<double>& values = std::ranges::find(site.properties, name, &Property::name)->values;
    return std::ranges::any_of(site.areas.property_sets,
                               [&](std::uint32_t set) { return set != none && !std::isnan(values[set]); });
}

} // namespace

void refuse_idle_gate(const Test& test, const Environment& environment, bool has_gusts) {
    const Site& site = environment.site();
    const Column& column = test.column();
    const Condition& condition = test.condition();
    const auto refuse_unset = [&](std::string_view key) {
        throw Error(fmt::format("no area sets {}, so {} tests nothing", key, in_quotes(condition.text)),
                    "check the scene's property file");
    };
    if (depends_on_wind(column.slot) && column.slot != slot::airspeed) {
        if (!has_gusts && !site.open_wind && !sets_anywhere(site, "wind_x")) refuse_unset("wind_velocity");
    } else if (column.slot == slot::temperature || column.slot == slot::sea_level_atm) {
        if (!sets_anywhere(site, column.name)) refuse_unset(column.name);
    } else if (column.slot == slot::area && condition.comparison == Comparison::equal) {
        const auto area = std::ranges::find(site.areas.ids, condition.value) - site.areas.ids.begin();
        if (environment.areas().is_hidden(static_cast<std::uint32_t>(area)))
            throw Error(fmt::format("other areas win all over {}, so {} can never hold", in_quotes(condition.value),
                                    in_quotes(condition.text)),
                        site.rules.precedence == Precedence::file_order ? "put it before them in area.json"
                                                                        : "cut it out of them");
    }
}

Coverage::Coverage(const Environment& environment, const TraceFacts& facts, bool watches_jumps)
    : extent_(environment.extent()), floor_m_(floor_of(environment)),
      tolerance_m_(environment.boundaries().ground_tolerance_m()), lacks_headings_(facts.lacks_headings),
      watches_jumps_(watches_jumps && facts.has_times) {}

void Coverage::add(std::span<const Pose> poses) {
    Box3 flown = flown_;
    for (const Pose& pose : poses)
        if (pose.valid) flown.add(pose.position);
    flown_ = flown;
    for (const Pose& pose : poses) {
        if (entered_scene_ && !watches_jumps_) return;
        if (!pose.valid) continue;
        const Vec3& from = last_.located() ? last_.position : pose.position;
        const Box3 swept{glm::min(from, pose.position), glm::max(from, pose.position)};
        entered_scene_ = entered_scene_ || extent_.overlaps(swept.grown(tolerance_m_));
        if (watches_jumps_ && last_.located()) add_jump(pose);
        last_ = pose;
    }
}

/// The rows of several vehicles go to and fro faster than any of them flies, or start again from an earlier time.
void Coverage::add_jump(const Pose& pose) {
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
    ++legs_;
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
    return lacks_headings_ && smaller <= 90 && larger <= 180 && larger > 1 && span > 0 &&
           (span < 0.1 || span < flown_.size().z / 100);
}

std::optional<Coverage::Doubt> Coverage::doubt() const {
    constexpr const char* placing = "check --frame and --origin, or --home";
    if (flown_.empty()) return Doubt{Error("it has no valid pose", "give another log, or another --topic")};
    if (looks_like_degrees())
        return Doubt{Error("its rows have no headings and look like degrees, but are read as metres",
                           "head the columns lat,lon,alt or lon,lat,alt, or x,y,z for metres")};
    if (!entered_scene_)
        return Doubt{Error(fmt::format("every pose is outside the scene, which spans {} to {}",
                                       point_text(extent_.low, 3), point_text(extent_.high, 3)),
                           placing)};
    if (has_restarted_ || (jumps_back_ >= 2 && 5 * jumps_back_ >= legs_))
        return Doubt{Error("its rows jump about like those of several vehicles",
                           "choose one with a column headed vehicle and --vehicle, or give --poses-only")};
    // A flight whose z points down touches the scene where it takes off, and is otherwise under the ground.
    constexpr double drift_m = 1;
    if (const double depth_m = floor_m_ - flown_.low.z; depth_m > std::max(flown_.high.z, drift_m))
        return Doubt{
            Error(fmt::format("the flight seems upside down: it goes {} m under the scene, farther than it ever rises",
                              number_text(depth_m)),
                  placing),
            true};
    return std::nullopt;
}

} // namespace diorama::envsim
