#pragma once

#include "geometry/mesh.hpp"

#include <span>

namespace diorama::wire {

/// A point on the outline of a face: `share` of the way from one of its corners to the next.
struct OutlinePoint {
    std::uint32_t corner = 0;
    double share = 0;
};

/// Covers flat faces whose outline crosses itself, which triangles between their own corners cannot do.
/// The inside of such a face is all that its outline goes round, as under the nonzero rule of SVG.
class CrossedFaces {
public:
    /// `triangles` are what `triangulate_face` gives for `corners`. If they cover the face, the result is empty.
    /// Otherwise it is triangles that do, three points for each. Throws Error past a limit on the work for all faces.
    [[nodiscard]] std::vector<OutlinePoint> cover(std::span<const Vec3> corners, std::span<const Triangle> triangles);

private:
    std::size_t steps_ = 0;
};

} // namespace diorama::wire
