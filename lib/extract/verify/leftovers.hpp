#pragma once

#include "extract/ruler.hpp"
#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// Out of 255: colours that differ by no more are taken for one material.
inline constexpr int same_material = 48;

/// The road that a course does not follow, in lengths of that course.
struct Leftovers {
    double beside = 0; ///< It joins the course and keeps near, as a pit lane does.
    double away = 0;   ///< It joins the course and leads away.
    double bolder = 0; ///< Of those two, what may be the true way: a hairpin, or a straight whose pit lane was taken.
    double wide = 0;   ///< Of the first two, what is at least as wide as the course.
    double apart = 0;  ///< The longest separate line, unless that is a frame or a rule.
};

/// Counts the drawn lines that have about the width of the course, and one of its `materials`.
[[nodiscard]] Leftovers leftovers_of(const Trace& trace, const Ruler& ruler, const std::vector<Color>& materials,
                                     const Image& image);

} // namespace diorama::extract
