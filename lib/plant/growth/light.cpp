#include "plant/growth/light.hpp"

#include "base/dispatch.hpp"
#include "base/maths.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

constexpr double light_cell_internodes = 2.2;
constexpr double undergrowth_share = 1.2;
/// A hanging strand is seen end on from above.
constexpr float hanging_shade = 0.25F;

/// To other plants, a young segment is as much leaf as this many square internodes, gathered in cells of this size.
constexpr double leaf_area_internodes = 1.2;
constexpr double clump_internodes = 4;

/// The light from one point of the sky, as it falls from layer to layer.
class Beam {
public:
    Beam(glm::ivec2 drift, float share, glm::ivec3 size)
        : step_(drift.x + drift.y * size.x), share_(share), start_(std::max(step_, 0) * size.z),
          rays_(static_cast<std::size_t>(size.x * size.y + std::abs(step_) * size.z), 1), drift_x_(drift.x),
          width_(size.x) {}

    /// Passes through the next layer down, and adds what is left to `light`.
    void fall(std::span<const float> clearness, std::span<float> light) {
        // The window slides over the rays, so none has to be moved. Those that wrap round a row's end enter afresh.
        start_ -= step_;
        float* const rays = rays_.data() + start_;
        const int entry = drift_x_ > 0 ? 0 : width_ + drift_x_;
        for (int row = 0; row < std::ssize(light); row += width_)
            std::fill_n(rays + row + entry, std::abs(drift_x_), 1.F);
        for (std::size_t cell = 0; cell < light.size(); ++cell) {
            rays[cell] *= clearness[cell];
            light[cell] += share_ * rays[cell];
        }
    }

private:
    int step_;
    float share_;
    int start_;
    std::vector<float> rays_;
    int drift_x_;
    int width_;
};

/// The count of the young segments in each cell.
VoxelGrid foliage_in_cells(const Organ& shoot, int year, double cell_m) {
    VoxelGrid grid(shoot.bounds, cell_m);
    for (const Internode& node : shoot.nodes)
        if (is_young(node, year)) grid.at(node.position) += node.hangs ? hanging_shade : 1;
    return grid;
}

} // namespace

DIORAMA_FOR_EACH_PROCESSOR void shine_through(VoxelGrid& grid, double side_light) {
    const glm::ivec3 size = grid.size();
    std::vector<Beam> beams;
    for (std::size_t point = 0; point < sky_points.size(); ++point)
        beams.emplace_back(sky_points[point], static_cast<float>(sky_share(point, side_light)), size);
    std::vector<float> clearness(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (auto z = static_cast<std::size_t>(size.z); z-- > 0;) {
        const std::span<float> layer = grid.values().subspan(z * clearness.size(), clearness.size());
        std::ranges::transform(layer, clearness.begin(), beer_lambert);
        std::ranges::fill(layer, 0.F);
        for (Beam& beam : beams) beam.fall(clearness, layer);
    }
}

VoxelGrid cast_light(Organ& shoot, const Season& season) {
    const Species& species = season.species;
    const double cell_m = light_cell_internodes * species.shoot.internode_m;
    VoxelGrid grid = foliage_in_cells(shoot, season.year, cell_m);
    const auto shade = static_cast<float>(species.light.leaf_shade * maths::square(cell_m / grid.cell_m()));
    for (float& value : grid.values()) value *= shade;
    shine_through(grid, species.light.side_light);

    // The undergrowth and the browsing that keep the trunk clear also stop branches from dipping into that space.
    const auto undergrowth_m = static_cast<float>(undergrowth_share * clear_height(species, season.height));
    const auto internode_m = static_cast<float>(species.shoot.internode_m);
    const auto tolerance = static_cast<float>(species.light.shade_tolerance);
    for (Internode& node : shoot.nodes) {
        float light = grid.at(node.position + node.direction * internode_m);
        if (node.position.z < undergrowth_m && node.order > 0 && !node.hangs)
            light *= node.position.z * node.position.z / (undergrowth_m * undergrowth_m);
        light *= season.surroundings.sky_at(node.position).openness;
        node.exposure = light * glm::mix(light, 1.F, node.hangs ? 1 : tolerance);
    }
    return grid;
}

std::vector<Clump> foliage_clumps(const Organ& shoot, const Species& species, int year) {
    const double internode_m = species.shoot.internode_m;
    return clumps_of(foliage_in_cells(shoot, year, clump_internodes * internode_m),
                     static_cast<float>(leaf_area_internodes * internode_m * internode_m));
}

} // namespace diorama::plant
