#pragma once

#include "geometry/mesh.hpp"
#include "road/spine/section.hpp"
#include "road/spine/spine.hpp"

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
    /// a loop a whole number of times. Both references must outlive the sweep. Throws Error past `triangle_limit`.
    Sweep(const Spine& spine, const Section& section, std::optional<double> texture_length = std::nullopt);

    [[nodiscard]] std::size_t vertex_count() const { return rings_ * section_.points.size(); }
    [[nodiscard]] std::size_t triangle_count() const { return triangle_count_; }

    /// How many decimals keep the smallest triangle from collapsing or turning over.
    [[nodiscard]] int decimals() const;

    /// All vertices with normals and UVs, then the faces of each part under its name. The sweep must outlive it.
    [[nodiscard]] MeshStream shaded() const;
    /// The faces alone, for a writer that asks for each position.
    [[nodiscard]] MeshStream bare() const;

private:
    [[nodiscard]] bool has_caps() const { return !spine_.line().closed && !section_.cap.empty(); }
    [[nodiscard]] std::size_t blocks() const { return (rings_ + block_rings_ - 1) / block_rings_; }

    [[nodiscard]] Mesh vertices(std::size_t block) const;
    [[nodiscard]] Mesh faces(std::size_t piece) const;
    [[nodiscard]] Mesh caps() const;

    const Spine& spine_;
    const Section& section_;
    std::size_t rings_;
    std::size_t block_rings_; ///< How many rings make one piece.
    std::size_t triangle_count_ = 0;
    double texture_length_;
    std::vector<std::string> parts_;
};

} // namespace diorama::road
