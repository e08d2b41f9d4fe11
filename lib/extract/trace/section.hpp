#pragma once

#include "extract/input/drawing.hpp"

namespace diorama::extract {

/// A cut across the road: how far its edges lie along a normal and against it, in pixels.
struct Section {
    double ahead = 0;
    double behind = 0;

    [[nodiscard]] double width() const { return ahead + behind; }
    /// How far along the normal the middle lies.
    [[nodiscard]] double middle() const { return (ahead - behind) / 2; }
};

/// Each edge is placed to a fraction of a pixel, and sought as far as `reach`. All zero where `at` is off the road.
[[nodiscard]] Section section_at(const Surface& surface, Vec2 at, Vec2 normal, double reach);

/// The same, but each edge is the nearest one on its side, in any direction: the measure of a room with corners.
[[nodiscard]] Section clearance_at(const Surface& surface, Vec2 at, Vec2 normal, double reach);

/// The least width through a point, of the cuts within 25 degrees of `normal`: a skeleton runs askew in a crossing.
[[nodiscard]] double narrowest_at(const Surface& surface, Vec2 at, Vec2 normal, double reach);

} // namespace diorama::extract
