#include "extract/trace/steps.hpp"

#include "base/groups.hpp"
#include "extract/nearest.hpp"

#include "vision/region_shape.hpp"

namespace diorama::extract {
namespace {

/// Adds the width at every `step`th point.
void sample_widths(const Edge& edge, const Surface& surface, std::size_t step, double reach,
                   std::vector<double>& widths) {
    constexpr std::size_t tangent_reach = 5;
    const std::size_t last = edge.points.size() - 1;
    for (std::size_t index = std::min(step, last) / 2; index <= last; index += step) {
        const Vec2 along = direction(edge.points[index - std::min(index, tangent_reach)],
                                     edge.points[std::min(index + tangent_reach, last)]);
        if (along == Vec2(0)) continue;
        if (const double width = section_at(surface, edge.points[index], perpendicular(along), reach).width();
            width > 0)
            widths.push_back(width);
    }
}

void remove_twigs(Network& network, double width) {
    const double longest_twig = width + 2;
    const Arms arms = network.arms();
    std::vector<bool> twigs;
    for (const Edge& edge : network.edges) {
        const auto [fewer, more] = std::minmax({arms[edge.nodes[0]].size(), arms[edge.nodes[1]].size()});
        const bool is_ring = edge.nodes[0] == edge.nodes[1];
        twigs.push_back(is_ring ? edge.length() < 2 * longest_twig : fewer == 1 && edge.length() < longest_twig);
    }
    network.remove(twigs);
}

/// Whether a line runs on past the end of an arm, which is then its only other one.
bool is_side_turning(const Network& network, const Arms& arms, Arm arm, double width) {
    constexpr double most_cosine = -0.7; // a line that bends by less than 45 degrees
    const std::vector<Arm> others = network.beside(arms, arm);
    const auto heading = [&](Arm other) { return network.heading_of(other, width / 2, 2 * width + 3); };
    return others.size() == 2 && glm::dot(heading(others[0]), heading(others[1])) < most_cosine;
}

void merge_knots(Network& network, double width) {
    const double shortest_rung = 0.6 * width + 1;
    const double longest_in_knot = 2 * width + 2;
    const Arms arms = network.arms();
    Groups knots(network.node_count);
    std::vector<bool> inside;
    for (std::size_t index = 0; index < network.edges.size(); ++index) {
        const Edge& edge = network.edges[index];
        const bool is_short =
            arms[edge.nodes[0]].size() > 2 && arms[edge.nodes[1]].size() > 2 && edge.length() < longest_in_knot;
        // Two lines that only touch are joined by a rung, and must stay two.
        const bool is_rung = is_short && edge.length() > shortest_rung &&
                             is_side_turning(network, arms, {index, 0}, width) &&
                             is_side_turning(network, arms, {index, 1}, width);
        inside.push_back(is_short && !is_rung);
        if (inside.back()) knots.merge(edge.nodes[0], edge.nodes[1]);
    }
    for (Edge& edge : network.edges)
        for (std::size_t& node : edge.nodes) node = knots.leader(node);
    network.remove(inside);
}

/// The free end of a line, taken a little way back: the very end veers into a corner of the stroke.
struct Tip {
    Arm arm;
    Vec2 at;
    Vec2 outward;
};

std::vector<Tip> tips_of(const Network& network, double width) {
    std::vector<Tip> tips;
    for (const auto& arms : network.arms()) {
        if (arms.size() != 1) continue;
        const double back = std::min(width, network.edges[arms[0].edge].length() / 4);
        tips.push_back({arms[0], network.point_on(arms[0], back), -network.heading_of(arms[0], back, 3 * width + 4)});
    }
    return tips;
}

/// How many other stretches of road lie between two points that are each on one.
int roads_between(const Bitmap& mask, Vec2 from, Vec2 to) {
    const int steps = static_cast<int>(glm::distance(from, to)) + 1;
    int changes = 0;
    for (int step = 0; step < steps; ++step)
        changes += static_cast<int>(covers(mask, glm::mix(from, to, static_cast<double>(step) / steps)) !=
                                    covers(mask, glm::mix(from, to, (step + 1.0) / steps)));
    return std::max(changes / 2 - 1, 0);
}

/// A gap may lie in a bend, so the line leaves and arrives in the directions of the two tips.
std::vector<Vec2> curve_between(const Network& network, Arm from, Arm to, double width) {
    const Vec2 start = network.point_on(from, 0);
    const Vec2 end = network.point_on(to, 0);
    const double length = glm::distance(start, end);
    const Vec2 after_start = start - length / 4 * network.heading_of(from, 0, width + 4);
    const Vec2 before_end = end - length / 4 * network.heading_of(to, 0, width + 4);
    return smooth(resample(std::vector{start, after_start, before_end, end}, false, 1), false, length / 10 + 0.5);
}

struct Gap {
    double cost;
    std::size_t from;
    std::size_t to;
};

std::vector<Gap> gaps_between(const std::vector<Tip>& tips, const Surface& surface, double width, const Bitmap& ink) {
    constexpr double widths_in_gap = 3.5; // of which one is in the tips, behind their very ends
    constexpr double share_of_picture = 0.015;
    constexpr double most_squared_turns = 1.6; // about 45 degrees at each side
    constexpr double most_bridges = 8;
    constexpr std::size_t most_rivals = 8;
    const double longest =
        widths_in_gap * width + share_of_picture * std::max(surface.mask.width(), surface.mask.height());
    std::vector<Vec2> places;
    places.reserve(tips.size());
    for (const Tip& tip : tips) places.push_back(tip.at);
    const PointIndex index(places);

    std::vector<Gap> gaps;
    for (std::size_t from = 0; from < tips.size(); ++from)
        for (const std::size_t to : index.nearest(places[from], most_rivals)) {
            const double length = glm::distance(places[from], places[to]);
            if (to <= from || length > most_bridges * longest) continue;
            const Vec2 across = direction(places[from], places[to]);
            const double turns = squared_turn(tips[from].outward, across) + squared_turn(across, -tips[to].outward);
            const double allowance = length < 2 * longest / 3 + width ? 3 : 1; // a short gap may hide a corner
            // What other ink covers counts for a third.
            const double bare = surface.outlined ? length - 2 * width
                                                 : length * (1 - share_covered(ink, places[from], places[to]) * 2 / 3);
            if (turns < allowance * most_squared_turns &&
                bare <= longest * (1 + roads_between(surface.mask, places[from], places[to])))
                gaps.push_back({length * (1 + 4 * turns), from, to});
        }
    std::ranges::sort(gaps, {}, [](const Gap& gap) { return std::tuple(gap.cost, gap.from, gap.to); });
    return gaps;
}

} // namespace

double width_along(const Edge& edge, const Surface& surface, double width) {
    constexpr std::size_t samples = 24;
    std::vector<double> widths;
    sample_widths(edge, surface, edge.points.size() / samples + 1, 2 * width + 2, widths);
    return median(std::move(widths));
}

std::pair<double, bool> usual_width(const Network& network, const Surface& surface, const Region& piece) {
    constexpr double samples = 300;
    const auto step = static_cast<std::size_t>(static_cast<double>(piece.perimeter) / 2 / samples) + 1;
    std::vector<double> widths;
    for (const Edge& edge : network.edges)
        if (edge.points.size() >= step && holds(piece, edge.points[0]))
            sample_widths(edge, surface, step, 4 * stroke_width(piece) + 4, widths);
    const double width = std::max(median(widths), 1.0);
    const double usual = share_of(widths, [&](double each) { return std::abs(each - width) < width / 12 + 1; });
    return {width, usual > (surface.outlined ? 0.8 : 0.5)}; // a corridor may keep its width for long, and then widen
}

void remove_artefacts(Network& network, const Surface& surface, double width) {
    constexpr double thinnest = 0.35; // widths
    std::vector<bool> thin;
    for (const Edge& edge : network.edges) {
        const double own = width_along(edge, surface, width);
        thin.push_back(own > 0 && own < thinnest * width);
    }
    network.remove(thin);
    // Twice, since a twig forks at the two corners of a square tooth.
    remove_twigs(network, width);
    remove_twigs(network, width);
    merge_knots(network, width);
    remove_twigs(network, width);
}

std::vector<std::array<Vec2, 2>> bridge_gaps(Network& network, const Surface& surface, double width,
                                             const Bitmap& ink) {
    const std::vector<Tip> tips = tips_of(network, width);
    std::vector<bool> joined(tips.size());
    std::vector<std::array<Vec2, 2>> sides;
    for (const Gap& gap : gaps_between(tips, surface, width, ink)) {
        if (joined[gap.from] || joined[gap.to]) continue;
        joined[gap.from] = joined[gap.to] = true;
        const Arm from = tips[gap.from].arm;
        const Arm to = tips[gap.to].arm;
        sides.push_back({network.point_on(from, 0), network.point_on(to, 0)});
        network.trim(from, width);
        network.trim(to, width);
        network.edges.push_back(
            {{network.node_of(from), network.node_of(to)}, curve_between(network, from, to, width)});
    }
    network.remove({});
    return sides;
}

} // namespace diorama::extract
