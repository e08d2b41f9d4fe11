#pragma once

#include "draw/figure.hpp"
#include "envsim/query.hpp"

namespace diorama::envsim {

/// The plan of the scene with the track, beside plots over time. The findings need their summary and track.
[[nodiscard]] Figure draw_preview(const Environment& environment, const Findings& findings);

} // namespace diorama::envsim
