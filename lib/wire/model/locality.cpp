#include "wire/model/locality.hpp"

#include "wire/model/buckets.hpp"

#include <algorithm>
#include <bit>

namespace diorama::wire {

Model order_by_place(Model model) {
    constexpr int most_bits_an_axis = 7;
    const auto count = static_cast<std::uint32_t>(model.positions.size());
    const int bits = std::min(static_cast<int>(std::bit_width(count)) / 3 + 1, most_bits_an_axis);
    const Box3 bounds = bounds_of_positions(model.positions);
    const double extent = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    if (!(extent > 0)) return model;
    const double scale = ((1 << bits) - 0.5) / extent;
    const std::vector<std::uint32_t> order =
        Buckets<std::uint32_t>(std::size_t{1} << 3 * bits, [&](const auto& file) {
            for (std::uint32_t index = 0; index < count; ++index)
                file(morton_code((Vec3(model.positions[index]) - bounds.low) * scale), index);
        }).take();

    std::vector<glm::vec3> ordered(count);
    std::vector<std::uint32_t> renumbered(count);
    for (std::uint32_t rank = 0; rank < count; ++rank) {
        ordered[rank] = model.positions[order[rank]];
        renumbered[order[rank]] = rank;
    }
    model.positions = std::move(ordered);
    model.for_each_index([&](std::uint32_t& index) { index = renumbered[index]; });
    return model;
}

std::vector<Triangle> order_by_place(const std::vector<Triangle>& triangles, const Model& model) {
    const auto file_all = [&](const auto& file) {
        for (const Triangle& triangle : triangles) file(model.faces.corners[triangle[0]], triangle);
    };
    return Buckets<Triangle>(model.positions.size(), file_all).take();
}

} // namespace diorama::wire
