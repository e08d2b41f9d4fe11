#pragma once

#include "base/random.hpp"
#include "envsim/trace/poses.hpp"

#include <optional>

namespace diorama::envsim {

struct GpsErrorOptions {
    double range_error_m = 2;             ///< The root mean square of the error at a DOP of 1.
    std::optional<double> drift_s;        ///< The error's correlation time. Without it, each pose has a new error.
    std::optional<double> vertical_ratio; ///< Of z to x or y. By default 2 with drift, and 1 without.
};

/// A receiver's error: white noise, or on each axis a first-order Gauss-Markov process, which is stepped exactly and so
/// has the same variance and correlation time at any sampling rate.
class GpsError {
public:
    GpsError(const GpsErrorOptions& options, Random random);

    /// With drift, it takes the batches of a trace in order. Without, any thread may call it.
    [[nodiscard]] bool drifts() const { return drift_s_.has_value(); }

    /// Fills in `gps_x`, `gps_y` and `gps_z` where there is a DOP.
    void add(std::span<const Pose> poses, Table& table);

    /// For poses whose answers are not wanted.
    void pass(std::span<const Pose> poses);

private:
    /// Of variance 1 on each axis.
    Vec3 step_to(const Pose& pose);

    Vec3 deviation_m_;
    std::optional<double> drift_s_;
    Random random_;
    Vec3 state_{};
    double last_seconds_ = missing;
};

} // namespace diorama::envsim
