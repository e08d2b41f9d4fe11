#include "extract/placement.hpp"

#include "base/error.hpp"

namespace diorama::extract {
namespace {

/// From the centre of the top left pixel with y down to the lower left corner with y up.
Vec2 from_corner(Vec2 pixel, Vec2 image_size) {
    return {pixel.x + 0.5, image_size.y - 0.5 - pixel.y};
}

Vec2 to_pixel(Vec2 from_corner, Vec2 image_size) {
    return {from_corner.x - 0.5, image_size.y - 0.5 - from_corner.y};
}

} // namespace

Course course_of(const Line& line, Vec2 image_size, const Placement& placement) {
    Course course{.image_size = image_size, .closed = line.closed, .widths = line.widths};
    for (const Vec2 point : line.points) course.rows.push_back({.position = point});
    if (!placement.metres_per_px) return course;
    course.units = CourseUnits::metres;
    for (CourseRow& row : course.rows)
        row.position = placement.origin_m + *placement.metres_per_px * from_corner(row.position, image_size);
    for (double& width : course.widths) width *= *placement.metres_per_px;
    return course;
}

std::vector<Vec2> pixels_of(const Course& course, Vec2 image_size, const Placement& placement) {
    std::vector<Vec2> pixels;
    pixels.reserve(course.rows.size());
    for (const CourseRow& row : course.rows) pixels.push_back(row.position);
    if (course.units == CourseUnits::pixels) return pixels;
    if (!placement.metres_per_px)
        throw Error("this course is in metres", "give the --resolution and --origin that it was made with");
    for (Vec2& point : pixels) point = to_pixel((point - placement.origin_m) / *placement.metres_per_px, image_size);
    return pixels;
}

} // namespace diorama::extract
