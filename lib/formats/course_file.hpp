#pragma once

#include "base/io/input.hpp"
#include "base/io/sink.hpp"
#include "base/limits.hpp"
#include "formats/file_format.hpp"
#include "formats/json/json_reader.hpp"
#include "geometry/vector.hpp"

#include <optional>
#include <vector>

namespace diorama {

inline constexpr Limit course_row_limit{"points in a course", 2'000'000};

enum class CourseUnits {
    pixels, ///< y runs down.
    metres, ///< y runs north.
};

struct CourseRow {
    Vec2 position{};
    std::optional<double> height;
    std::optional<double> delta; ///< The climb that holds from here on.
};

/// The course file that joins course-extract and maze-solve to course-mesh.
struct Course {
    CourseUnits units = CourseUnits::pixels;
    std::optional<Vec2> image_size;
    std::optional<bool> closed; ///< A closed course does not repeat its first point.
    std::vector<CourseRow> rows;
    std::vector<double> widths; ///< Empty, or the full width at each row, in `units`.
};

/// Parses the JSON of `document`, as read from a file in any encoding that `decode_text` takes.
/// Throws Error with the entry at fault: a row that is not two to four numbers, a width that is not above zero.
/// Keys of the user's own are ignored, unless they look like a slip for one of ours.
[[nodiscard]] Course parse_course(Document document);
[[nodiscard]] Course course_from_json(const JsonView& root);

/// JSON with one row a line, so that heights can be typed in; or CSV headed `x_px,y_px` or `x_m,y_m`, then `z`, `delta`
/// and `width_px` or `width_m` where the course has any, and `closed` (1 or 0 in every row) where it says. Positions
/// and widths are rounded to a hundredth of a pixel or a micrometre.
void write_course(const Sink& sink, const Course& course, Format format = Format::json);

} // namespace diorama
