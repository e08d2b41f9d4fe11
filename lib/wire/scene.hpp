#pragma once

#include "geometry/box.hpp"
#include "wire/edges.hpp"
#include "wire/model.hpp"

namespace diorama::wire {

enum class EdgeChoice { all, feature };

struct SubjectOptions {
    EdgeChoice edges = EdgeChoice::all;
    double crease_angle_deg = 30;
    bool faces_hide = false; ///< Whether the scene needs its triangles.
};

/// What one model adds to the picture. Numbers are of the scene's positions.
struct Layer {
    std::vector<Edge> edges;
    std::vector<Hinge> hinges;
    std::vector<std::uint32_t> dots;
};

/// Models ready to be drawn from any side, in the frame of the first. Every position is in use.
struct Subject {
    std::vector<glm::vec3> positions;
    std::vector<Triangle> triangles;
    std::vector<Layer> parts;
    UpAxis up = UpAxis::y;
    Box3 bounds;

    std::size_t vertex_count = 0; ///< Distinct, as are the edges, whichever are drawn.
    std::size_t edge_count = 0;
    std::size_t face_count = 0;
};

/// Adds a model as one more part, turned upright if its up axis is not the scene's.
/// Throws Error if it has nothing to draw, or past a limit.
void add_model(Subject& scene, Model model, const SubjectOptions& options);

} // namespace diorama::wire
