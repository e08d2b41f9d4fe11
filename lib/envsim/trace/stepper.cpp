#include "envsim/trace/stepper.hpp"

#include "base/limits.hpp"
#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {
namespace {

constexpr Limit step_limit{"steps on one leg", 10'000'000};

} // namespace

Poses& Stepper::refill() {
    given_.clear();
    next_ = 0;
    return given_;
}

bool Stepper::take(Poses& out) {
    out.warnings = std::exchange(given_.warnings, {});
    while (next_ < given_.list.size() && out.list.size() < poses_in_a_stretch) {
        const Pose& goal = given_.list[next_];
        constexpr double rounding = 1e-9;
        const bool has_leg = goal.valid && last_.valid && goal.located() && last_.located();
        const double steps = has_leg ? std::ceil(glm::distance(last_.position, goal.position) / step_m_ - rounding) : 1;
        step_limit.enforce(steps, "give a longer --step");
        Pose& pose = out.list.emplace_back(goal);
        if (const auto step = static_cast<double>(++steps_taken_); step < steps) {
            pose.position = last_.position + (goal.position - last_.position) * (step / steps);
            out.set_seconds(pose, last_.seconds + (goal.seconds - last_.seconds) * (step / steps));
            continue;
        }
        pose.time_begin = static_cast<std::uint32_t>(out.time_texts.size());
        pose.time_end = static_cast<std::uint32_t>(out.time_texts.put(given_.time_text(goal)).size());
        last_ = goal;
        steps_taken_ = 0;
        ++next_;
    }
    return !out.list.empty() || !out.warnings.empty();
}

} // namespace diorama::envsim
