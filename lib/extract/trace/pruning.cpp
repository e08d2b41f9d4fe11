#include "extract/trace/steps.hpp"

#include "base/maths.hpp"

#include <map>
#include <queue>

namespace diorama::extract {
namespace {

struct DeadEnd {
    double length;
    Arm root;
};

/// The shortest first.
std::vector<DeadEnd> dead_ends(const Network& network, const Arms& arms) {
    std::vector<DeadEnd> ends;
    for (const auto& at_node : arms)
        if (at_node.size() == 1) ends.push_back({network.edges[at_node[0].edge].length(), at_node[0].opposite()});
    std::ranges::stable_sort(ends, {}, &DeadEnd::length);
    return ends;
}

/// Returns whether there were any.
bool remove_outer_spurs(Network& network, std::size_t kept, const std::function<bool(const Edge&)>& is_hairpin) {
    const Arms arms = network.arms();
    std::vector<DeadEnd> ends = dead_ends(network, arms);
    std::erase_if(ends, [&](const DeadEnd& end) {
        return arms[network.node_of(end.root)].size() > 2 && is_hairpin(network.edges[end.root.edge]);
    });
    ends.resize(ends.size() - std::min(ends.size(), kept));
    std::vector<bool> spurs(network.edges.size());
    std::vector<std::size_t> removed_at(network.node_count);
    for (const DeadEnd& end : ends) {
        const std::size_t node = network.node_of(end.root);
        if (kept > 0 && arms[node].size() - removed_at[node] <= 2) continue;
        ++removed_at[node];
        spurs[end.root.edge] = true;
    }
    network.remove(spurs);
    return std::ranges::count(spurs, true) > 0;
}

/// The least turn by which the course could enter an arm.
double entry_turn(const Network& network, const Arms& arms, Arm arm, double width) {
    const auto heading = [&](Arm each) { return network.heading_of(each, width, 4 * width + 4); };
    double least = maths::square(maths::pi);
    for (const Arm other : network.beside(arms, arm))
        least = std::min(least, squared_turn(-heading(other), heading(arm)));
    return std::sqrt(least);
}

/// What the course would lose with each edge.
std::vector<double> worth_of_edges(const Network& network, const Arms& arms, const Surface& surface, double width) {
    constexpr double widths_in_junctions = 6; // so that a short detour, as through a letter, does not win by its length
    std::vector<double> worths;
    for (std::size_t index = 0; index < network.edges.size(); ++index) {
        const Edge& edge = network.edges[index];
        const double boldness = std::clamp(width_along(edge, surface, width) / width, 0.1, 1.0);
        const double turns =
            entry_turn(network, arms, {index, 0}, width) + entry_turn(network, arms, {index, 1}, width);
        worths.push_back((edge.length() + widths_in_junctions * width) * maths::square(boldness) / (1 + 2 * turns));
    }
    return worths;
}

struct Path {
    double worth = 0;
    std::array<std::size_t, 2> ends{};
    std::vector<std::size_t> edges;
};

/// The path of least worth from one odd node to another (Dijkstra); without edges if there is none.
Path path_to_odd(const Network& network, const Arms& arms, const std::vector<double>& worths,
                 const std::vector<bool>& odd, std::size_t from) {
    using Step = std::tuple<double, std::size_t, std::size_t>; // worth so far, and the edge and end arrived at
    std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
    std::map<std::size_t, Arm> arrivals{{from, {}}};
    for (const Arm arm : arms[from]) steps.emplace(worths[arm.edge], arm.edge, arm.opposite().end);
    while (!steps.empty()) {
        const auto [worth, edge, end] = steps.top();
        steps.pop();
        const std::size_t node = network.node_of({edge, end});
        if (!arrivals.emplace(node, Arm{edge, end}).second) continue;
        if (odd[node]) {
            Path path{worth, {from, node}};
            for (std::size_t at = node; at != from; at = network.node_of(arrivals[at].opposite()))
                path.edges.push_back(arrivals[at].edge);
            return path;
        }
        for (const Arm arm : arms[node]) steps.emplace(worth + worths[arm.edge], arm.edge, arm.opposite().end);
    }
    return {};
}

/// Pairs off the odd junctions, the cheapest pair first. A later path through a removed edge puts it back.
std::vector<bool> side_roads(const Network& network, const Arms& arms, const std::vector<double>& worths) {
    std::vector<bool> odd;
    for (const auto& at_node : arms) odd.push_back(at_node.size() > 1 && at_node.size() % 2 == 1);
    std::vector<bool> unwanted(network.edges.size());
    const auto dearer = [](const Path& a, const Path& b) {
        return std::pair(a.worth, a.ends) > std::pair(b.worth, b.ends);
    };
    std::priority_queue<Path, std::vector<Path>, decltype(dearer)> paths;
    const auto seek_partner = [&](std::size_t node) {
        if (!odd[node]) return;
        if (Path path = path_to_odd(network, arms, worths, odd, node); !path.edges.empty()) paths.push(std::move(path));
    };
    for (std::size_t node = 0; node < network.node_count; ++node) seek_partner(node);
    while (!paths.empty()) {
        const Path path = paths.top();
        paths.pop();
        if (odd[path.ends[0]] && odd[path.ends[1]]) {
            odd[path.ends[0]] = odd[path.ends[1]] = false;
            for (const std::size_t edge : path.edges) unwanted[edge].flip();
        }
        seek_partner(path.ends[0]);
    }
    return unwanted;
}

} // namespace

void remove_spurs(Network& network, std::size_t kept, const std::function<bool(const Edge&)>& is_hairpin) {
    while (remove_outer_spurs(network, kept, is_hairpin)) {
    }
}

void remove_side_roads(Network& network, const Surface& surface, Trace& trace, int layout) {
    constexpr double least_share_of_layout = 0.12; // a pit lane is shorter
    constexpr double widest_side_road = 1.3;
    const Arms arms = network.arms();
    if (std::ranges::all_of(arms, [](const auto& at) { return at.size() < 2 || at.size() % 2 == 0; })) return;
    std::vector<double> worths = worth_of_edges(network, arms, surface, trace.width);
    const double whole = network.length();
    std::vector<bool> unwanted;
    for (int round = 0; round <= layout; ++round) {
        unwanted = side_roads(network, arms, worths);
        for (std::size_t index = 0; index < unwanted.size(); ++index)
            if (unwanted[index] && network.edges[index].length() > least_share_of_layout * whole) {
                trace.has_other_layout = true;
                worths[index] += whole;
            }
    }
    // A wider way is as good as the one that is kept. The widths of a ragged stroke tell nothing.
    for (std::size_t index = 0; index < unwanted.size() && (trace.steady || surface.outlined); ++index)
        if (const Edge& edge = network.edges[index];
            unwanted[index] && edge.length() > 2 * trace.width &&
            width_along(edge, surface, trace.width) > widest_side_road * trace.width)
            trace.doubts.push_back(edge.points.front());
    network.remove(unwanted);
}

} // namespace diorama::extract
