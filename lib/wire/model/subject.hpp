#pragma once

#include "wire/model/features.hpp"
#include "wire/model/surface.hpp"

namespace diorama::wire {

enum class EdgeChoice { all, feature, none };

struct SubjectOptions {
    EdgeChoice edges = EdgeChoice::all;
    double crease_angle_deg = 30;
    bool intersections = false;     ///< Whether the curves along which faces cut each other are lines too.
    bool faces_hide = false;        ///< Whether the subject needs its triangles,
    bool shaded = false;            ///< and how they look.
    std::vector<Color> face_colors; ///< Of faces without a material, for one model after another.
};

/// What one model adds to the picture. Numbers are of the subject's positions.
struct Layer : Features {
    std::vector<std::uint32_t> dots;
};

/// Models ready to be drawn from any side, in the axes and the unit of the first. Every position is in use.
struct Subject {
    std::vector<glm::vec3> positions; ///< From `origin`.
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> line_ends; ///< Of the files' own lines, which need not lie on faces.
    Surface surface;
    std::vector<Layer> layers;
    UpAxis up = UpAxis::y;
    Vec3 origin{0}; ///< In the coordinates of the first model's file.
    Box3 bounds;    ///< Of the positions.

    Box3 file_bounds;             ///< The same in the file's coordinates, and with all their digits.
    std::size_t vertex_count = 0; ///< Distinct, as are the edges, whichever are drawn.
    std::size_t edge_count = 0;
    std::size_t face_count = 0;
};

class SubjectBuilder {
public:
    explicit SubjectBuilder(SubjectOptions options) : options_(std::move(options)) {}

    /// Adds a model as one more layer, and returns warnings. It is turned upright if its up axis is not the first
    /// model's, and scaled if both name their units. Throws Error if it has nothing to draw, or past a limit.
    std::vector<std::string> add(Scene scene);

    [[nodiscard]] UpAxis up() const { return subject_.up; }

    /// Nothing may follow.
    [[nodiscard]] Subject finish();

private:
    [[nodiscard]] Model place(const Scene& scene);
    [[nodiscard]] std::vector<FaceMaterial> materials_of(const Scene& scene, const Model& model,
                                                         std::vector<std::string>& warnings) const;
    /// Adds the model to the counts of the report, and returns its distinct edges.
    [[nodiscard]] std::vector<Edge> count(const Model& model);
    void append(Model model, Layer layer, std::vector<Triangle> triangles);

    SubjectOptions options_;
    Subject subject_;
    std::optional<double> metres_per_unit_;
    std::vector<std::size_t> triangle_ends_; ///< For each layer.
};

} // namespace diorama::wire
