#pragma once

#include "geometry/mesh.hpp"
#include "road/surface/junctions.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace diorama::road {

inline constexpr Limit triangle_limit{"triangles in a road", 500'000'000};

/// The surface that a section leaves along a spine: one ring of vertices a station, welded at a loop's seam, and
/// capped at the ends of an open solid. Nothing is stored; pieces are made as they are written.
class Sweep {
public:
    /// The texture repeats every `texture_length` (by default, so that it is not stretched), or as near to that as fits
    /// a loop a whole number of times. The references must outlive the sweep. Throws Error past `triangle_limit`.
    Sweep(const Spine& spine, const Section& section, const Junctions& junctions,
          std::optional<double> texture_length = std::nullopt);

    [[nodiscard]] std::size_t vertex_count() const { return ring_positions() + cut_positions_.size(); }
    [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

    /// In the order of their faces.
    [[nodiscard]] std::vector<std::string> parts() const;

    /// How many decimals keep the smallest triangle from collapsing or turning over.
    [[nodiscard]] int decimals() const;

    /// All vertices with normals and UVs, then the faces of each part under its name. The sweep must outlive it.
    [[nodiscard]] MeshStream shaded() const;
    /// The faces alone, for a writer that asks for each position.
    [[nodiscard]] MeshStream bare() const;

private:
    /// The indices of a vertex's position, normal and UV.
    struct Corner {
        std::uint32_t position;
        std::uint32_t normal;
        std::uint32_t uv;
    };
    using Face = std::array<Corner, 3>;
    /// An edge that leads under another stretch, by the indices of its bare and its covered end.
    using CutEdge = std::pair<std::uint32_t, std::uint32_t>;

    [[nodiscard]] bool has_caps() const { return !spine_.line().closed && !section_.cap.empty(); }
    [[nodiscard]] std::size_t blocks() const { return (rings_ + block_rings_ - 1) / block_rings_; }
    [[nodiscard]] std::size_t ring_positions() const { return rings_ * section_.points.size(); }
    [[nodiscard]] std::size_t ring_uvs() const { return (spine_.line().segments() + 1) * section_.columns.size(); }

    void measure_textures(double texture_length);
    [[nodiscard]] Vec2 uv_at(std::size_t ring, const Column& column) const;
    [[nodiscard]] Vec3 position_at(std::uint32_t index) const;
    template <class Emit>
    void for_faces(const Strip& strip, std::size_t segment, const Emit& emit) const;

    [[nodiscard]] SurfacePoint surface_point(const Corner& corner) const;
    [[nodiscard]] bool is_cut(std::size_t segment) const;
    [[nodiscard]] std::optional<Face> with_odd_corner_first(Face face) const;
    void add_cut(Corner from, Corner to);
    [[nodiscard]] Corner cut_between(Corner from, Corner to) const;

    [[nodiscard]] Mesh vertices(std::size_t block) const;
    [[nodiscard]] Mesh faces(std::size_t piece) const;
    [[nodiscard]] Mesh caps() const;

    const Spine& spine_;
    const Section& section_;
    const Junctions& junctions_;
    std::size_t rings_;
    std::size_t block_rings_; ///< How many rings make one piece.
    std::size_t triangle_count_ = 0;
    std::array<std::vector<double>, 2>
        edge_distances_;                      ///< Along the left and the right edge, where there are barriers.
    std::array<double, 3> texture_lengths_{}; ///< Along the left edge, the middle and the right edge.
    std::vector<std::string> parts_;

    /// The vertices on the edges of other stretches, which follow those of the rings.
    std::vector<Vec3> cut_positions_;
    std::vector<Vec2> cut_uvs_;
    std::map<CutEdge, std::pair<std::uint32_t, double>> position_cuts_; ///< With the share of the way.
    std::map<CutEdge, std::uint32_t> uv_cuts_;
};

} // namespace diorama::road
