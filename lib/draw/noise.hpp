#pragma once

#include "base/random.hpp"
#include "geometry/vector.hpp"

#include <vector>

namespace diorama {

/// Smooth random values from 0 to 1, around 0.5, that repeat with period 1 in both directions, for textures that tile.
class Noise {
public:
    /// The coarsest detail is a grid of `cells`. Each further octave has twice the cells and half the strength.
    Noise(Random random, glm::ivec2 cells, int octaves = 1);

    [[nodiscard]] float at(Vec2 uv) const;

private:
    struct Octave {
        glm::ivec2 cells;
        std::vector<float> values; ///< Row by row, already weighted.
    };

    std::vector<Octave> octaves_;
};

} // namespace diorama
