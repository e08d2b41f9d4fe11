#include "road/recording/lap_finding.hpp"

#include "geometry/polyline.hpp"
#include "road/recording/even_path.hpp"

#include <algorithm>
#include <array>

namespace diorama::road {
namespace {

constexpr double steps_in_a_tolerance = 4;
/// A shorter loop is a turn in a yard.
constexpr std::size_t shortest_lap_steps = 24;

/// Points `first` to `last` of the path.
struct PathSpan {
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] double steps() const { return static_cast<double>(last - first); }
};

class LapFinder {
public:
    LapFinder(const Fixes& line, double length, double tolerance)
        : tolerance_(tolerance), usual_step_(measured_step(line)),
          path_(resample(positions_of(line), false, std::max(tolerance / steps_in_a_tolerance, length / 2e6)), false),
          whole_{0, path_.size() - 1}, step_(length / whole_.steps()) {}

    [[nodiscard]] std::optional<Lap> find() const {
        const auto lap = [&](Lap::Kind kind, PathSpan span) {
            return Lap{kind, step_ * static_cast<double>(span.first), step_ * static_cast<double>(span.last)};
        };
        const std::optional<Repeats> repeats = most_repeated_lap();
        if (repeats && is_driven_repeatedly(*repeats)) return lap(Lap::Kind::repeated, repeats->lap);

        const std::optional<PathSpan> outer = outermost_loop();
        if (!outer) return ends_face_each_other() ? std::optional(lap(Lap::Kind::single, whole_)) : std::nullopt;
        const AccessRoad access = access_road_of(*outer);
        if (access.may_be_two_roads && ends_face_each_other()) return lap(Lap::Kind::single, whole_);

        // Shares of the whole recording. A loop on the way from one place to another must be nearly all of it.
        constexpr double least_loop_of_a_round_trip = 0.4;
        constexpr double least_loop_on_the_way = 0.8;
        const bool comes_home = ends_near_its_start();
        if (comes_home && repeats && share_of(*repeats) > 0.5 && repeats->lap.steps() > 0.8 * access.loop.steps())
            return lap(Lap::Kind::repeated, repeats->lap); // it leaves the circuit a little after it joined
        if (access.loop.steps() > (comes_home ? least_loop_of_a_round_trip : least_loop_on_the_way) * whole_.steps())
            return lap(Lap::Kind::single, access.loop);
        if (!comes_home) return std::nullopt;
        const bool has_loop = access.loop.steps() > shortest_lap_steps;
        return lap(Lap::Kind::one_way, {0, has_loop ? access.loop.last : (access.loop.first + access.loop.last) / 2});
    }

private:
    struct Repeats {
        PathSpan lap;
        double steps = 0; ///< How many points are passed again one lap later.
    };

    struct AccessRoad {
        PathSpan loop;                ///< The circuit that it leads to and back from.
        bool may_be_two_roads = true; ///< Such as the legs of a hairpin at the start line.
    };

    [[nodiscard]] double share_of(const Repeats& repeats) const {
        return (repeats.lap.steps() + repeats.steps) / whole_.steps();
    }

    /// The more often a loop is repeated, the longer the way to it may be.
    [[nodiscard]] bool is_driven_repeatedly(const Repeats& repeats) const {
        struct Rule {
            double fewest_laps;
            double least_share; ///< Of the whole recording.
        };
        // Where the whole recording is a loop, a few points that pass each other do not make a shorter one.
        const std::array<Rule, 4> rules{
            {{2.5, 0.15}, {1.7, 0.33}, {1.3, 0.6}, {1, ends_face_each_other() ? 0.98 : 0.85}}};
        const double laps = 1 + repeats.steps / repeats.lap.steps();
        return std::ranges::any_of(
            rules, [&](Rule rule) { return laps > rule.fewest_laps && share_of(repeats) > rule.least_share; });
    }

    [[nodiscard]] bool ends_near_its_start() const {
        return glm::distance(path_[0], path_[whole_.last]) < 4 * tolerance_ + 0.02 * step_ * whole_.steps();
    }

    /// For each point, the steps until the path passes it again in the same direction, or 0.
    [[nodiscard]] std::vector<std::size_t> periods() const {
        std::vector<std::size_t> periods(path_.size());
        for (std::size_t i = 0; i < path_.size(); ++i) {
            const auto again = path_.next_pass(path_[i], tolerance_, i + shortest_lap_steps, path_.heading(i));
            // At the end of the path the nearest point may be short of the place.
            if (again && *again < whole_.last) periods[i] = *again - i;
        }
        return periods;
    }

    /// The most common period, to within the few percent by which laps differ.
    [[nodiscard]] static PathSpan common_periods(std::vector<std::size_t> periods) {
        std::erase(periods, 0);
        std::ranges::sort(periods);
        PathSpan best;
        std::size_t most = 0;
        for (std::size_t first = 0, end = 0; first < periods.size(); ++first) {
            while (end < periods.size() && periods[end] <= periods[first] + periods[first] / 16 + 2) ++end;
            if (end - first < most) continue;
            most = end - first;
            best = {periods[first], periods[end - 1]};
        }
        return best;
    }

    /// Of the laps of the common length, the one that the others follow best, so none through the pits.
    [[nodiscard]] std::optional<Repeats> most_repeated_lap() const {
        const std::vector<std::size_t> period = periods();
        const PathSpan common = common_periods(period);
        if (common.last == 0) return std::nullopt;
        const auto is_common = [&](std::size_t i) { return period[i] >= common.first && period[i] <= common.last; };

        std::vector<double> support(path_.size() + 1); // summed up to each point
        for (std::size_t i = 0; i < path_.size(); ++i) {
            if (!is_common(i)) continue;
            const double nearness =
                1 - std::abs(cross(path_.heading(i), path_[i + period[i]] - path_[i])) / (2 * tolerance_);
            support[i + 1] += nearness;
            support[i + period[i] + 1] += nearness;
        }
        for (std::size_t i = 1; i < support.size(); ++i) support[i] += support[i - 1];

        Repeats repeats;
        double best = -1;
        for (std::size_t i = 0; i < path_.size(); ++i) {
            if (!is_common(i)) continue;
            ++repeats.steps;
            const PathSpan lap{i, i + period[i]};
            // The seam goes where the two passes lie on each other.
            const double seam = glm::distance(path_[lap.first], path_[lap.last]) / tolerance_ +
                                glm::distance(path_.heading(lap.first), path_.heading(lap.last));
            const double score = (support[lap.last] - support[lap.first]) / lap.steps() - seam / 20;
            if (score <= best) continue;
            best = score;
            repeats.lap = lap;
        }
        return repeats;
    }

    /// The longest stretch whose ends meet, if that is a good part of the path.
    [[nodiscard]] std::optional<PathSpan> outermost_loop() const {
        std::optional<PathSpan> longest;
        std::size_t to_beat = std::max(shortest_lap_steps, 2 * path_.size() / 5);
        for (std::size_t i = 0; i + to_beat < path_.size(); ++i) {
            while (const auto pass = path_.next_pass(path_[i], tolerance_, i + to_beat)) {
                longest = {i, *pass};
                to_beat = *pass - i + 1;
            }
        }
        return longest;
    }

    /// Walks in from both ends of a loop for as long as they keep together, or soon meet again.
    [[nodiscard]] AccessRoad access_road_of(PathSpan loop) const {
        const auto gap = [&](PathSpan span) { return glm::distance(path_[span.first], path_[span.last]); };
        std::vector<double> gaps;
        PathSpan fork = loop;
        while (loop.last > loop.first + 2) {
            const PathSpan next =
                std::ranges::min({PathSpan{loop.first + 1, loop.last - 1}, PathSpan{loop.first + 1, loop.last},
                                  PathSpan{loop.first, loop.last - 1}},
                                 {}, gap);
            const std::optional<PathSpan> inner = gap(next) <= tolerance_ ? next : meeting_inside(loop);
            if (!inner) break;
            loop = *inner;
            gaps.push_back(gap(loop));
            if (gaps.back() <= tolerance_ / 2) fork = loop;
        }
        constexpr double widest_road_m = 6;
        // The walk ends a little way into the circuit. Closed there, it would cut the corner at which the roads meet.
        if (fork.steps() - loop.steps() < 4 * steps_in_a_tolerance) loop = fork;
        return {loop, static_cast<double>(gaps.size()) < 4 * steps_in_a_tolerance ||
                          median(gaps) > std::min(widest_road_m, tolerance_ / 2)};
    }

    /// Where the way out and the way back join again, after a roundabout or a one-way street.
    [[nodiscard]] std::optional<PathSpan> meeting_inside(PathSpan loop) const {
        const std::size_t reach = std::min<std::size_t>((loop.last - loop.first) / 8, 200);
        for (std::size_t i = loop.first + 1; i < loop.first + reach; ++i) {
            const auto pass = path_.next_pass(path_[i], tolerance_ / 3, loop.last - reach, -path_.heading(i));
            if (pass && *pass < loop.last) return PathSpan{i, *pass};
        }
        return std::nullopt;
    }

    /// A lap is often stopped a little short of its start.
    [[nodiscard]] bool ends_face_each_other() const {
        constexpr double longest_gap_m = 300;
        const double length = step_ * whole_.steps();
        const Vec2 gap = path_[0] - path_[whole_.last];
        const std::array headings{path_.heading(whole_.last), path_.heading(0)};
        if (whole_.last < shortest_lap_steps) return false;
        if (glm::length(gap) < tolerance_) return glm::dot(headings[0], headings[1]) > -0.3;
        const bool leads_across =
            std::min(glm::dot(headings[0], gap), glm::dot(headings[1], gap)) > -0.2 * glm::length(gap);
        const double longest = std::max(std::min((leads_across ? 0.06 : 0.02) * length, longest_gap_m),
                                        leads_across ? std::min(3 * usual_step_, 0.15 * length) : 0);
        return glm::length(gap) < longest;
    }

    double tolerance_;
    double usual_step_;
    EvenPath path_;
    PathSpan whole_;
    double step_;
};

} // namespace

double pass_tolerance(const Fixes& fixes) {
    const double extent = extent_of(fixes);
    return std::clamp(extent / 20, std::min(8.0, extent / 8), 25.0);
}

std::optional<Lap> find_lap(const Fixes& line) {
    const double length = path_length(positions_of(line), false);
    const double tolerance = pass_tolerance(line);
    if (!(length > shortest_lap_steps * tolerance / steps_in_a_tolerance)) return std::nullopt;
    return LapFinder(line, length, tolerance).find();
}

} // namespace diorama::road
