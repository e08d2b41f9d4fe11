// A line has a whole number of periods, each with its dash in the middle: every line shows, and none ends in a crumb.
#include "wire/strokes/dashes.hpp"

#include "wire/strokes/chains.hpp"
#include "wire/strokes/links.hpp"

namespace diorama::wire {
namespace {

constexpr double inked_share = 0.55; // round ends add to it

/// Calls `visit(from, to)` with the shares of a straight piece that are inked, given how many periods lie before each
/// of its ends.
template <class Visit>
void for_each_dash(double begin, double end, const Visit& visit) {
    const auto [low, high] = std::minmax(begin, end);
    const auto share = [&](double phase) { return (phase - begin) / (end - begin); };
    for (auto period = static_cast<std::int64_t>(std::floor(low)); static_cast<double>(period) < high; ++period) {
        const double from = std::max(static_cast<double>(period) + (1 - inked_share) / 2, low);
        const double to = std::min(static_cast<double>(period) + (1 + inked_share) / 2, high);
        if (from < to) visit(share(from), share(to));
    }
}

/// Links each edge to the one that goes on most nearly straight, unless that turns a corner.
Links link_straight_edges(std::span<const Edge> edges, std::span<const glm::vec3> positions) {
    constexpr double corner_cosine = 0.7;
    constexpr std::size_t most_edges = 24; // more meet only in the middle of a fan
    const Buckets<std::uint32_t> vertices(positions.size(), [&](const auto& file) {
        for (std::uint32_t end = 0; end < 2 * edges.size(); ++end) file(edges[end / 2][end % 2], end);
    });
    Links links(edges.size());
    std::vector<Vec3> ways;
    std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const std::span<const std::uint32_t> ends = vertices[vertex];
        if (ends.size() > most_edges) continue;
        ways.clear();
        pairs.clear();
        for (const std::uint32_t end : ends) {
            const Vec3 way = unit_or(Vec3(positions[edges[end / 2][1 - end % 2]]) - Vec3(positions[vertex]), Vec3(0));
            for (std::size_t other = 0; other < ways.size(); ++other)
                if (glm::dot(way, ways[other]) < -corner_cosine)
                    pairs.emplace_back(glm::dot(way, ways[other]), end, ends[other]);
            ways.push_back(way);
        }
        std::ranges::sort(pairs);
        for (const auto& [cosine, a, b] : pairs)
            if (links.partner(a) == Links::none && links.partner(b) == Links::none) links.join(a, b);
    }
    return links;
}

} // namespace

std::vector<Stroke> even_dashes(std::span<const Stroke> strokes, double period_px) {
    std::vector<Stroke> dashes;
    for (const Polyline& line : chain(strokes)) {
        double length = 0;
        for (std::size_t at = 1; at < line.size(); ++at) length += glm::distance(line[at - 1], line[at]);
        if (!(length > 0)) continue;
        const double periods_per_px = std::max(1.0, std::round(length / period_px)) / length;
        double phase = 0;
        for (std::size_t at = 1; at < line.size(); ++at) {
            const auto point = [&](double share) {
                return glm::vec2(glm::mix(Vec2(line[at - 1]), Vec2(line[at]), share));
            };
            const double begin = std::exchange(phase, phase + glm::distance(line[at - 1], line[at]) * periods_per_px);
            for_each_dash(begin, phase, [&](double from, double to) { dashes.push_back({point(from), point(to)}); });
        }
    }
    return dashes;
}

FixedDashes::FixedDashes(const Layer& layer, std::span<const glm::vec3> positions, double period_px,
                         double pixels_per_unit)
    : edges_(layer.edges), pixels_per_unit_(pixels_per_unit), places_(edges_.size()) {
    const auto length_of = [&](std::uint32_t end) {
        return glm::distance(Vec3(positions[edges_[end / 2][0]]), Vec3(positions[edges_[end / 2][1]]));
    };
    link_straight_edges(edges_, positions).for_each_chain([&](std::span<const std::uint32_t> starts) {
        double length = 0;
        for (const std::uint32_t end : starts) length += length_of(end);
        double share = 0;
        for (const std::uint32_t end : starts) {
            Place& place = places_[end / 2];
            place.periods = std::max(1.0, std::round(length * pixels_per_unit / period_px));
            place.shares[end % 2] = share;
            place.shares[1 - end % 2] = share += length > 0 ? length_of(end) / length : 0;
        }
    });
}

std::vector<Stroke> FixedDashes::dashes_of(std::span<const EdgePiece> pieces, const Screen& screen) const {
    std::vector<Stroke> dashes;
    for (const EdgePiece& piece : pieces) {
        const Edge& edge = edges_[piece.edge];
        const Place& place = places_[piece.edge];
        const Segment& segment = piece.segment;
        const double zoom = screen.pixels_per_unit(segment.at(0.5)) / pixels_per_unit_;
        const int doublings = zoom >= 1 ? std::ilogb(zoom) : -std::ilogb(1 / zoom);
        const double periods = std::max(1.0, std::ldexp(place.periods, doublings));
        const double begin = screen.share_along(edge, segment.from);
        const double end = screen.share_along(edge, segment.to);
        const auto phase = [&](double share) { return glm::mix(place.shares[0], place.shares[1], share) * periods; };
        const auto point = [&](double share) {
            return glm::vec2(share == 0 || share == 1 ? segment.at(share)
                                                      : screen.point_along(edge, glm::mix(begin, end, share)));
        };
        constexpr double most_periods = 1e15;
        if (std::abs(phase(end) - phase(begin)) < glm::distance(Vec2(segment.from), Vec2(segment.to)) + 1 &&
            periods < most_periods)
            for_each_dash(phase(begin), phase(end), [&](double from, double to) {
                dashes.push_back({point(from), point(to)});
            });
        else
            dashes.push_back({point(0), point(1)}); // seen so nearly end on that its dashes run together
    }
    return dashes;
}

} // namespace diorama::wire
