#include "extract/trace/steps.hpp"

#include "vision/chord.hpp"

namespace diorama::extract {
namespace {

bool holds_two_lanes(double own_width, double width) {
    return own_width > 1.15 * width + 0.5;
}

/// The two lines into which a stroke parts: first the one on the side of the stroke's normal.
struct Fork {
    std::array<Arm, 2> branches;
    bool is_acute = false; ///< They lie nearer to each other than to the stroke.
};

std::optional<Fork> fork_at(const Network& network, const Arms& arms, Arm stem, double width) {
    constexpr double widest_cosine = -0.45;
    std::vector<Arm> others = network.beside(arms, stem);
    if (others.size() != 2) return {};
    const auto lead = [&](Arm arm) { return network.heading_of(arm, 0, 2 * width + 3); };
    const Vec2 first = lead(others[0]);
    const Vec2 second = lead(others[1]);
    const Vec2 back = lead(stem);
    const auto swing = [&](Vec2 way) { return std::copysign(1 + glm::dot(way, back), cross(way, back)); };
    // The edge's points run away from the fork at one end and towards it at the other.
    if ((swing(first) < swing(second)) == (stem.end == 1)) std::swap(others[0], others[1]);
    return Fork{{others[0], others[1]},
                glm::dot(first, second) > std::max({widest_cosine, glm::dot(first, back), glm::dot(second, back)})};
}

/// A stroke that holds two lanes.
struct Shared {
    std::size_t edge = 0;
    std::array<std::optional<Fork>, 2> forks; ///< None at a tip, or where a third line crosses.
    bool is_hairpin = false;
};

std::optional<Shared> as_shared(const Network& network, const Arms& arms, std::size_t index,
                                const std::vector<bool>& wide, double width) {
    const Edge& edge = network.edges[index];
    if (edge.nodes[0] == edge.nodes[1] || !wide[index]) return {};
    Shared shared{.edge = index};
    int acute_forks = 0;
    for (const std::size_t end : {0U, 1U}) {
        const std::optional<Fork> fork = fork_at(network, arms, {index, end}, width);
        // Two lanes that meet another line at any angle must part there, unless they go on as one stroke.
        if (fork && !fork->is_acute && (wide[fork->branches[0].edge] || wide[fork->branches[1].edge])) return {};
        shared.forks[end] = fork;
        acute_forks += fork && fork->is_acute ? 1 : 0;
        shared.is_hairpin = shared.is_hairpin || arms[edge.nodes[end]].size() == 1;
    }
    if (acute_forks == 0 && !(shared.is_hairpin && (shared.forks[0] || shared.forks[1]))) return {};
    return shared;
}

/// The middle of a stroke, and at each point the step from there to the lane on the side of the normal.
struct Spread {
    std::vector<Vec2> middle;
    std::vector<Vec2> offsets;
    std::size_t waist = 0;
    double waist_width = 0;
};

Spread spread_of(const Edge& edge, const Surface& surface, double width) {
    Spread spread{.middle = smooth(resample(edge.points, false, 1), false, width / 2 + 1)};
    const std::vector<Vec2> guide = spread.middle;
    std::vector<double> widths;
    for (std::size_t index = 0; index < guide.size(); ++index) {
        const Vec2 normal = perpendicular(tangent_at(guide, false, index));
        const Section section = section_at(surface, guide[index], normal, width + 1);
        spread.middle[index] += section.middle() * normal;
        spread.offsets.push_back(std::clamp(section.width() - width, 0.0, width) / 2 * normal);
        widths.push_back(normal == Vec2(0) ? 2 * width
                                           : narrowest_at(surface, spread.middle[index], normal, 2 * width));
    }
    widths = smooth(widths, false, 1);
    spread.waist = std::ranges::min_element(widths) - widths.begin();
    spread.waist_width = widths[spread.waist];
    return spread;
}

/// As `do_cross` takes them. Where there is no fork, both lanes run straight on.
std::array<Mouth, 4> mouths_of(const Network& network, const Shared& shared, double width) {
    const auto mouth = [&](std::size_t end, std::size_t side) {
        if (shared.forks[end]) return mouth_of(network, shared.forks[end]->branches[side], width);
        const Mouth inward = mouth_of(network, {shared.edge, end}, width);
        return Mouth{inward.at - 2 * (width + 1) * inward.heading, -inward.heading};
    };
    return {mouth(0, 0), mouth(0, 1), mouth(1, 1), mouth(1, 0)};
}

/// Adds the two lanes as edges, and hands each the branches on its side.
void add_lanes(Network& network, const Shared& shared, const Spread& spread, bool crossed, double width) {
    for (const std::size_t side : {0U, 1U}) {
        const std::array sides{side, crossed ? 1 - side : side};
        Edge lane{.nodes = network.edges[shared.edge].nodes};
        for (std::size_t index = 0; index < spread.middle.size(); ++index)
            lane.points.push_back(spread.middle[index] +
                                  (sides[index > spread.waist ? 1 : 0] == 0 ? 1.0 : -1.0) * spread.offsets[index]);
        network.edges.push_back(std::move(lane));
        for (const std::size_t end : {0U, 1U}) {
            if (!shared.forks[end]) continue;
            const Arm branch = shared.forks[end]->branches[sides[end]];
            network.edges.back().nodes[end] = network.edges[branch.edge].nodes[branch.end] = network.node_count++;
            network.trim(branch, 1.5 * width);
            network.trim({network.edges.size() - 1, end}, width / 2);
        }
    }
}

} // namespace

void split_shared_strokes(Network& network, const Surface& surface, Trace& trace, bool other_way) {
    const double width = trace.width;
    const Arms arms = network.arms();
    std::vector<bool> wide;
    wide.reserve(network.edges.size());
    for (const Edge& edge : network.edges) wide.push_back(holds_two_lanes(width_along(edge, surface, width), width));
    std::vector<Shared> strokes;
    for (std::size_t edge = 0; edge < network.edges.size(); ++edge)
        if (const auto shared = as_shared(network, arms, edge, wide, width)) strokes.push_back(*shared);

    std::vector<bool> replaced(network.edges.size());
    for (const Shared& shared : strokes) {
        const Spread spread = spread_of(network.edges[shared.edge], surface, width);
        const bool crossed =
            !shared.is_hairpin && do_cross(mouths_of(network, shared, width), spread.waist_width, trace, other_way);
        add_lanes(network, shared, spread, crossed, width);
        replaced[shared.edge] = true;
        trace.shared += 2 * std::max(path_length(spread.middle, false) - 3 * width, width);
    }
    network.remove(replaced);
}

bool looks_like_hairpin(const Edge& edge, const Surface& surface, double width) {
    constexpr double widest = 2.4;
    const double own = width_along(edge, surface, width);
    if (!holds_two_lanes(own, width) || own > widest * width || edge.length() < 0.7 * own) return false;
    const std::vector<Vec2> middle = resample(edge.points, false, std::max(width / 8, 1.0));
    const double reach = 2 * width;
    const auto is_neck = [&](Vec2 at) {
        return shortest_chord(surface.mask, at, reach) < std::max(0.9 * width, 0.7 * own);
    };
    return share_of(middle, is_neck) < 0.1;
}

} // namespace diorama::extract
