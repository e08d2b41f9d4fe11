#pragma once

#include "geometry/vector.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::plant {

/// What the shapes of a picture have covered so far, from the front back, on a grid of sample points.
class Cover {
public:
    /// For a page of `size`.
    explicit Cover(const Vec2& size);

    /// Adds a convex polygon. Returns whether any of it shows; one that falls between the samples always does.
    bool add(std::span<const Vec2> corners);

private:
    double samples_per_px_;
    glm::ivec2 size_;
    std::vector<std::uint8_t> is_covered_;
};

} // namespace diorama::plant
