#include "vision/regions.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace diorama {
namespace {

/// A run in a union-find forest, in which a parent always comes before its children.
struct Node {
    Run run;
    std::uint32_t parent;
    int covered = 0; ///< How many of its pixels have a set one above.
};

std::uint32_t root_of(std::vector<Node>& nodes, std::uint32_t index) {
    while (nodes[index].parent != index) index = nodes[index].parent = nodes[nodes[index].parent].parent;
    return index;
}

std::vector<Node> linked_runs(const std::vector<Run>& runs, Connectivity connectivity) {
    const int slack = connectivity == Connectivity::eight ? 1 : 0;
    std::vector<Node> nodes;
    nodes.reserve(runs.size());
    std::uint32_t above = 0; // the first run that may touch this one from above
    for (const Run& run : runs) {
        const auto index = static_cast<std::uint32_t>(nodes.size());
        nodes.push_back({run, index});
        while (std::pair(runs[above].y, runs[above].end + slack) <= std::pair(run.y - 1, run.begin)) ++above;
        std::uint32_t ours = index;
        for (std::uint32_t other = above; runs[other].y < run.y && runs[other].begin < run.end + slack; ++other) {
            nodes[index].covered += std::min(run.end, runs[other].end) - std::max(run.begin, runs[other].begin);
            const std::uint32_t theirs = root_of(nodes, other);
            nodes[std::max(ours, theirs)].parent = std::min(ours, theirs);
            ours = std::min(ours, theirs);
        }
    }
    return nodes;
}

} // namespace

std::vector<Region> find_regions(const Bitmap& bitmap, Connectivity connectivity) {
    std::vector<Run> runs;
    bitmap.for_each_run([&](int y, int begin, int end) { runs.push_back({y, begin, end}); });
    return regions_of(runs, connectivity);
}

std::vector<Region> regions_of(const std::vector<Run>& runs, Connectivity connectivity) {
    std::vector<Node> nodes = linked_runs(runs, connectivity);
    std::vector<Region> regions;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        auto& [run, parent, covered] = nodes[index];
        // From here on, `parent` is the number of the run's region.
        if (parent == index) {
            parent = static_cast<std::uint32_t>(regions.size());
            regions.push_back({.low = {run.begin, run.y}});
        } else {
            parent = nodes[parent].parent;
        }
        Region& region = regions[parent];
        const int length = run.end - run.begin;
        region.runs.push_back(run);
        region.area += static_cast<std::size_t>(length);
        region.perimeter += static_cast<std::size_t>(2 * (length + 1 - covered));
        region.low.x = std::min(region.low.x, run.begin);
        region.high = glm::max(region.high, Pixel(run.end - 1, run.y));
    }
    return regions;
}

} // namespace diorama
