#include "envsim/site/solids.hpp"

#include "base/groups.hpp"

#include <algorithm>

namespace diorama::envsim {
namespace {

/// For each vertex, the one that stands for all that it is connected to.
std::vector<std::size_t> connected_parts(const SceneObject& object) {
    Groups groups(object.positions.size());
    for (const auto& [a, b, c] : object.triangles) {
        groups.merge(a, b);
        groups.merge(a, c);
    }
    std::vector<std::size_t> leaders(object.positions.size());
    for (std::size_t vertex = 0; vertex < leaders.size(); ++vertex) leaders[vertex] = groups.leader(vertex);
    return leaders;
}

/// One side of a triangle.
struct Side {
    std::uint64_t ends; ///< The lower vertex, then the higher.
    std::uint32_t triangle;
    bool is_rising;
};

/// An edge that has an odd number of faces, seen from one of its ends.
struct OpenEdge {
    std::uint32_t vertex;
    std::uint32_t other;
    bool is_of_wall;
};

struct ConnectedPart {
    Solid solid{.is_oriented = true};
    bool is_closed = true;
    std::uint32_t number = none;
};

std::vector<Side> sorted_sides(const SceneObject& object) {
    std::vector<Side> sides;
    sides.reserve(3 * object.triangles.size());
    for (std::uint32_t i = 0; i < object.triangles.size(); ++i) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t a = object.triangles[i][corner];
            const std::uint32_t b = object.triangles[i][(corner + 1) % 3];
            sides.push_back({std::uint64_t{std::min(a, b)} << 32 | std::max(a, b), i, a < b});
        }
    }
    std::ranges::sort(sides, {}, &Side::ends);
    return sides;
}

bool is_wall(const SceneObject& object, std::uint32_t triangle) {
    const auto& [a, b, c] = object.triangles[triangle];
    return Face::triangle(object.positions[a], object.positions[b], object.positions[c]).is_upright();
}

/// Where one face's edge meets two shorter ones of its neighbours, the surface is still tight: the open edges at each
/// vertex then come in pairs that lie along one line.
bool pair_up(const SceneObject& object, std::span<OpenEdge> edges) {
    constexpr std::size_t most_edges = 16;
    constexpr double straight = 1e-3;
    if (edges.size() % 2 != 0 || edges.size() > most_edges) return false;
    const auto direction = [&](const OpenEdge& edge) {
        return glm::normalize(object.positions[edge.other] - object.positions[edge.vertex]);
    };
    for (; !edges.empty(); edges = edges.subspan(2)) {
        const auto mate = std::ranges::find_if(edges.begin() + 1, edges.end(), [&](const OpenEdge& other) {
            return glm::length(glm::cross(direction(edges[0]), direction(other))) < straight;
        });
        if (mate == edges.end()) return false;
        std::swap(edges[1], *mate);
    }
    return true;
}

/// Calls `visit` for each run of items with the same key.
template <class Item, class Key, class Visit>
void for_each_group(std::vector<Item>& items, Key Item::*key, const Visit& visit) {
    for (auto first = items.begin(), last = first; first != items.end(); first = last) {
        while (last != items.end() && (*last).*key == (*first).*key) ++last;
        visit(std::span<Item>(first, last));
    }
}

} // namespace

FoundSolids find_solids(const SceneObject& object) {
    const std::vector<std::size_t> roots = connected_parts(object);
    std::vector<ConnectedPart> parts(roots.size());
    for (std::size_t vertex = 0; vertex < roots.size(); ++vertex)
        parts[roots[vertex]].solid.box.add(object.positions[vertex]);

    std::vector<Side> sides = sorted_sides(object);
    std::vector<OpenEdge> open;
    for_each_group(sides, &Side::ends, [&](std::span<Side> group) {
        const auto low = static_cast<std::uint32_t>(group[0].ends >> 32);
        const auto high = static_cast<std::uint32_t>(group[0].ends);
        if (group.size() % 2 == 0) {
            if (2 * std::ranges::count(group, true, &Side::is_rising) != std::ssize(group))
                parts[roots[low]].solid.is_oriented = false;
            return;
        }
        const bool of_wall =
            std::ranges::any_of(group, [&](const Side& side) { return is_wall(object, side.triangle); });
        if (group.size() > 1 && of_wall) return; // an inner wall that ends at a roof or another wall
        open.insert(open.end(), {{low, high, of_wall}, {high, low, of_wall}});
    });

    std::ranges::sort(open, {}, [](const OpenEdge& edge) { return std::pair(edge.vertex, edge.other); });
    for_each_group(open, &OpenEdge::vertex, [&](std::span<OpenEdge> edges) {
        ConnectedPart& part = parts[roots[edges[0].vertex]];
        // Walls that stand on the ground need no floor, even on a slope.
        const bool is_foot = object.positions[edges[0].vertex].z < part.solid.box.centre().z &&
                             std::ranges::all_of(edges, &OpenEdge::is_of_wall);
        part.is_closed = part.is_closed && (is_foot || pair_up(object, edges));
    });

    FoundSolids found;
    found.of_triangle.reserve(object.triangles.size());
    for (const Triangle& triangle : object.triangles) {
        ConnectedPart& part = parts[roots[triangle[0]]];
        if (part.is_closed && part.number == none) {
            part.number = static_cast<std::uint32_t>(found.solids.size());
            found.solids.push_back(part.solid);
        }
        found.of_triangle.push_back(part.number);
    }
    return found;
}

} // namespace diorama::envsim
