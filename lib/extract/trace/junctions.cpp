#include "extract/trace/steps.hpp"

#include "geometry/crossings.hpp"

namespace diorama::extract {
namespace {

using Pair = std::array<std::size_t, 2>;

constexpr double most_bending = 0.6; // a turn of 60 degrees

double bending(const Mouth& from, const Mouth& to) {
    const Vec2 across = direction(from.at, to.at);
    return squared_turn(-from.heading, across) + squared_turn(across, to.heading);
}

/// The straightest pair of all, then the straightest of the rest, and so on.
std::vector<Pair> straightest_pairs(const std::vector<Mouth>& mouths, Trace& trace) {
    std::vector<Pair> all;
    for (std::size_t from = 0; from < mouths.size(); ++from)
        for (std::size_t to = from + 1; to < mouths.size(); ++to) all.push_back({from, to});
    std::ranges::stable_sort(all, {}, [&](Pair pair) { return bending(mouths[pair[0]], mouths[pair[1]]); });
    std::vector<Pair> pairs;
    std::vector<bool> paired(mouths.size());
    for (const Pair pair : all) {
        if (paired[pair[0]] || paired[pair[1]]) continue;
        paired[pair[0]] = paired[pair[1]] = true;
        pairs.push_back(pair);
        if (bending(mouths[pair[0]], mouths[pair[1]]) > most_bending) trace.doubts.push_back(mouths[pair[0]].at);
    }
    return pairs;
}

/// The least width across two lines that come in side by side at the first two mouths.
double waist_between(const std::array<Mouth, 4>& mouths, const Surface& surface, double width) {
    const auto& [a, b, c, d] = mouths;
    const Vec2 along = direction(a.at + b.at, c.at + d.at);
    double waist = 4 * width;
    for (const double shift : {-0.5, -0.25, 0.0, 0.25, 0.5}) {
        const Vec2 at = (a.at + b.at + c.at + d.at) / 4.0 + shift * width * along;
        if (covers(surface.mask, at))
            waist = std::min(waist, narrowest_at(surface, at, perpendicular(along), 2 * width));
    }
    return waist;
}

/// Of four arms, the opposite ones belong together however they bend, unless the lines only touch.
std::vector<Pair> pairs_of(const std::vector<Mouth>& mouths, const Surface& surface, Trace& trace, bool other_way) {
    using Four = std::array<std::size_t, 4>;
    const auto bend = [&](std::size_t from, std::size_t to) { return bending(mouths[from], mouths[to]); };
    for (auto [a, b, c, d] : {Four{0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}}) {
        if (mouths.size() != 4 || !segments_cross(mouths[a].at, mouths[c].at, mouths[b].at, mouths[d].at)) continue;
        if (std::min(bend(a, b), bend(c, d)) < std::min(bend(a, d), bend(b, c))) std::swap(b, d);
        const std::array four{mouths[a], mouths[b], mouths[c], mouths[d]};
        if (!do_cross(four, waist_between(four, surface, trace.width), trace, other_way)) std::swap(c, d);
        return {{a, c}, {b, d}};
    }
    return straightest_pairs(mouths, trace);
}

} // namespace

Mouth mouth_of(const Network& network, Arm arm, double width) {
    // Within a width of the junction the middle lines are drawn towards one another.
    const double clear = width + 1;
    return {network.point_on(arm, clear), network.heading_of(arm, clear, 2 * clear + 4)};
}

bool do_cross(const std::array<Mouth, 4>& mouths, double waist, Trace& trace, bool other_way) {
    constexpr double surely_crossed = 0.06; // by this many widths the waist exceeds that of a crossing
    constexpr double likely_crossed = 0.15;
    constexpr double surely_touching = 0.3;
    constexpr double steep_cosine = 0.8;
    constexpr double square_cosine = 0.4;
    constexpr double shallowest_sine = 0.12; // of half the angle
    constexpr double blur_px = 0.5;
    const auto& [a, b, c, d] = mouths;
    const double to_cross = std::max(bending(a, c), bending(b, d));
    // No sharp turn is made to cross a line that runs straight past.
    if (to_cross > most_bending && 12 * std::min(bending(a, d), bending(b, c)) < to_cross) return false;

    const double cosine =
        (std::max(glm::dot(a.heading, b.heading), 0.0) + std::max(glm::dot(c.heading, d.heading), 0.0)) / 2;
    double excess = (waist - blur_px) / trace.width - std::sqrt(2 / (1 + cosine));
    // Between straight lines at a steep angle, a wide waist is more likely a blot.
    if (cosine < steep_cosine) excess = std::min(excess, to_cross / 2);
    if (cosine < square_cosine || to_cross > 2 * most_bending) excess = std::min(excess, 2 * surely_crossed);
    // Lines that cross part again within a length that their angle sets.
    const double together = (glm::distance(a.at + b.at, c.at + d.at) / 2 - 2) / trace.width - 2;
    excess += std::max(together * std::max(std::sqrt((1 - cosine) / 2), shallowest_sine) - 1.2, 0.0) / 3;

    const bool is_unclear = excess < surely_touching && (excess > surely_crossed || to_cross > most_bending);
    if (is_unclear) trace.doubts.push_back((a.at + b.at + c.at + d.at) / 4.0);
    trace.has_other_layout |= is_unclear;
    return (excess < likely_crossed) != (other_way && is_unclear);
}

void pass_through_junctions(Network& network, const Surface& surface, Trace& trace, bool other_way) {
    constexpr std::size_t most_arms = 16; // more meet only in a blot
    Arms junctions = network.arms();
    std::erase_if(junctions, [](const std::vector<Arm>& arms) { return arms.size() < 3 || arms.size() > most_arms; });
    for (const std::vector<Arm>& arms : junctions) {
        std::vector<Mouth> mouths(arms.size());
        std::ranges::transform(arms, mouths.begin(), [&](Arm arm) { return mouth_of(network, arm, trace.width); });
        for (const Pair pair : pairs_of(mouths, surface, trace, other_way)) {
            for (const std::size_t index : pair)
                network.edges[arms[index].edge].nodes[arms[index].end] = network.node_count;
            ++network.node_count;
        }
    }
    for (const std::vector<Arm>& arms : junctions)
        for (const Arm arm : arms) network.trim(arm, 1.25 * trace.width + 1);
    network.remove({});
}

} // namespace diorama::extract
