#pragma once

// Buildings and other obstacles, which become named boundaries of many faces.

#include "envsim/site/site.hpp"
#include "formats/geo/geodata.hpp"
#include "geometry/scene.hpp"

namespace diorama::envsim {

inline constexpr Limit face_limit{"faces of obstacles", 8'000'000};

struct ObstacleOptions {
    std::optional<Frame> frame; ///< What a model's own x, y and z point to. By default, the custom of its format holds.
    Vec3 origin{};              ///< The point of a model, in its own numbers, that is the world's origin.
    std::optional<double> building_height_m; ///< For footprints that have none.
};

/// Adds each object of a model. Throws Error if it has no faces.
void add_model(Scene scene, const ObstacleOptions& options, Site& site);

/// Adds each polygon as a building on the ground at z = 0, each line with a height as a wall, and each such point as a
/// pole. Throws Error for a polygon whose height is not known.
void add_footprints(const Geodata& geodata, LonLat home, const ObstacleOptions& options, Site& site);

/// Appends triangles as faces, with those pairs joined that make a rectangle. `labels` gives a face its solid and its
/// boundary by the index of its first triangle.
void add_faces(std::span<const Vec3> positions, std::span<const Triangle> triangles,
               const std::function<void(std::size_t, Face&)>& label, std::vector<Face>& faces);

/// Removes all boundaries that have one of these names. Throws Error for a name that none has.
void ignore_boundaries(Site& site, std::span<const std::string> names);

/// Makes these boundaries mere surfaces, such as a hall in which the drone flies. Throws Error as the last does.
void make_hollow(Site& site, std::span<const std::string> names);

} // namespace diorama::envsim
