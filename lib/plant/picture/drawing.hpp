#pragma once

#include "draw/figure.hpp"
#include "plant/garden/faults.hpp"

namespace diorama::plant {

struct DrawingOptions {
    double azimuth_deg = 0;    ///< The viewer walks counter-clockwise round the plant; at 0, x runs to the right.
    int size_px = 1200;        ///< Of the longer side.
    std::optional<Box3> frame; ///< What the picture must hold, if not just this plant.
};

/// A side view without perspective: wood at its true thickness, roots in the soil, leaves, a scale bar, and each of
/// `faults` in the colour of its kind.
[[nodiscard]] Figure draw_plant(const Skeleton& skeleton, std::span<const Fault> faults, const DrawingOptions& options);

/// The box round the wood and the leaves, with x to the viewer's right and y away.
[[nodiscard]] Box3 bounds_as_seen(const Skeleton& skeleton, double azimuth_deg);

} // namespace diorama::plant
