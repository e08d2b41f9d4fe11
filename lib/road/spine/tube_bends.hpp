#pragma once

#include "road/line/centerline.hpp"

/// A tube creases where it bends more tightly than its own radius, in whatever direction.
namespace diorama::road {

/// Opens such bends, as a pipe is bent, as far as that moves no point by more than a few radii.
/// Returns whether there was any.
[[nodiscard]] bool open_tight_bends(Centerline& line, double radius);

/// For each station, the share of `radius` at which the tube does not crease. It changes gradually.
[[nodiscard]] std::vector<float> radius_shares(const Centerline& line, double radius);

} // namespace diorama::road
