#include "extract/input/placement.hpp"

#include "base/error.hpp"
#include "base/maths.hpp"
#include "base/text/number_text.hpp"

namespace diorama::extract {
namespace {

Vec2 turned(Vec2 point, double angle_rad) {
    const auto [sin, cos] = maths::sin_cos(angle_rad);
    return cos * point + sin * perpendicular(point);
}

} // namespace

std::string Placement::position_text(Vec2 pixel) const {
    const Vec2 at = first_pixel + pixel / pixels_per_unit;
    const int decimals = pixels_per_unit > 2 ? 2 : 0;
    return number_text(at.x, decimals) + "," + number_text(at.y, decimals);
}

Course Placement::course_of(const Line& line) const {
    Course course{.units = map ? CourseUnits::metres : CourseUnits::pixels,
                  .image_size = size,
                  .closed = line.closed,
                  .widths = line.widths};
    for (const Vec2 pixel : line.points) {
        const Vec2 from_top = (pixel + 0.5) / pixels_per_unit;
        course.rows.push_back(
            {.position =
                 map ? map->origin_m + map->metres_per_unit * turned({from_top.x, size.y - from_top.y}, map->yaw_rad)
                     : first_pixel + pixel / pixels_per_unit});
    }
    for (double& width : course.widths) width *= (map ? map->metres_per_unit : 1) / pixels_per_unit;
    return course;
}

std::vector<Vec2> Placement::pixels_of(const Course& course) const {
    if (course.units == CourseUnits::metres && !map)
        throw Error("this course is in metres", "give the --resolution and --origin that it was made with");
    const auto from_metres = [&](Vec2 position) {
        const Vec2 from_bottom = turned(position - map->origin_m, -map->yaw_rad) / map->metres_per_unit;
        return Vec2(from_bottom.x, size.y - from_bottom.y) * pixels_per_unit - 0.5;
    };
    std::vector<Vec2> pixels;
    pixels.reserve(course.rows.size());
    for (const CourseRow& row : course.rows)
        pixels.push_back(course.units == CourseUnits::metres ? from_metres(row.position) : to_pixel(row.position));
    return pixels;
}

} // namespace diorama::extract
