#pragma once

#include <cstdint>

namespace diorama {

/// A point of one of two rings. `step` runs from 0 up to and including the ring's number of sides: on a closed ring
/// that last one is point 0 again, with the texture's other end.
struct RingPoint {
    std::uint32_t ring = 0; ///< 0 or 1.
    std::uint32_t step = 0;
};

/// Calls `emit(a, b, c)` with the RingPoints of each of the `first_sides + second_sides` triangles that join two rings,
/// or two open rows, whose starts are aligned. A ring of no sides is a single point, and gives a cone.
/// The triangles face outward when the rings run counter-clockwise as seen from beyond the second.
template <class Emit>
void stitch_rings(std::uint32_t first_sides, std::uint32_t second_sides, Emit&& emit) {
    RingPoint first{0, 0};
    RingPoint second{1, 0};
    while (first.step < first_sides || second.step < second_sides) {
        // The ring whose next side has its middle at the smaller angle goes on, which keeps the diagonals short.
        const bool first_is_behind =
            (2 * std::uint64_t{first.step} + 1) * second_sides <= (2 * std::uint64_t{second.step} + 1) * first_sides;
        if (first_is_behind) {
            emit(first, RingPoint{0, first.step + 1}, second);
            ++first.step;
        } else {
            emit(first, RingPoint{1, second.step + 1}, second);
            ++second.step;
        }
    }
}

} // namespace diorama
