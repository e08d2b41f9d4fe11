// Strokes are grouped by the endless line on which they lie, found through a hash of its direction and its offset.
// Along each line, they are then intervals to be merged.
#include "wire/strokes/overlaps.hpp"

#include "wire/model/buckets.hpp"

#include <bit>

namespace diorama::wire {
namespace {

/// Lines this close are one line: as fine as an SVG's coordinates are written.
constexpr double same_line_px = 0.01;

/// How far the rounding of a model file and of single precision may move the end of a stroke.
constexpr double rounding_px = 1e-3;

constexpr std::uint32_t no_line = UINT32_MAX;

struct Entry {
    Stroke stroke;
    std::uint32_t list = 0; ///< The lower, the stronger its claim to a stretch of the page.
};

class SupportingLines {
public:
    /// For about `count` strokes within `bounds`.
    SupportingLines(const Box2& bounds, std::size_t count)
        : centre_(bounds.centre()), radius_(std::max(glm::length(bounds.size()) / 2, 100.0)),
          first_lines_(std::bit_ceil(2 * count), no_line) {
        lines_.reserve(count);
    }

    /// The number of the line on which a stroke lies. The first stroke on a line fixes it, so long ones should come
    /// first.
    std::uint32_t line_of(const Stroke& stroke) {
        const Vec2 from = Vec2(stroke.from) - centre_;
        const Vec2 to = Vec2(stroke.to) - centre_;
        const double length = glm::distance(from, to);
        // The angle wraps round at a slope that drawings seldom have.
        constexpr Vec2 odd_axis(0.8317, 0.5552);
        const Vec2 way = (to - from) / std::copysign(length, glm::dot(to - from, odd_axis));
        const double sine = cross(odd_axis, way);
        const double offset = cross(way, from);
        const Vec2 place =
            Vec2(sine / (std::abs(sine) + glm::dot(odd_axis, way)), offset / radius_) * cells + 2 * cells + 0.37;
        const Vec2 doubt = glm::min((rounding_px / length + Vec2(0, same_line_px / radius_)) * cells, 0.5);

        std::uint32_t found = no_line;
        const glm::ivec2 low(place - doubt);
        const glm::ivec2 high(place + doubt);
        for (int angle = low.x; angle <= high.x; ++angle)
            for (int step = low.y; step <= high.y; ++step)
                for (std::uint32_t at = first_line({angle, step}); at != no_line; at = lines_[at].next)
                    if (lines_[at].holds(from) && lines_[at].holds(to)) found = std::min(found, at);
        if (found != no_line) return found;
        const auto number = static_cast<std::uint32_t>(lines_.size());
        lines_.push_back({way, offset, std::exchange(first_line(place), number)});
        return number;
    }

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    [[nodiscard]] Vec2 direction(std::size_t line) const { return lines_[line].way; }

private:
    static constexpr double cells = 1024; ///< To a right angle, and to the radius.

    struct Line {
        Vec2 way;
        double offset;
        std::uint32_t next; ///< With the same hash.

        [[nodiscard]] bool holds(Vec2 point) const { return std::abs(cross(way, point) - offset) <= same_line_px; }
    };

    std::uint32_t& first_line(glm::ivec2 cell) {
        const std::uint64_t hash = static_cast<std::uint64_t>(cell.x * 8192 + cell.y) * 0x9E3779B97F4A7C15;
        return first_lines_[hash >> 32 & (first_lines_.size() - 1)];
    }

    Vec2 centre_;
    double radius_;
    std::vector<std::uint32_t> first_lines_;
    std::vector<Line> lines_;
};

/// A stroke as a stretch of its line.
struct Interval {
    std::uint32_t list = 0;
    double begin = 0;
    double end = 0;
    Stroke stroke; ///< From its beginning to its end.
};

/// Shares out the stretches of one line.
class LineMerger {
public:
    explicit LineMerger(std::span<std::vector<Stroke>* const> lists) : lists_(lists) {}

    void merge(std::span<const Entry> entries, Vec2 way) {
        intervals_.clear();
        for (auto [stroke, list] : entries) {
            if (glm::dot(Vec2(stroke.to) - Vec2(stroke.from), way) < 0) std::swap(stroke.from, stroke.to);
            intervals_.push_back({list, glm::dot(Vec2(stroke.from), way), glm::dot(Vec2(stroke.to), way), stroke});
        }
        std::ranges::stable_sort(intervals_, {},
                                 [](const Interval& one) { return std::tuple(one.list, one.begin, -one.end); });
        taken_.clear();
        for (auto next = intervals_.begin(); next != intervals_.end();) {
            const auto end = std::ranges::upper_bound(next, intervals_.end(), next->list, {}, &Interval::list);
            add_list({std::exchange(next, end), end});
        }
    }

private:
    /// Keeps what is still free of the intervals of one list, which are in the order of their beginnings.
    void add_list(std::span<const Interval> intervals) {
        const std::size_t by_others = taken_.size();
        std::size_t other = 0;
        Interval reached{.end = -std::numeric_limits<double>::infinity()};
        for (const Interval& whole : intervals) {
            if (whole.end <= reached.end) continue;
            Interval rest = whole;
            const auto skip = [&](const Interval& taken) {
                if (taken.end <= rest.begin) return;
                rest.begin = taken.end;
                rest.stroke.from = taken.stroke.to; // the very point, so that the strokes join
            };
            const auto keep_until = [&](double end, glm::vec2 point) {
                const bool is_cut = rest.begin != whole.begin || end != whole.end;
                if (end - rest.begin <= (is_cut ? same_line_px : 0)) return;
                lists_[whole.list]->push_back({rest.stroke.from, point});
                taken_.push_back({whole.list, rest.begin, end, {rest.stroke.from, point}});
            };
            skip(reached);
            while (other < by_others && taken_[other].end <= rest.begin) ++other;
            for (std::size_t at = other; at < by_others && taken_[at].begin < whole.end; ++at) {
                keep_until(taken_[at].begin, taken_[at].stroke.from);
                skip(taken_[at]);
            }
            keep_until(whole.end, whole.stroke.to);
            reached = whole;
        }
        std::ranges::inplace_merge(taken_, taken_.begin() + static_cast<std::ptrdiff_t>(by_others), {},
                                   &Interval::begin);
    }

    std::span<std::vector<Stroke>* const> lists_;
    std::vector<Interval> intervals_;
    std::vector<Interval> taken_; ///< In order, and apart.
};

/// The strokes that have a length, the long ones first.
std::vector<Entry> longest_first(std::span<std::vector<Stroke>* const> lists) {
    constexpr std::uint32_t exponents = 256;
    return Buckets<Entry>(
               exponents,
               [&](const auto& file) {
                   for (std::uint32_t list = 0; list < lists.size(); ++list)
                       for (const Stroke& stroke : *lists[list])
                           if (const float squared = length_squared(stroke.to - stroke.from);
                               squared > rounding_px * rounding_px)
                               file(exponents - 1 - (std::bit_cast<std::uint32_t>(squared) >> 23), {stroke, list});
               })
        .take();
}

} // namespace

void remove_overlaps(std::span<Linework> layers) {
    std::vector<std::vector<Stroke>*> lists;
    for (const auto marks : {&Linework::hidden, &Linework::visible})
        for (Linework& layer : layers) lists.push_back(&(layer.*marks).strokes);
    std::ranges::reverse(lists);
    const std::vector<Entry> entries = longest_first(lists);
    if (entries.empty()) return;

    Box2 bounds;
    for (const auto& [stroke, list] : entries)
        bounds.add(Box2{glm::min(stroke.from, stroke.to), glm::max(stroke.from, stroke.to)});
    SupportingLines lines(bounds, entries.size());
    std::vector<std::uint32_t> numbers(entries.size());
    std::ranges::transform(entries, numbers.begin(), [&](const Entry& entry) { return lines.line_of(entry.stroke); });
    const Buckets<Entry> by_line(lines.size(), [&](const auto& file) {
        for (std::size_t at = 0; at < entries.size(); ++at) file(numbers[at], entries[at]);
    });

    for (std::vector<Stroke>* list : lists) list->clear();
    LineMerger merger(lists);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const std::span<const Entry> group = by_line[line]; group.size() == 1)
            lists[group.front().list]->push_back(group.front().stroke);
        else
            merger.merge(group, lines.direction(line));
    }
}

} // namespace diorama::wire
