#pragma once

#include "wire/visibility/linework.hpp"

namespace diorama::wire {

/// Dashes that are even in the picture, about `period_px` from one to the next. Strokes that meet are dashed as one
/// line.
[[nodiscard]] std::vector<Stroke> even_dashes(std::span<const Stroke> strokes, double period_px);

/// Dashes that are painted on the edges of a layer, and so move with them in an animation.
class FixedDashes {
public:
    /// They are about `period_px` apart on an edge that is seen squarely at `pixels_per_unit`.
    /// The layer must outlive them.
    FixedDashes(const Layer& layer, std::span<const glm::vec3> positions, double period_px, double pixels_per_unit);

    /// Where the scale of the picture has doubled, each dash has become two; likewise where it has halved.
    [[nodiscard]] std::vector<Stroke> dashes_of(std::span<const EdgePiece> pieces, const Screen& screen) const;

private:
    /// Edges that go on from each other are dashed as one line, with a whole number of periods.
    struct Place {
        std::array<double, 2> shares; ///< Of that line, at the two ends of the edge.
        double periods = 1;
    };

    std::span<const Edge> edges_;
    double pixels_per_unit_;
    std::vector<Place> places_;
};

} // namespace diorama::wire
