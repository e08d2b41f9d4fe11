#include "wire/locality.hpp"

#include "geometry/box.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace diorama::wire {
namespace {

/// Calls `place(index, rank)` for each of `count` items, ranked by a key below `key_count` and then by index.
template <class KeyOf, class Place>
void counting_sort(std::size_t count, std::size_t key_count, const KeyOf& key_of, const Place& place) {
    std::vector<std::uint32_t> starts(key_count + 1);
    for (std::size_t index = 0; index < count; ++index) ++starts[key_of(index) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t index = 0; index < count; ++index) place(index, starts[key_of(index)]++);
}

constexpr int most_bits_an_axis = 7;

/// Each number with its bits moved to every third place, for interleaving them in Morton's order.
constexpr auto spread_bits = [] {
    std::array<std::uint32_t, 1 << most_bits_an_axis> table{};
    for (std::uint32_t number = 1; number < table.size(); ++number) table[number] = table[number / 2] << 3 | number % 2;
    return table;
}();

} // namespace

Model order_by_place(Model model) {
    const std::size_t count = model.positions.size();
    const int bits = std::min(static_cast<int>(std::bit_width(count)) / 3 + 1, most_bits_an_axis);
    Box3 bounds;
    for (const glm::vec3& position : model.positions) bounds.add(Vec3(position));
    const double extent = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    if (!(extent > 0)) return model;
    const double scale = ((1 << bits) - 0.5) / extent;
    const auto key_of = [&](std::size_t index) {
        const glm::uvec3 cell = (Vec3(model.positions[index]) - bounds.low) * scale;
        return spread_bits[cell.x] | spread_bits[cell.y] << 1 | spread_bits[cell.z] << 2;
    };

    std::vector<glm::vec3> ordered(count);
    std::vector<std::uint32_t> renumbered(count);
    counting_sort(count, std::size_t{1} << 3 * bits, key_of, [&](std::size_t index, std::uint32_t rank) {
        ordered[rank] = model.positions[index];
        renumbered[index] = rank;
    });
    model.positions = std::move(ordered);
    model.for_each_index([&](std::uint32_t& index) { index = renumbered[index]; });
    return model;
}

std::vector<Triangle> order_by_corner(const std::vector<Triangle>& triangles, std::size_t vertex_count) {
    std::vector<Triangle> ordered(triangles.size());
    counting_sort(
        triangles.size(), vertex_count, [&](std::size_t index) { return triangles[index][0]; },
        [&](std::size_t index, std::uint32_t rank) { ordered[rank] = triangles[index]; });
    return ordered;
}

} // namespace diorama::wire
