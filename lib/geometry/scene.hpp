#pragma once

#include "geometry/mesh.hpp"

#include <glm/mat4x4.hpp>

#include <memory>
#include <optional>
#include <variant>

namespace diorama {

using Transform = glm::dmat4;

[[nodiscard]] inline Vec3 transformed(const Transform& transform, const Vec3& point) {
    return Vec3(transform * glm::dvec4(point, 1));
}

[[nodiscard]] inline Transform translation(const Vec3& offset) {
    Transform transform(1);
    transform[3] = glm::dvec4(offset, 1);
    return transform;
}

/// How a texture goes on beyond its edges.
enum class Wrap { repeat, clamp, mirror };

struct Material {
    std::string name;
    Color color = colors::white; ///< Multiplies the texture.
    /// The bytes of an image file. For writing it is a PNG or a JPEG.
    std::shared_ptr<const std::string> texture;
    /// If set, the surface has holes where its alpha, from 0 to 1, is below this.
    std::optional<double> alpha_cutoff;
    bool double_sided = false;
    double roughness = 0.9;

    /// Only readers set the rest.
    bool blends = false; ///< Whether what lies behind shows through, by the alpha of the colour and the texture.
    bool unlit = false;
    std::array<Wrap, 2> wrap{Wrap::repeat, Wrap::repeat}; ///< Along u and v.
    /// An image whose alpha, or else whose brightness, stands for the texture's alpha.
    std::shared_ptr<const std::string> opacity_texture;
};

/// A named place in a scene, and the mesh that stands there, if any. Many nodes may share a mesh.
struct Node {
    std::string name;
    Transform transform{1}; ///< From the node's frame to the scene's: readers flatten a tree of nodes.
    std::optional<std::size_t> mesh;
};

/// Readers give whole meshes. Writers take either.
using SceneMesh = std::variant<Mesh, MeshStream>;

/// What every reader of a model returns, and every writer takes.
struct Scene {
    std::vector<Node> nodes;
    std::vector<SceneMesh> meshes;
    std::vector<Material> materials; ///< Each has its own name.
    UpAxis up = UpAxis::z;           ///< Of the scene and of every node's frame. From a reader, by the file's custom.
    std::optional<double> metres_per_unit; ///< Where the file says.
    std::vector<std::string> warnings;     ///< What a reader left out, and where.

    /// Adds a mesh, and a node that shows it.
    void add(std::string name, SceneMesh mesh, const Transform& transform = Transform(1)) {
        nodes.push_back({.name = std::move(name), .transform = transform, .mesh = meshes.size()});
        meshes.push_back(std::move(mesh));
    }
};

/// From a frame in which `from` points up to one in which `to` does.
[[nodiscard]] Transform turn_upright(UpAxis from, UpAxis to);

/// The pieces of `mesh`, which must outlive the stream.
[[nodiscard]] MeshStream stream_of(const SceneMesh& mesh);

/// The pieces of the mesh of `node`, where it stands in the world frame. `scene` must outlive the stream.
[[nodiscard]] MeshStream stream_in_world(const Scene& scene, const Node& node);

} // namespace diorama
