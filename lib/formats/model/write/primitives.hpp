#pragma once

#include "base/text/text_buffer.hpp"
#include "geometry/box.hpp"
#include "geometry/mesh.hpp"

namespace diorama {

/// A mesh as graphics cards take it: in single precision, with one index for all that belongs to a vertex, and with the
/// faces of each material together. It has Y up, and the top of a texture at v = 0, as glTF wants.
class Primitives {
public:
    /// Makes the pieces of `mesh`, in which `up` points up, on all cores.
    Primitives(const MeshStream& mesh, UpAxis up);

    /// The indices of a position, a normal and a UV.
    using Vertex = std::array<std::uint32_t, 3>;

    /// A few thousand elements, with vertices of their own.
    struct Batch {
        std::vector<Vertex> vertices;
        std::vector<std::uint16_t> indices;
        std::uint32_t first_vertex = 0; ///< In its primitive.
    };

    struct Primitive {
        std::string material;
        bool is_lines = false;
        bool has_normals = false;
        bool has_uvs = false;
        bool has_wind = false;
        bool has_colors = false;
        std::vector<Batch> batches;
        std::size_t vertex_count = 0;
        std::size_t index_count = 0;
        Box<glm::vec3> bounds;

        [[nodiscard]] std::size_t vertex_bytes() const;
        [[nodiscard]] std::size_t index_bytes() const { return vertex_count < 0xffff ? 2 : 4; }
    };

    [[nodiscard]] const std::vector<Primitive>& all() const { return primitives_; }

    /// What was taken off the positions so that single precision holds them. Zero unless the mesh is far away.
    [[nodiscard]] const Vec3& origin() const { return origin_; }

    /// For each vertex the position, then whichever it has of normal, UV, wind and colour.
    [[nodiscard]] TextBuffer vertex_data(const Primitive& primitive, const Batch& batch) const;
    [[nodiscard]] static TextBuffer index_data(const Primitive& primitive, const Batch& batch);

private:
    struct Piece;

    [[nodiscard]] Piece convert(const Mesh& mesh, UpAxis up) const;
    void add(Piece piece, const MeshStream& mesh);

    Vec3 origin_{0};
    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<glm::vec2> uvs_;
    std::vector<glm::vec2> wind_;
    std::vector<Color> colors_; ///< In linear light.
    std::string material_;      ///< Of the last part so far.
    std::vector<Primitive> primitives_;
};

} // namespace diorama
