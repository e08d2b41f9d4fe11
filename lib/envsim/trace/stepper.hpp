#pragma once

#include "envsim/trace/poses.hpp"

namespace diorama::envsim {

/// Adds poses along the legs of a trace, evenly and at most a step apart. However long a leg is, it gives them out a
/// stretch at a time.
class Stepper {
public:
    explicit Stepper(double step_m) : step_m_(step_m) {}

    /// Once `take` has returned false: the place for the next poses of the trace, which need their times.
    [[nodiscard]] Poses& refill();

    /// Appends the next stretch. False if there was nothing left.
    bool take(Poses& out);

private:
    double step_m_;
    Poses given_;
    std::size_t next_ = 0;
    std::uint64_t steps_taken_ = 0; ///< On the leg to that pose.
    Pose last_{.position = Vec3(missing)};
};

} // namespace diorama::envsim
