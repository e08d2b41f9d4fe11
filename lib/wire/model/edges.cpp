#include "wire/model/edges.hpp"

#include "base/parallel.hpp"
#include "wire/model/buckets.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

template <class Item>
void sort_each(Buckets<Item>& buckets) {
    constexpr std::size_t buckets_at_a_time = 1 << 14;
    parallel_for(buckets.size(), buckets_at_a_time, [&](std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; ++at) std::ranges::sort(buckets[at]);
    });
}

} // namespace

std::vector<Edge> distinct_edges(const Model& model) {
    Buckets<std::uint32_t> ends(model.positions.size(), [&](const auto& file) {
        const auto add = [&](std::uint32_t a, std::uint32_t b) {
            if (a != b) file(std::min(a, b), std::max(a, b));
        };
        for (std::size_t index = 0; index < model.faces.size(); ++index) {
            std::uint32_t previous = model.faces[index].back();
            for (const std::uint32_t corner : model.faces[index]) add(std::exchange(previous, corner), corner);
        }
        for (const auto& [from, to] : model.lines) add(from, to);
    });
    sort_each(ends);
    std::vector<Edge> edges;
    edges.reserve(model.faces.corners.size() / 2 + model.lines.size()); // exact for a closed surface
    for (std::uint32_t low = 0; low < ends.size(); ++low) {
        std::uint32_t previous = low;
        for (const std::uint32_t high : ends[low])
            if (std::exchange(previous, high) != high) edges.push_back({low, high});
    }
    return edges;
}

void for_each_edge(std::size_t vertex_count, std::span<const Triangle> triangles,
                   const std::function<void(const Edge&, std::span<const Wing>)>& visit) {
    using Side = std::array<std::uint32_t, 3>; // the edge's higher end, the wing's vertex, and the triangle
    Buckets<Side> sides(vertex_count, [&](const auto& file) {
        for (std::uint32_t index = 0; index < triangles.size(); ++index) {
            const auto [a, b, c] = triangles[index];
            file(std::min(a, b), {std::max(a, b), c, index});
            file(std::min(b, c), {std::max(b, c), a, index});
            file(std::min(c, a), {std::max(c, a), b, index});
        }
    });
    sort_each(sides);
    std::vector<Wing> wings;
    for (std::uint32_t low = 0; low < sides.size(); ++low) {
        const std::span<const Side> list = sides[low];
        for (std::size_t at = 0; at < list.size(); ++at) {
            const auto [high, vertex, triangle] = list[at];
            if (wings.empty() || wings.back().vertex != vertex) wings.push_back({vertex, triangle});
            if (at + 1 < list.size() && list[at + 1][0] == high) continue;
            visit({low, high}, wings);
            wings.clear();
        }
    }
}

} // namespace diorama::wire
