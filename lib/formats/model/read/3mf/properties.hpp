#pragma once

#include "formats/model/read/3mf/package.hpp"
#include "geometry/scene.hpp"

#include <set>

namespace diorama::three_mf {

/// Gives triangles the colours and textures that their `pid` and `p1` to `p3` name.
class Properties {
public:
    /// Materials and warnings go to `scene`. Both it and the package must outlive this.
    Properties(Package& package, Scene& scene, std::string file)
        : package_(package), scene_(scene), file_(std::move(file)) {}

    /// Adds to `mesh` the triangle of an `element` of `object`, in a part of the right material.
    void add_triangle(Mesh& mesh, Triangle corners, const pugi::xml_node& element, const pugi::xml_node& object,
                      const ModelPart& part);

private:
    /// A list of colours, or of places in a texture.
    struct Group {
        std::vector<Color> colors;
        std::vector<Vec2> uvs;
        std::string material; ///< Of the texture.
    };

    const Group& group(const ModelPart& part, std::string_view id);
    std::string texture_material(const pugi::xml_node& texture);
    std::string color_material(Color color);

    Package& package_;
    Scene& scene_;
    std::string file_;
    std::map<pugi::xml_node, Group> groups_;
    std::set<std::string> material_names_;
};

} // namespace diorama::three_mf
