#include "wire/chains.hpp"

#include "geometry/polyline.hpp"

#include <algorithm>
#include <bit>

namespace diorama::wire {
namespace {

/// The ends of stroke n are numbered 2n and 2n + 1.
constexpr std::uint32_t no_end = UINT32_MAX;

glm::vec2 point_of(std::span<const Stroke> strokes, std::uint32_t end) {
    return end % 2 == 0 ? strokes[end / 2].from : strokes[end / 2].to;
}

/// Rises with the angle of `way`, from -2 to 2 in a full turn.
float pseudo_angle(glm::vec2 way) {
    const float size = std::abs(way.x) + std::abs(way.y);
    return size > 0 ? std::copysign(1 - way.x / size, way.y) : 0;
}

/// For each end, the end at the same point with which its chain goes on.
std::vector<std::uint32_t> pair_ends(std::span<const Stroke> strokes) {
    struct End {
        std::uint64_t place;
        float angle;
        std::uint32_t number;
    };
    std::vector<End> ends(2 * strokes.size());
    for (std::uint32_t end = 0; end < ends.size(); ++end) {
        const glm::vec2 point = point_of(strokes, end);
        ends[end] = {std::bit_cast<std::uint64_t>(std::array{point.x, point.y}),
                     pseudo_angle(point_of(strokes, end ^ 1) - point), end};
    }
    std::ranges::sort(ends, {}, [](const End& end) { return std::tie(end.place, end.angle, end.number); });

    std::vector<std::uint32_t> partners(ends.size(), no_end);
    for (std::size_t first = 0, last = 0; first < ends.size(); first = last) {
        while (last < ends.size() && ends[last].place == ends[first].place) ++last;
        // In the order of their angles, the opposite of an end lies half way round.
        const std::size_t half_round = (last - first + 1) / 2;
        for (std::size_t at = first; at + half_round < last; ++at) {
            partners[ends[at].number] = ends[at + half_round].number;
            partners[ends[at + half_round].number] = ends[at].number;
        }
    }
    return partners;
}

} // namespace

void for_each_chain(std::span<const Stroke> strokes, const PathVisitor& visit) {
    const std::vector<std::uint32_t> partners = pair_ends(strokes);
    std::vector<bool> drawn(strokes.size());
    std::vector<Vec2> chain;
    for (const bool loops : {false, true}) { // what is left after the chains with loose ends are loops
        for (std::uint32_t start = 0; start < partners.size(); ++start) {
            if (drawn[start / 2] || (!loops && partners[start] != no_end)) continue;
            chain.assign(1, point_of(strokes, start));
            for (std::uint32_t end = start; end != no_end && !drawn[end / 2]; end = partners[end ^ 1]) {
                drawn[end / 2] = true;
                chain.emplace_back(point_of(strokes, end ^ 1));
            }
            visit(chain);
        }
    }
}

void for_each_dash(std::span<const Stroke> strokes, double period_px, const PathVisitor& visit) {
    constexpr double inked_share = 0.55; // round ends add to it
    std::vector<Vec2> dash;
    for_each_chain(strokes, [&](const std::vector<Vec2>& chain) {
        // A whole number of periods, each with its dash in the middle: every chain shows, and none ends in a crumb.
        const std::vector<double> distances = distances_along(chain, false);
        const auto count = static_cast<std::size_t>(std::max(1.0, std::round(distances.back() / period_px)));
        const double period = distances.back() / static_cast<double>(count);
        std::size_t next = 1;
        const auto advance_to = [&](double distance, bool inks) {
            for (; next + 1 < chain.size() && distances[next] < distance; ++next)
                if (inks) dash.push_back(chain[next]);
            const double length = distances[next] - distances[next - 1];
            dash.push_back(
                glm::mix(chain[next - 1], chain[next], length > 0 ? (distance - distances[next - 1]) / length : 0));
        };
        for (std::size_t index = 0; index < count; ++index) {
            const double middle = (static_cast<double>(index) + 0.5) * period;
            dash.clear();
            advance_to(middle - period * inked_share / 2, false);
            advance_to(middle + period * inked_share / 2, true);
            visit(dash);
        }
    });
}

} // namespace diorama::wire
