#pragma once

#include "envsim/gates/examiner.hpp"
#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

/// Watches where a trace goes, for signs that a gate could pass it only by accident.
class Coverage {
public:
    struct Problem {
        Error what;
        /// Whether a gate that failed is still right, as it is when the drone really fell through the ground.
        bool failure_stands = false;
    };

    /// Without `gates`, it looks only for signs that the trace is in another place or unit than the scene.
    Coverage(const Environment& environment, const TraceFacts& facts, std::span<const Condition> gates,
             const GateOptions& options);

    void add(std::span<const Pose> poses);

    /// What is wrong with the trace, if anything.
    [[nodiscard]] std::optional<Problem> problem() const;

private:
    void watch_times(const Pose& pose);
    void watch_areas(const Vec3& from, const Vec3& to);
    void watch_take_off(const Pose& first_valid);
    [[nodiscard]] bool looks_like_degrees() const;

    const Environment& environment_;
    const TraceFacts& facts_;
    GateOptions options_;
    bool has_gates_;
    Box3 extent_;
    std::vector<std::uint32_t> forbidden_areas_;

    bool entered_scene_ = false;
    Box3 flown_; ///< Of the valid poses.
    bool starts_invalid_ = false;
    Box3 before_valid_; ///< Of the poses before the first valid one.
    Pose last_{.position = Vec3(missing)};
    Vec3 last_way_{};
    std::uint64_t legs_ = 0;
    double legs_s_ = 0;
    std::uint64_t jumps_back_ = 0;
    bool has_restarted_ = false;
    std::optional<Error> untested_; ///< The first part of the flight that gates cannot speak for.
};

} // namespace diorama::envsim
