#pragma once

// Whether a scene and a trace give a gate anything to test. Where they do not, it could only pass by accident.

#include "envsim/gates/condition.hpp"
#include "envsim/search/environment.hpp"
#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

/// Throws Error for a gate on air that the scene nowhere sets, or on an area that wins nowhere.
/// `has_gusts` says that there is wind besides the scene's.
void refuse_idle_gate(const Test& test, const Environment& environment, bool has_gusts);

/// Watches where a trace goes, for signs that it is not what it was read as.
class Coverage {
public:
    struct Doubt {
        Error what;
        /// Whether a gate that failed is still right, as it is when the drone really fell through the ground.
        bool spares_failure = false;
    };

    /// With `watches_jumps`, it also looks for signs of several vehicles.
    Coverage(const Environment& environment, const TraceFacts& facts, bool watches_jumps);

    void add(std::span<const Pose> poses);

    /// What is wrong with the trace, if anything.
    [[nodiscard]] std::optional<Doubt> doubt() const;

private:
    void add_jump(const Pose& pose);
    [[nodiscard]] bool looks_like_degrees() const;

    Box3 extent_;
    double floor_m_;
    double tolerance_m_;
    bool lacks_headings_;
    bool watches_jumps_;
    bool entered_scene_ = false;
    Box3 flown_; ///< Of the valid poses.
    Pose last_{.position = Vec3(missing)};
    Vec3 last_way_{};
    std::uint64_t legs_ = 0;
    std::uint64_t jumps_back_ = 0;
    bool has_restarted_ = false;
};

} // namespace diorama::envsim
