#include "wire/camera/camera.hpp"

#include "base/maths.hpp"

#include <glm/matrix.hpp>

namespace diorama::wire {
namespace {

/// Counter-clockwise, seen from the tip of the axis.
glm::dmat3 rotation(int axis, double degrees) {
    const auto [sin, cos] = maths::sin_cos_deg(degrees);
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    glm::dmat3 matrix(1);
    matrix[first][first] = matrix[second][second] = cos;
    matrix[first][second] = sin;
    matrix[second][first] = -sin;
    return matrix;
}

} // namespace

double half_height_for(double fov_deg) {
    return maths::tan(maths::radians(fov_deg / 2));
}

glm::dmat3 camera_axes(const Vec3& back, const Vec3& up) {
    const Vec3 unit_back = glm::normalize(back);
    const Vec3 any_right = unit_or(Vec3(1, 0, 0) - unit_back * unit_back.x, Vec3(0, 1, 0));
    const Vec3 right = unit_or(glm::cross(up, unit_back), any_right);
    return {right, glm::cross(unit_back, right), unit_back};
}

Camera Motion::undo(Camera camera, double frame) const {
    if (is_still()) return camera;
    glm::dmat3 turn(1);
    for (const Spin& spin : spins) turn = rotation(spin.axis, spin.degrees * frame) * turn;
    const glm::dmat3 turn_back = glm::transpose(turn);
    camera.eye = pivot + turn_back * (camera.eye - move * frame - pivot);
    camera.axes = turn_back * camera.axes;
    return camera;
}

} // namespace diorama::wire
