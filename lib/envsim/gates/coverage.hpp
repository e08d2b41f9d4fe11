#pragma once

// Whether a scene and a trace give a gate anything to test. Where they do not, it could only pass by accident.

#include "envsim/gates/gate.hpp"
#include "envsim/search/environment.hpp"

namespace diorama::envsim {

/// Throws Error for a gate on air that the scene nowhere sets, or on an area that wins nowhere.
/// `has_gusts` says that there is wind besides the scene's.
void refuse_idle_gate(const Gate& gate, const Environment& environment, bool has_gusts);

/// Watches where a trace goes, for signs that it is in another frame than the scene.
class Coverage {
public:
    explicit Coverage(const Environment& environment);

    void add(std::span<const Pose> poses);

    [[nodiscard]] bool entered_scene() const { return entered_scene_; }

    /// What is wrong with the trace's place, if anything.
    [[nodiscard]] std::optional<std::string> doubt() const;

private:
    Box3 extent_;
    double floor_m_;
    bool entered_scene_ = false;
    double lowest_m_ = 0;
    double highest_m_ = 0;
};

} // namespace diorama::envsim
