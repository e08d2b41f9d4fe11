#include "extract/junctions.hpp"

#include "extract/measures.hpp"
#include "geometry/crossings.hpp"

#include <tuple>

namespace diorama::extract {
namespace {

/// A way through a junction, between two of its arms.
struct Passage {
    bool turns_off;
    double bending;
    std::size_t from;
    std::size_t to;
};

/// Whether two of four arms have the other two on either side.
bool are_opposite(std::vector<Vec2> mouths, std::size_t from, std::size_t to) {
    const std::array ends{mouths[from], mouths[to]};
    mouths.erase(mouths.begin() + static_cast<std::ptrdiff_t>(to));
    mouths.erase(mouths.begin() + static_cast<std::ptrdiff_t>(from));
    return segments_cross(ends[0], ends[1], mouths[0], mouths[1]).has_value();
}

/// The straightest first; but at a plain crossing, opposite arms belong together however they bend.
std::vector<Passage> passages_between(const Network& network, const std::vector<Arm>& arms, double width) {
    // Within a width of the junction the middle lines are drawn towards one another.
    const double clear = width + 1;
    std::vector<Vec2> mouths;
    std::vector<Vec2> headings;
    for (const Arm arm : arms) {
        mouths.push_back(network.point_on(arm, clear));
        headings.push_back(network.heading_of(arm, clear, 2 * clear + 4));
    }
    std::vector<Passage> passages;
    for (std::size_t from = 0; from < arms.size(); ++from)
        for (std::size_t to = from + 1; to < arms.size(); ++to) {
            const Vec2 across = direction(mouths[from], mouths[to]);
            passages.push_back({arms.size() == 4 && !are_opposite(mouths, from, to),
                                squared_turn(-headings[from], across) + squared_turn(across, headings[to]), from, to});
        }
    std::ranges::sort(passages, {},
                      [](const Passage& each) { return std::tuple(each.turns_off, each.bending, each.from, each.to); });
    return passages;
}

/// Gives each pair of arms a node of its own. Returns whether the choice was clear.
bool pair_arms(Network& network, const std::vector<Arm>& arms, double width) {
    constexpr double most_bending = 0.6; // a turn of 60 degrees
    std::vector<bool> paired(arms.size());
    bool clear = true;
    for (const Passage& passage : passages_between(network, arms, width)) {
        if (paired[passage.from] || paired[passage.to]) continue;
        clear = clear && passage.bending < most_bending;
        for (const std::size_t index : {passage.from, passage.to}) {
            paired[index] = true;
            network.edges[arms[index].edge].nodes[arms[index].end] = network.node_count;
        }
        ++network.node_count;
    }
    return clear;
}

} // namespace

std::vector<Vec2> pass_through_junctions(Network& network, double width) {
    constexpr std::size_t most_arms = 16; // more meet only in a blot
    Arms junctions = network.arms();
    std::erase_if(junctions, [](const std::vector<Arm>& arms) { return arms.size() < 3 || arms.size() > most_arms; });
    std::vector<Vec2> doubts;
    for (const auto& arms : junctions)
        if (!pair_arms(network, arms, width)) doubts.push_back(network.point_on(arms[0], 0));
    for (const auto& arms : junctions)
        for (const Arm arm : arms) network.trim(arm, 1.25 * width + 1);
    network.remove({});
    return doubts;
}

} // namespace diorama::extract
