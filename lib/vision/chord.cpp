#include "vision/chord.hpp"

#include "geometry/vector.hpp"

#include <algorithm>

namespace diorama {

double shortest_chord(const Bitmap& bitmap, Pixel at, double reach, bool value) {
    double shortest = reach;
    // In half pixels, so that the slopes of one in two are whole too.
    for (const Pixel way : {Pixel(2, 0), {0, 2}, {2, 2}, {2, -2}, {2, 1}, {2, -1}, {1, 2}, {-1, 2}}) {
        const double stride = glm::length(Vec2(way)) / 2;
        const int most = static_cast<int>(shortest / stride) + 1;
        int steps = 1;
        for (const Pixel step : {way, -way})
            for (Pixel point = 2 * at + 1 + step; steps < most && bitmap.test(point >> 1) == value; point += step)
                ++steps;
        shortest = std::min(shortest, steps * stride);
    }
    return shortest;
}

} // namespace diorama
