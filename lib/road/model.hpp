#pragma once

#include "road/overlaps/meetings.hpp"
#include "road/scenery/checkpoints.hpp"
#include "road/surface/sweep.hpp"

namespace diorama::road {

/// The road is made while it is written, but its scenery is held in memory.
inline constexpr Limit scenery_limit{"samples along a course with kerbs or terrain", 1'000'000};

struct ModelOptions {
    std::optional<double> texture_length;
    std::optional<double> terrain_margin;
    int checkpoints = 0;
};

/// How much of a model a file can hold.
enum class Detail { faces, shading, materials };

/// The stages from a centreline and a cross-section to what is written: junctions, spine, surface and scenery.
class Model {
public:
    /// `clearance` is that of the line's overpasses, or 0. Throws Error past `triangle_limit` or `scenery_limit`, and
    /// for terrain under a pile of laps.
    Model(Centerline line, Section section, double clearance, const ModelOptions& options);

    [[nodiscard]] const std::vector<Meeting>& meetings() const { return meetings_; }
    [[nodiscard]] const Spine& spine() const { return spine_; }
    [[nodiscard]] const Sweep& sweep() const { return sweep_; }
    [[nodiscard]] const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }
    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t triangle_count() const;

    /// The road comes first. Its meshes are streams, so the model must outlive the scene.
    [[nodiscard]] Scene scene(Detail detail) const;

private:
    Section section_;
    std::vector<Meeting> meetings_;
    Spine spine_;
    Junctions junctions_;
    Sweep sweep_;
    std::vector<Mesh> scenery_; ///< Each is one part.
    std::vector<Checkpoint> checkpoints_;
};

} // namespace diorama::road
