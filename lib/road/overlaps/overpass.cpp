#include "road/overlaps/overpass.hpp"

#include "road/overlaps/lifts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::road {
namespace {

/// How much longer than a straight slope at the limit a ramp is, for the sake of its rounded ends.
constexpr double easy_ramp = 1.5;
constexpr double tightest_ramp = 1.05;

/// Stations `first` to `last`. On a loop, indices go on counting past the seam.
struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// A copy of a line with stations close enough together to shape a ramp.
Centerline fine_enough_for_ramps(const Centerline& line, const OverpassOptions& options) {
    constexpr double steps_in_a_ramp = 12;
    constexpr double most_steps = 500'000;
    const double wanted = std::min(line.mean_width() / 4, options.clearance / options.max_grade / steps_in_a_ramp);
    return subdivided(line, std::max(wanted, line.length / most_steps), [](std::size_t) { return true; });
}

/// From 0 to 1 as `x` goes from 0 to 1, level at both ends and never steeper than `peak_slope`: two parabolas joined by
/// a straight, as on a real road.
double ease(double x, double peak_slope) {
    if (x >= 1) return 1;
    if (2 * x > 1) return 1 - ease(1 - x, peak_slope);
    const double rounded = 1 - 1 / peak_slope;
    return peak_slope * (x < rounded ? x * x / (2 * rounded) : x - rounded / 2);
}

/// Ramps are laid out not by distance but by the climb that the grade limit has to spare, so they suit hilly ground.
class Ramps {
public:
    enum class Way { forward, backward };

    Ramps(const Centerline& line, double max_grade) : line_(line), max_grade_(max_grade), lifts_(line.size()) {}

    /// How much the lift can drop on the way through `gap`.
    [[nodiscard]] double room(Span gap, Way way) const {
        double sum = 0;
        for (std::size_t segment = gap.first; segment < gap.last; ++segment) sum += spare_drop(segment, way);
        return sum;
    }

    void level(Span span, double lift) {
        for (std::size_t i = span.first; i <= span.last; ++i) lifts_[i % lifts_.size()] = lift;
    }

    /// Comes down to the ground between two decks if there is room to do so gently, and otherwise stays up.
    void join(Span gap, double lift_before, double lift_after) {
        const bool reaches_ground = steps_to_drop(gap, Way::forward, lift_before * easy_ramp) +
                                        steps_to_drop(gap, Way::backward, lift_after * easy_ramp) <=
                                    gap.last - gap.first;
        const double floor = reaches_ground ? 0 : std::min(lift_before, lift_after);
        level(gap, floor);
        add_ramp(gap, Way::forward, lift_before - floor);
        add_ramp(gap, Way::backward, lift_after - floor);
    }

    /// Leads from a deck to an end of an open course, which is left in the air if it is too near.
    void run_out(Span gap, Way way, double lift) {
        const double drop = std::min(lift, room(gap, way) / easy_ramp);
        level(gap, lift - drop);
        add_ramp(gap, way, drop);
    }

    [[nodiscard]] const std::vector<double>& lifts() const { return lifts_; }

private:
    [[nodiscard]] double spare_drop(std::size_t segment, Way way) const {
        const Vec3 chord = line_.chord(segment % line_.size());
        return std::max(0.0, max_grade_ * glm::length(Vec2(chord)) + (way == Way::forward ? chord.z : -chord.z));
    }

    [[nodiscard]] static std::size_t segment_after(Span gap, Way way, std::size_t steps) {
        return way == Way::forward ? gap.first + steps : gap.last - steps - 1;
    }

    /// One more than the gap has, if it has too few.
    [[nodiscard]] std::size_t steps_to_drop(Span gap, Way way, double drop) const {
        std::size_t steps = 0;
        for (; drop > 0 && steps < gap.last - gap.first; ++steps)
            drop -= spare_drop(segment_after(gap, way, steps), way);
        return drop > 0 ? steps + 1 : steps;
    }

    /// Adds `height` at the start of the way, and ever less further on.
    void add_ramp(Span gap, Way way, double height) {
        if (height <= 0) return;
        const double whole = std::max(std::min(room(gap, way), easy_ramp * height), tightest_ramp * height);
        double used = 0;
        for (std::size_t steps = 0; used < whole && steps < gap.last - gap.first; ++steps) {
            const std::size_t station = way == Way::forward ? gap.first + steps : gap.last - steps;
            lifts_[station % lifts_.size()] += height * (1 - ease(used / whole, whole / height));
            used += spare_drop(segment_after(gap, way, steps), way);
        }
    }

    const Centerline& line_;
    double max_grade_;
    std::vector<double> lifts_;
};

/// The stations that enclose a stretch.
Span span_of(const Centerline& line, const OverlappingRoad& road) {
    constexpr double rounding = 1e-9;
    return {line.segment_at(road.begin), line.segment_at(std::min(road.end, line.length * (1 - rounding))) + 1};
}

/// Sorts the spans, and joins those that share a station.
std::vector<Span> merged(std::vector<Span> spans, std::size_t lap) {
    std::ranges::sort(spans, {}, &Span::first);
    std::vector<Span> result;
    for (const Span& span : spans) {
        if (result.empty() || span.first > result.back().last) result.push_back(span);
        result.back().last = std::max(result.back().last, span.last);
    }
    std::size_t swallowed = 0;
    for (; swallowed + 1 < result.size() && result[swallowed].first + lap <= result.back().last; ++swallowed)
        result.back().last = std::max(result.back().last, result[swallowed].last + lap);
    result.erase(result.begin(), result.begin() + static_cast<std::ptrdiff_t>(swallowed));
    return result;
}

/// The stretches that are lifted as a whole, or not at all: where roads overlap, and where a height is given.
struct DeckLayout {
    std::vector<Span> decks;
    std::vector<Passing> passings;
    std::size_t lap = 0; ///< The number of stations.

    [[nodiscard]] Span gap_after(std::size_t deck) const {
        const std::size_t next = deck + 1 < decks.size() ? decks[deck + 1].first : decks.front().first + lap;
        return {decks[deck].last, std::max(next, decks[deck].last)};
    }

    [[nodiscard]] std::size_t deck_at(std::size_t station) const {
        const auto after = std::ranges::upper_bound(decks, station, {}, &Span::first);
        return after == decks.begin() ? decks.size() - 1 : static_cast<std::size_t>(after - decks.begin()) - 1;
    }
};

DeckLayout lay_out(const Centerline& line, const std::vector<Overlap>& overlaps, const OverpassOptions& options) {
    DeckLayout layout{.lap = line.size()};
    std::vector<Span> spans;
    for (const Overlap& overlap : overlaps) {
        const auto [first, second] = overlap.roads;
        spans.push_back(span_of(line, first));
        spans.push_back(span_of(line, second));
        layout.passings.push_back(
            {.shortfall = {options.clearance - first.headroom, options.clearance - second.headroom}});
    }
    for (std::size_t i = 0; i < line.size(); ++i)
        if (line.stations[i].height_given) spans.push_back({i, i});
    layout.decks = merged(spans, layout.lap);
    for (std::size_t i = 0; i < overlaps.size(); ++i)
        layout.passings[i].decks = {layout.deck_at(spans[2 * i].first), layout.deck_at(spans[2 * i + 1].first)};
    return layout;
}

std::vector<Deck> deck_limits(const Centerline& line, const DeckLayout& layout, const Ramps& ramps) {
    std::vector<Deck> decks;
    decks.reserve(layout.decks.size());
    for (std::size_t i = 0; i < layout.decks.size(); ++i) {
        decks.push_back({.most_rise = ramps.room(layout.gap_after(i), Ramps::Way::backward) / tightest_ramp,
                         .most_fall = ramps.room(layout.gap_after(i), Ramps::Way::forward) / tightest_ramp});
    }
    if (!line.closed) decks.back().most_rise = decks.back().most_fall = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < line.size(); ++i)
        if (line.stations[i].height_given) decks[layout.deck_at(i)].pinned = true;
    return decks;
}

void build_ramps(Ramps& ramps, const DeckLayout& layout, const std::vector<double>& lifts, bool closed) {
    const std::size_t count = layout.decks.size();
    for (std::size_t i = 0; i < segment_count(count, closed); ++i)
        ramps.join(layout.gap_after(i), lifts[i], lifts[(i + 1) % count]);
    if (!closed) {
        ramps.run_out({0, layout.decks.front().first}, Ramps::Way::backward, lifts.front());
        ramps.run_out({layout.decks.back().last, layout.lap - 1}, Ramps::Way::forward, lifts.back());
    }
    for (std::size_t i = 0; i < count; ++i) ramps.level(layout.decks[i], lifts[i]);
}

/// Keeps, of the stations that `fine` adds to `line`, those on a ramp.
Centerline lifted(const Centerline& line, const Centerline& fine, const std::vector<double>& lifts) {
    Centerline result{.closed = fine.closed};
    for (std::size_t i = 0, original = 0; i < lifts.size(); ++i) {
        const bool is_original =
            original < line.size() && fine.stations[i].position == line.stations[original].position;
        if (is_original) ++original;
        if (is_original || lifts[i] != lifts[fine.previous(i)] || lifts[i] != lifts[fine.next(i)])
            result.stations.emplace_back(fine.stations[i]).position.z += lifts[i];
    }
    result.measure();
    return result;
}

/// The overlap at which no way was found, if there is one.
std::optional<RoadCrossing> try_to_lift(Centerline& line, const Centerline& fine, const std::vector<Overlap>& overlaps,
                                        const OverpassOptions& options) {
    if (overlaps.empty()) return std::nullopt;
    const DeckLayout layout = lay_out(fine, overlaps, options);
    Ramps ramps(fine, options.max_grade);
    const Lifts lifts = choose_lifts(deck_limits(fine, layout, ramps), layout.passings);
    if (lifts.stuck) return overlaps[*lifts.stuck].place;
    build_ramps(ramps, layout, lifts.heights, line.closed);
    line = lifted(line, fine, ramps.lifts());
    return std::nullopt;
}

} // namespace

std::optional<RoadCrossing> add_overpasses(Centerline& line, const OverpassOptions& options) {
    auto [overlaps, is_incomplete] =
        find_overlaps(line, {.overhang = options.overhang, .steps_in_a_width = 8, .skips_loops = true});
    if (overlaps.empty()) return std::nullopt;
    overpass_limit.enforce(static_cast<double>(overlaps.size()));
    if (is_incomplete) return overlaps.front().place;

    // The legs of a hairpin are too near each other along the road for any ramp.
    std::erase_if(overlaps, [&](const Overlap& overlap) {
        const auto& [first, second] = overlap.roads;
        const double way =
            std::min(second.begin - first.end, line.closed ? first.begin + line.length - second.end : line.length);
        return !overlap.crosses && way * options.max_grade < tightest_ramp * (options.clearance - overlap.gap());
    });
    const Centerline fine = fine_enough_for_ramps(line, options);
    const std::optional<RoadCrossing> blocked = try_to_lift(line, fine, overlaps, options);
    const auto is_side_by_side = [](const Overlap& overlap) { return !overlap.crosses; };
    return blocked && std::erase_if(overlaps, is_side_by_side) > 0 ? try_to_lift(line, fine, overlaps, options)
                                                                   : blocked;
}

} // namespace diorama::road
