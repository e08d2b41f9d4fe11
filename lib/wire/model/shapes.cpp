#include "wire/model/shapes.hpp"

#include "base/maths.hpp"
#include "formats/model/read/mesh_building.hpp"

#include <numbers>

namespace diorama::wire {
namespace {

// Shapes are laid out in the world frame, Z up, within a radius or half-size of 1.
constexpr double half_size = 10;

/// Adds a face with corners of its own, which welding will join to its neighbours'.
void add_corners(Mesh& mesh, std::initializer_list<Vec3> corners) {
    std::vector<std::uint32_t> face;
    for (const Vec3& corner : corners) {
        face.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(corner * half_size);
    }
    add_face(mesh, face);
}

/// A sheet of `columns` by `rows` quadrilaterals between the points `at(column, row)`.
template <class At>
void add_sheet(Mesh& mesh, int columns, int rows, const At& at) {
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            add_corners(mesh, {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
}

/// The unit vector `step` of `steps` of the way round; the same after a full turn.
Vec2 round_circle(int step, int steps) {
    const auto [sin, cos] = maths::sin_cos_deg(360.0 * (step % steps) / steps);
    return {cos, sin};
}

Vec3 square_corner(int index, double height) {
    constexpr std::array<std::array<double, 2>, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    const auto [x, y] = corners[static_cast<std::size_t>(index % 4)];
    return {x, y, height};
}

void add_square(Mesh& mesh, double height) {
    add_corners(
        mesh, {square_corner(0, height), square_corner(1, height), square_corner(2, height), square_corner(3, height)});
}

void add_cube(Mesh& mesh) {
    add_sheet(mesh, 4, 1, [](int corner, int level) { return square_corner(corner, 2 * level - 1); });
    add_square(mesh, -1);
    add_square(mesh, 1);
}

void add_pyramid(Mesh& mesh) {
    for (int side = 0; side < 4; ++side)
        add_corners(mesh, {square_corner(side, -1), square_corner(side + 1, -1), {0, 0, 1}});
    add_square(mesh, -1);
}

void add_tetrahedron(Mesh& mesh) {
    // A regular one is sqrt(2) times as high as the circle round its base is in radius.
    const auto base = [](int corner) { return Vec3(round_circle(corner, 3) * std::numbers::sqrt2, -1); };
    for (int side = 0; side < 3; ++side) add_corners(mesh, {base(side), base(side + 1), {0, 0, 1}});
    add_corners(mesh, {base(0), base(2), base(1)});
}

void add_sphere(Mesh& mesh) {
    constexpr int meridians = 24;
    add_sheet(mesh, meridians, meridians / 2, [](int meridian, int parallel) {
        const Vec2 profile = round_circle(parallel, meridians);
        return Vec3(round_circle(meridian, meridians) * profile.y, -profile.x);
    });
}

void add_torus(Mesh& mesh) {
    constexpr int rings = 32;
    constexpr int sides = 16;
    add_sheet(mesh, rings, sides, [](int ring, int side) {
        constexpr double tube_radius = 0.3;
        const Vec2 profile = round_circle(side, sides) * tube_radius;
        return Vec3(round_circle(ring, rings) * (1 - tube_radius + profile.x), profile.y);
    });
}

void add_grid(Mesh& mesh) {
    constexpr int cells = 10;
    add_sheet(mesh, cells, cells, [](int column, int row) { return Vec3(Vec2(column, row) * (2.0 / cells) - 1.0, 0); });
}

} // namespace

Scene make_shape(Shape shape, UpAxis up) {
    Mesh mesh;
    switch (shape) {
    case Shape::cube: add_cube(mesh); break;
    case Shape::pyramid: add_pyramid(mesh); break;
    case Shape::tetrahedron: add_tetrahedron(mesh); break;
    case Shape::sphere: add_sphere(mesh); break;
    case Shape::torus: add_torus(mesh); break;
    case Shape::grid: add_grid(mesh); break;
    }
    Scene scene{.up = up};
    scene.add({}, std::move(mesh), turn_upright(UpAxis::z, up));
    return scene;
}

} // namespace diorama::wire
