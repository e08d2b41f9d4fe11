#pragma once

#include "draw/coverage.hpp"
#include "wire/model/buckets.hpp"

namespace diorama::wire {

/// A closed one ends on its first point.
using Polyline = std::vector<glm::vec2>;

/// The ends of stroke n are numbered 2n and 2n + 1.
[[nodiscard]] inline glm::vec2 point_of(std::span<const Stroke> strokes, std::uint32_t end) {
    return end % 2 == 0 ? strokes[end / 2].from : strokes[end / 2].to;
}

/// The ends of strokes, by the point at which they lie.
[[nodiscard]] Buckets<std::uint32_t> ends_by_point(std::span<const Stroke> strokes);

/// Joins strokes that meet into polylines, each stroke once. At a crossing a polyline goes straight on, and it ends
/// only where an odd number of strokes meet or where it began.
[[nodiscard]] std::vector<Polyline> chain(std::span<const Stroke> strokes);

/// The same in as few polylines as can be: loops become part of the lines that touch them, and loose ends that are
/// less than `gap_px` apart are joined.
[[nodiscard]] std::vector<Polyline> chain_for_pen(std::span<const Stroke> strokes, float gap_px);

} // namespace diorama::wire
