#pragma once

#include "base/error.hpp"
#include "formats/course_file.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace diorama::road {

/// Doubles keep a tenth of a millimetre up to here, and squares of distances cannot overflow.
inline constexpr double largest_coordinate = 1e10;
/// Output has at most eight decimals.
inline constexpr double smallest_size = 1e-5;

/// From the centreline to each edge, as seen in the direction of travel.
struct HalfWidths {
    double left = 0;
    double right = 0;
};

/// A course as its file gives it, whatever the format.
struct CourseInput {
    Course course;
    std::vector<HalfWidths> widths; ///< Empty, or one for each row, in the course's units.
    std::vector<std::size_t> lines; ///< The line of each row, in a format that has them.
    std::string list_name;          ///< What messages call the rows where there are no lines: `points`.
    std::optional<Vec2> origin_deg; ///< The longitude and latitude of (0, 0).

    /// Where the user finds a row.
    [[nodiscard]] Place place_of(std::size_t row) const;
};

/// Reads the decoded text of course JSON, CSV, GeoJSON or GPX, told apart by their content.
/// Throws Error with the row at fault; there is at least one row, and every width is above zero.
[[nodiscard]] CourseInput read_course_input(Document document);

} // namespace diorama::road
