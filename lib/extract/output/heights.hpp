#pragma once

#include "extract/line.hpp"
#include "formats/course_file.hpp"

namespace diorama::extract {

/// What became of the heights and deltas of a former course.
struct Carried {
    std::size_t kept = 0;
    std::vector<std::size_t> lost; ///< The old rows that have no new one near them.
    bool reversed = false;         ///< There are deltas, and the new course runs the other way, so they now fall.
};

/// Gives each old row's height and delta to the nearest new row that runs the same way, so that a bridge stays above
/// the road that it crosses. No new row takes two. `old_line` and `new_line` are where the rows lie in the picture.
Carried carry_heights(const std::vector<CourseRow>& old_rows, const Line& old_line, std::vector<CourseRow>& new_rows,
                      const Line& new_line);

} // namespace diorama::extract
