#pragma once

#include "formats/course_file.hpp"

#include <vector>

namespace diorama::road {

/// What a row's fourth value means.
enum class DeltaRule {
    slope, ///< The rise over `delta_run`, from the segment that arrives at the row.
    step,  ///< The rise to each next row.
};

struct HeightOptions {
    DeltaRule rule = DeltaRule::slope;
    double delta_run = 5;
    double base = 0;  ///< Where no row gives a height.
    double scale = 1; ///< Multiplies the result.
};

struct Heights {
    std::vector<double> values;
    /// How far above its start the deltas would have ended a loop. It is spread over the rows since the last given
    /// height.
    double mismatch = 0;
};

/// The height of each row; positions are in the world frame. A given height is kept. Before any delta, the others are
/// interpolated by distance; after one, they follow it.
[[nodiscard]] Heights resolve_heights(const std::vector<CourseRow>& rows, bool closed, const HeightOptions& options);

} // namespace diorama::road
