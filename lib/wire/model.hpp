#pragma once

#include "formats/model/read/mesh_building.hpp"

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace diorama::wire {

/// The geometry of a model file as it is written: in the file's own frame, polygons whole, nothing merged.
/// Every index names a finite position. Positions that no index names may be anything.
struct Model {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> corners;   ///< Of one face after another.
    std::vector<std::uint32_t> face_ends; ///< Where each face, of three corners or more, ends in `corners`.
    std::vector<MeshLine> lines;
    std::vector<std::uint32_t> points;
    UpAxis up = UpAxis::y;             ///< By the custom of the format.
    std::vector<std::string> warnings; ///< What was left out, and where.

    [[nodiscard]] std::span<const std::uint32_t> face(std::size_t index) const {
        const std::uint32_t begin = index == 0 ? 0 : face_ends[index - 1];
        return {corners.data() + begin, face_ends[index] - begin};
    }

    [[nodiscard]] bool has_elements() const { return !corners.empty() || !lines.empty() || !points.empty(); }

    /// Makes a face of the corners added since the last one; of two corners a line, and of one a point.
    void end_face() {
        const std::size_t begin = face_ends.empty() ? 0 : face_ends.back();
        if (corners.size() - begin >= 3) return face_ends.push_back(static_cast<std::uint32_t>(corners.size()));
        if (corners.size() - begin == 2) lines.push_back({corners[begin], corners[begin + 1]});
        if (corners.size() - begin == 1) points.push_back(corners[begin]);
        corners.resize(begin);
    }

    /// Calls `visit` with a reference to every index of a face, a line or a point.
    template <class Visit>
    void for_each_index(const Visit& visit) {
        for (std::uint32_t& corner : corners) visit(corner);
        for (MeshLine& line : lines)
            for (std::uint32_t& end : line) visit(end);
        for (std::uint32_t& point : points) visit(point);
    }
};

/// All that the nodes of a scene show, as one model.
[[nodiscard]] Model flatten(const Scene& scene);

/// Triangles that cover the faces of a welded model. None has a vertex twice.
[[nodiscard]] std::vector<Triangle> triangulate(const Model& model);

} // namespace diorama::wire
