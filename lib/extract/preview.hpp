#pragma once

#include "draw/figure.hpp"
#include "extract/reading.hpp"

namespace diorama::extract {

/// The course over a pale copy of its drawing: numbered points, arrows, crossings ringed, doubtful links in orange.
[[nodiscard]] Figure preview(const Image& drawing, const Reading& reading);

/// For a drawing without a course: what was taken for road, and the dots that were seen.
[[nodiscard]] Figure preview_of_failure(const Image& drawing);

} // namespace diorama::extract
