#include "envsim/search/nearest_faces.hpp"

#include "base/dispatch.hpp"
#include "envsim/search/face_tree.hpp"

namespace diorama::envsim {
namespace {

constexpr double not_measured = std::numeric_limits<double>::infinity();

/// The distance to a face is convex, so it is nowhere less than its tangent at one point says.
struct Tangent {
    Vec3 point{0};
    double distance = 0;
    Vec3 slope{0};

    [[nodiscard]] double at(const Vec3& other) const { return distance + glm::dot(slope, other - point); }
};

Tangent tangent_at(const Face& face, const Vec3& point) {
    constexpr double least_distance_m = 0.01; // nearer, rounding could tilt it
    const Vec3 gap(face.overhang(point), face.height_of(point));
    const double distance = glm::length(gap);
    if (distance < least_distance_m) return {};
    return {point, distance - search_margin_m,
            (gap.x * face.along + gap.y * face.across + gap.z * face.normal) * (1 / distance)};
}

DIORAMA_FOR_EACH_PROCESSOR
bool may_be_nearer(const Tangent tangent, VectorColumns<const double> points, std::span<const double> distances) {
    std::size_t rows = 0;
    for (std::size_t row = 0; row < distances.size(); ++row) rows += tangent.at(points[row]) <= distances[row] ? 1 : 0;
    return rows > 0;
}

DIORAMA_FOR_EACH_PROCESSOR
void keep_if_nearer(const Face face, double index, const Tangent tangent, VectorColumns<const double> points,
                    std::size_t count, double* __restrict distances, double* __restrict faces) {
    std::array<double, Run::longest> own;
    if (face.is_triangle()) {
        // These are measured one pose at a time.
        for (std::size_t row = 0; row < count; ++row)
            own[row] = tangent.at(points[row]) <= distances[row] ? face.distance_squared(points[row]) : not_measured;
    } else {
        for (std::size_t row = 0; row < count; ++row) own[row] = face.distance_squared(points[row]);
    }
    for (std::size_t row = 0; row < count; ++row) {
        const double distance = std::sqrt(own[row]);
        const double old_distance = distances[row];
        const double old_face = faces[row];
        const double if_not_farther = distance < old_distance ? index : std::min(index, old_face);
        faces[row] = distance <= old_distance ? if_not_farther : old_face;
        distances[row] = distance < old_distance ? distance : old_distance;
    }
}

DIORAMA_FOR_EACH_PROCESSOR
void find_points(const Face face, VectorColumns<const double> points, std::size_t count, double* __restrict x,
                 double* __restrict y, double* __restrict z) {
    for (std::size_t row = 0; row < count; ++row)
        VectorColumns<double>{x, y, z}.set(row, face.nearest_point(points[row]));
}

DIORAMA_FOR_EACH_PROCESSOR
void find_normals(const Face face, VectorColumns<const double> points, std::size_t count, double* __restrict x,
                  double* __restrict y, double* __restrict z) {
    for (std::size_t row = 0; row < count; ++row)
        VectorColumns<double>{x, y, z}.set(row, face.normal * (face.height_of(points[row]) >= 0 ? 1.0 : -1.0));
}

} // namespace

NearestFaces::NearestFaces(const Run& run, double* faces, double* distances)
    : run_(run), faces_(faces), distances_(distances) {
    std::fill_n(distances_, run.size(), not_measured);
    std::fill_n(faces_, run.size(), none);
}

void NearestFaces::offer(const Face& face, std::uint32_t index) {
    const bool is_first = std::exchange(is_first_, false);
    const Tangent tangent = is_first ? Tangent{} : tangent_at(face, run_.box.centre());
    if (is_first || may_be_nearer(tangent, run_.points, {distances_, run_.size()}))
        keep_if_nearer(face, index, tangent, run_.points, run_.size(), distances_, faces_);
}

void describe_face(const Face& face, VectorColumns<const double> points, std::size_t count,
                   VectorColumns<double> nearest_points, VectorColumns<double> normals) {
    find_points(face, points, count, nearest_points.x, nearest_points.y, nearest_points.z);
    find_normals(face, points, count, normals.x, normals.y, normals.z);
}

} // namespace diorama::envsim
