#include "plant/growth/light.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

constexpr double light_cell_internodes = 2.2;
constexpr double undergrowth_share = 1.2;
/// A hanging strand is seen end on from above.
constexpr double hanging_shade = 0.25;

/// The cells that a ray moves sideways for each that it falls: the zenith, and eight points round the low sky.
constexpr std::array<glm::ivec2, 9> sky{{{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}}};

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

/// Turns the shade in each cell into the light that reaches it.
void shine_through(VoxelGrid& grid, double side_light) {
    const glm::ivec3 size = grid.size();
    std::vector<Beam> beams;
    for (const glm::ivec2 drift : sky) {
        const double share = drift == sky[0] ? 1 - side_light : side_light / (sky.size() - 1);
        beams.emplace_back(drift, static_cast<float>(share), size);
    }
    std::vector<float> clearness(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (auto z = static_cast<std::size_t>(size.z); z-- > 0;) {
        const std::span<float> layer = grid.values().subspan(z * clearness.size(), clearness.size());
        // The first terms of Beer's law.
        std::ranges::transform(layer, clearness.begin(),
                               [](float shade) { return 1 / (1 + shade + shade * shade / 2); });
        std::ranges::fill(layer, 0.F);
        for (Beam& beam : beams) beam.fall(clearness, layer);
    }
}

} // namespace

VoxelGrid cast_light(Organ& shoot, const Species& species, int year, double height) {
    const double cell_m = light_cell_internodes * species.shoot.internode_m;
    VoxelGrid grid(shoot.nodes, cell_m);
    const double shade = species.light.leaf_shade * maths::square(cell_m / grid.cell_m());
    for (const Internode& node : shoot.nodes)
        if (is_young(node, year))
            grid.at(node.position) += static_cast<float>(node.hangs ? shade * hanging_shade : shade);
    shine_through(grid, species.light.side_light);
    // The undergrowth and the browsing that keep the trunk clear also stop branches from dipping into that space.
    const double undergrowth_m = undergrowth_share * clear_height(species, height);
    for (Internode& node : shoot.nodes) {
        double light = grid.at(node.position + node.direction * species.shoot.internode_m);
        if (node.order > 0 && !node.hangs && node.position.z < undergrowth_m)
            light *= maths::square(node.position.z / undergrowth_m);
        node.exposure = light * glm::mix(light, 1.0, node.hangs ? 1 : species.light.shade_tolerance);
    }
    return grid;
}

} // namespace diorama::plant
