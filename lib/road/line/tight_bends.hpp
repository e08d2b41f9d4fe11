#pragma once

#include "road/line/centerline.hpp"

/// Bends, in whatever direction, that are tighter than `radius`: a tube that thick creases there.
namespace diorama::road {

/// Opens such bends, as a pipe is bent, as far as that moves no point by more than a few radii.
/// Returns whether there was any.
[[nodiscard]] bool open_tight_bends(Centerline& line, double radius);

/// For each station, the share of `radius` at which the tube does not crease. It changes gradually.
[[nodiscard]] std::vector<float> radius_shares(const Centerline& line, double radius);

} // namespace diorama::road
