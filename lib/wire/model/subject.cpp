#include "wire/model/subject.hpp"

#include "base/error.hpp"
#include "formats/model/read/mesh_building.hpp"
#include "wire/model/intersections.hpp"
#include "wire/model/locality.hpp"
#include "wire/model/origin.hpp"
#include "wire/model/weld.hpp"

#include <glm/mat3x3.hpp>

#include <algorithm>

namespace diorama::wire {
namespace {

/// Grey for the first model, and then pale forms of the colours that their lines have when there are no faces.
constexpr auto default_face_colors =
    std::to_array<Color>({{215, 215, 215}, {240, 165, 110}, {120, 180, 225}, {110, 200, 170}, {225, 165, 200}});

/// Avoids the copy for the first model, which is mostly the only one.
template <class Item>
void append_all(std::vector<Item>& items, std::vector<Item> more) {
    if (items.empty())
        items = std::move(more);
    else
        items.insert(items.end(), more.begin(), more.end());
}

/// Renumbers for a model whose positions follow `offset` others.
void shift(Layer& layer, std::vector<Triangle>& triangles, std::uint32_t offset) {
    if (offset == 0) return;
    const auto shift_all = [&](auto& numbers) {
        for (std::uint32_t& number : numbers) number += offset;
    };
    std::ranges::for_each(triangles, shift_all);
    std::ranges::for_each(layer.edges, shift_all);
    const auto shift_hinge = [&](Hinge& hinge) {
        shift_all(hinge.edge);
        shift_all(hinge.wings);
    };
    std::ranges::for_each(layer.hinges, shift_hinge);
    std::ranges::for_each(layer.twists, shift_hinge, &Twist::hinge);
    shift_all(layer.dots);
}

/// The outline of a leaf is in its texture, and not that of the card which bears it.
void drop_lines_of_cards(Features& features, const Model& model, std::span<const FaceMaterial> materials) {
    std::vector<bool> on_card(model.positions.size());
    for (std::size_t corner = 0; corner < model.faces.corners.size(); ++corner) {
        const FaceMaterial& material = materials[model.appearance.materials[corner]];
        if (material.texture && !material.texture->is_opaque()) on_card[model.faces.corners[corner]] = true;
    }
    const auto is_on_card = [&](const Edge& edge) { return on_card[edge[0]] && on_card[edge[1]]; };
    std::erase_if(features.edges, is_on_card);
    std::erase_if(features.hinges, [&](const Hinge& hinge) { return is_on_card(hinge.edge); });
    std::erase_if(features.twists, [&](const Twist& twist) { return is_on_card(twist.hinge.edge); });
}

} // namespace

Model SubjectBuilder::place(const Scene& scene) {
    if (subject_.layers.empty()) {
        subject_.up = scene.up;
        subject_.origin = nearby_origin(scene);
        metres_per_unit_ = scene.metres_per_unit;
    }
    const double scale = metres_per_unit_ && scene.metres_per_unit ? *scene.metres_per_unit / *metres_per_unit_ : 1;
    return flatten(scene, turn_upright(scene.up, subject_.up) * Transform(glm::dmat3(scale)), subject_.origin,
                   options_.shaded);
}

std::vector<FaceMaterial> SubjectBuilder::materials_of(const Scene& scene, const Model& model,
                                                       std::vector<std::string>& warnings) const {
    std::vector<FaceMaterial> materials = load_materials(scene.materials, warnings);
    std::span<const Color> choice = options_.face_colors;
    if (choice.empty()) choice = default_face_colors;
    const Color plain =
        model.appearance.colors.empty() ? choice[subject_.layers.size() % choice.size()] : colors::white;
    materials.push_back({.color = plain, .opacity = plain.alpha < 255 ? Opacity::blended : Opacity::solid});
    return materials;
}

std::vector<Edge> SubjectBuilder::count(const Model& model) {
    std::vector<Edge> edges = distinct_edges(model);
    if (edges.empty() && model.points.empty()) throw Error("every face and line in it is a single point");
    subject_.vertex_count += model.positions.size();
    subject_.edge_count += edges.size();
    subject_.face_count += model.faces.size();
    return edges;
}

std::vector<std::string> SubjectBuilder::add(Scene scene) {
    Model model = place(scene);
    scene.meshes.clear();
    model = order_by_place(weld(std::move(model)));
    limits::model_vertices.enforce(static_cast<double>(subject_.positions.size() + model.positions.size()));

    Layer layer;
    if (std::vector<Edge> edges = count(model); options_.edges == EdgeChoice::all) layer.edges = std::move(edges);
    const bool by_features = options_.edges == EdgeChoice::feature;
    if (by_features) model = order_by_place(close_seams(std::move(model)));
    std::vector<Triangle> by_corners;
    if (by_features || options_.faces_hide || options_.intersections || options_.shaded)
        by_corners = order_by_place(triangulate(model), model);
    std::vector<Triangle> triangles = vertices_of(options_.shaded ? by_corners : std::exchange(by_corners, {}), model);
    Features features;
    if (by_features || (options_.shaded && lacks_normals(model)))
        features = find_features(model, triangles, options_.crease_angle_deg);

    std::vector<std::string> warnings;
    if (options_.shaded) {
        const std::vector<FaceMaterial> materials = materials_of(scene, model, warnings);
        add_surface(subject_.surface, model, by_corners, materials, {features.edges, options_.crease_angle_deg});
        drop_lines_of_cards(features, model, materials);
    }
    if (by_features) layer = {std::move(features), {}};
    append(std::move(model), std::move(layer), std::move(triangles));
    return warnings;
}

void SubjectBuilder::append(Model model, Layer layer, std::vector<Triangle> triangles) {
    const auto offset = static_cast<std::uint32_t>(subject_.positions.size());
    const std::vector<Color>& point_colors = model.appearance.point_colors;
    for (std::size_t point = 0; point < point_colors.size(); ++point)
        subject_.surface.dots.push_back({offset + model.points[point], point_colors[point].with_alpha(255)});
    if (point_colors.empty()) layer.dots = std::move(model.points);
    std::ranges::sort(layer.dots);
    layer.dots.erase(std::unique(layer.dots.begin(), layer.dots.end()), layer.dots.end());

    for (const auto& [from, to] : model.lines)
        subject_.line_ends.insert(subject_.line_ends.end(), {offset + from, offset + to});
    shift(layer, triangles, offset);
    subject_.bounds.add(bounds_of_positions(model.positions));
    subject_.file_bounds.add(model.bounds);
    append_all(subject_.positions, std::move(model.positions));
    append_all(subject_.triangles, std::move(triangles));
    triangle_ends_.push_back(subject_.triangles.size());
    subject_.layers.push_back(std::move(layer));
}

Subject SubjectBuilder::finish() {
    rank_materials(subject_.surface, subject_.triangles, subject_.positions);
    if (options_.intersections) {
        const Intersections curves = find_intersections(subject_.positions, subject_.triangles);
        const auto offset = static_cast<std::uint32_t>(subject_.positions.size());
        append_all(subject_.positions, curves.positions);
        for (const auto& [edge, triangle] : curves.pieces) {
            const auto layer = std::ranges::upper_bound(triangle_ends_, std::size_t{triangle}) - triangle_ends_.begin();
            subject_.layers[static_cast<std::size_t>(layer)].edges.push_back({offset + edge[0], offset + edge[1]});
        }
    }
    if (!options_.faces_hide && !options_.shaded) subject_.triangles = std::vector<Triangle>();
    return std::move(subject_);
}

} // namespace diorama::wire
