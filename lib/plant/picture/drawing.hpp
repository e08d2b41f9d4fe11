#pragma once

#include "draw/figure.hpp"
#include "plant/skeleton/skeleton.hpp"

#include <span>

namespace diorama::plant {

struct DrawingOptions {
    double azimuth_deg = 0; ///< The viewer walks counter-clockwise round the plant; at 0, x runs to the right.
    int size_px = 1200;     ///< Of the longer side.
    std::optional<glm::ivec2> sides_px; ///< Without them, the picture takes the shape of what it shows.
    bool shows_faults = false;          ///< Each in the colour of its kind.
    std::optional<Box3> frame;          ///< What the picture must hold, if not just these trees.
};

/// A side view without perspective: wood at its true thickness, roots in the soil, leaves, and a scale bar.
[[nodiscard]] Figure draw_trees(std::span<const Tree> trees, const DrawingOptions& options);

/// The box round the wood and the leaves, with x to the viewer's right and y away, from the first tree's seed.
[[nodiscard]] Box3 bounds_as_seen(std::span<const Tree> trees, double azimuth_deg);

} // namespace diorama::plant
