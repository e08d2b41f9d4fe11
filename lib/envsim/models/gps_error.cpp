#include "envsim/models/gps_error.hpp"

#include "base/maths.hpp"

namespace diorama::envsim {

GpsError::GpsError(const GpsErrorOptions& options, Random random)
    : deviation_m_(options.range_error_m *
                   glm::normalize(Vec3(1, 1, options.vertical_ratio.value_or(options.drift_s ? 2 : 1)))),
      drift_s_(options.drift_s), random_(random) {}

Vec3 GpsError::step_to(const Pose& pose) {
    Random draws = random_.stream(pose.number);
    const Vec3 noise{draws.normal(), draws.normal(), draws.normal()}; // braces keep the order
    if (!drift_s_) return noise;
    const double step_s = pose.seconds - std::exchange(last_seconds_, pose.seconds);
    const double kept = std::isnan(step_s) ? 0 : maths::exp(-std::max(step_s, 0.0) / *drift_s_);
    return state_ = kept * state_ + std::sqrt(1 - kept * kept) * noise;
}

void GpsError::add(std::span<const Pose> poses, Table& table) {
    const VectorColumns reported = table.fill_vectors(slot::gps_x);
    const std::span<const double> dop = table[slot::dop_value];
    for (std::size_t row = 0; row < poses.size(); ++row)
        reported.set(row, poses[row].position + step_to(poses[row]) * deviation_m_ * dop[row]);
}

void GpsError::pass(std::span<const Pose> poses) {
    for (const Pose& pose : poses) step_to(pose);
}

} // namespace diorama::envsim
