#include "wire/scene.hpp"

#include "base/error.hpp"
#include "wire/locality.hpp"
#include "wire/weld.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

void turn_upright(Model& model, UpAxis up) {
    if (model.up == up) return;
    for (glm::vec3& p : model.positions) p = up == UpAxis::y ? glm::vec3(p.x, p.z, -p.y) : glm::vec3(p.x, -p.z, p.y);
}

/// Avoids the copy for the first model, which is mostly the only one.
template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
    if (items.empty())
        items = std::move(more);
    else
        items.insert(items.end(), more.begin(), more.end());
}

/// Renumbers for a model whose positions follow `offset` others.
void shift(Layer& part, std::vector<Triangle>& triangles, std::uint32_t offset) {
    if (offset == 0) return;
    const auto shift_all = [&](auto& numbers) {
        for (std::uint32_t& number : numbers) number += offset;
    };
    std::ranges::for_each(triangles, shift_all);
    std::ranges::for_each(part.edges, shift_all);
    for (Hinge& hinge : part.hinges) {
        shift_all(hinge.edge);
        shift_all(hinge.wings);
    }
    shift_all(part.dots);
}

} // namespace

void add_model(Subject& scene, Model model, const SubjectOptions& options) {
    if (scene.parts.empty()) scene.up = model.up;
    model = order_by_place(weld(std::move(model)));
    turn_upright(model, scene.up);
    limits::model_vertices.enforce(static_cast<double>(scene.positions.size() + model.positions.size()));

    Layer part{.edges = distinct_edges(model)};
    if (part.edges.empty() && model.points.empty()) throw Error("every face and line in it is a single point");
    scene.vertex_count += model.positions.size();
    scene.edge_count += part.edges.size();
    scene.face_count += model.face_ends.size();

    std::vector<Triangle> triangles;
    if (options.edges == EdgeChoice::feature) {
        part = {};
        model = order_by_place(close_seams(std::move(model)));
        triangles = triangulate(model);
        Features features = find_features(model, triangles, options.crease_angle_deg);
        part = {.edges = std::move(features.edges), .hinges = std::move(features.hinges)};
    } else if (options.faces_hide) {
        triangles = triangulate(model);
    }
    if (options.faces_hide) triangles = order_by_corner(triangles, model.positions.size());
    part.dots = std::move(model.points);
    std::ranges::sort(part.dots);
    part.dots.erase(std::unique(part.dots.begin(), part.dots.end()), part.dots.end());

    shift(part, triangles, static_cast<std::uint32_t>(scene.positions.size()));
    for (const glm::vec3& position : model.positions) scene.bounds.add(Vec3(position));
    append(scene.positions, std::move(model.positions));
    if (options.faces_hide) append(scene.triangles, std::move(triangles));
    scene.parts.push_back(std::move(part));
}

} // namespace diorama::wire
