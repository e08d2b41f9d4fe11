#include "envsim/models/turbulence.hpp"

#include "base/maths.hpp"

#include <numbers>

namespace diorama::envsim {
namespace {

constexpr double metres_per_foot = 0.3048;
constexpr double m_s_per_knot = 1852.0 / 3600;

/// A frozen field would stand still for a drone that drifts with the air, and real eddies do not.
constexpr double least_airspeed_m_s = 1;

/// A step of so many scale lengths leaves no trace of the state before it.
constexpr double unrelated_lengths = 100;

/// Each component is white noise through two equal lags, first' = -first + noise and second' = first - second, whose
/// steady covariance is [1, 1/2; 1/2, 1/2]. A step adds what the decay takes from that, by its Cholesky factor.
class Filter {
public:
    explicit Filter(double lengths) : lengths_(std::min(lengths, unrelated_lengths)), decay_(maths::exp(-lengths_)) {
        const double kept = decay_ * decay_;
        first_ = std::sqrt(1 - kept);
        shared_ = first_ > 0 ? (0.5 - kept * (lengths_ + 0.5)) / first_ : 0;
        second_ = std::sqrt(std::max(0.0, 0.5 - kept * (lengths_ * lengths_ + lengths_ + 0.5) - shared_ * shared_));
    }

    GustStep draw(Random& random) const {
        const double first_draw = random.normal();
        const double second_draw = random.normal();
        return {lengths_, decay_, {first_ * first_draw, shared_ * first_draw + second_ * second_draw}};
    }

private:
    double lengths_;
    double decay_;
    double first_ = 0;
    double shared_ = 0;
    double second_ = 0;
};

/// Of variance 1 and correlation (1 - x/2L) exp(-x/L). Along the wind it is exp(-x/L): the first lag alone.
double transverse(Vec2 state) {
    return (std::numbers::sqrt3 * state.x + (1 - std::numbers::sqrt3) * state.y) / std::numbers::sqrt2;
}

double way_through_air_m(const Pose& pose, const Motion& motion, const Vec3& wind) {
    if (!pose.located() || motion.step_s <= 0) return 0;
    const Vec3 way = pose.position - motion.from - wind * motion.step_s;
    return std::max(glm::length(way), least_airspeed_m_s * motion.step_s);
}

} // namespace

DrydenScales dryden_scales(Turbulence turbulence, double height_m) {
    // The standard's formulas run from 10 to 1000 ft. From there to 2000 ft the lengths grow to 1750 ft.
    const double height_ft = std::clamp(height_m / metres_per_foot, 10.0, 2000.0);
    const double low_ft = std::min(height_ft, 1000.0);
    const double length_m = (low_ft + 0.75 * (height_ft - low_ft)) * metres_per_foot;
    const double flattening = maths::pow(0.177 + 0.000823 * low_ft, -0.4);
    const double deviation_m_s = 0.1 * static_cast<int>(turbulence) * m_s_per_knot;
    return {length_m * flattening * flattening * flattening, length_m, deviation_m_s * flattening, deviation_m_s};
}

std::vector<GustSteps> plan_gusts(Turbulence turbulence, const Random& random, const Poses& poses, const Table& table) {
    std::vector<GustSteps> steps;
    steps.reserve(table.rows());
    const VectorColumns wind = table.vectors(slot::wind_x);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Pose& pose = poses.list[row];
        const DrydenScales scales = dryden_scales(turbulence, pose.located() ? pose.position.z : 0);
        const double way_m = way_through_air_m(pose, poses.motion[row], wind[row]);
        Random draws = random.stream(pose.number);
        const Filter horizontal(way_m / scales.horizontal_length_m);
        const GustStep along = horizontal.draw(draws);
        const GustStep across = horizontal.draw(draws);
        const GustStep upward = Filter(way_m / scales.vertical_length_m).draw(draws);
        steps.push_back(
            {{along, across, upward},
             {scales.horizontal_deviation_m_s, scales.horizontal_deviation_m_s, scales.vertical_deviation_m_s}});
    }
    return steps;
}

TurbulentAir::TurbulentAir(Random random) {
    for (Vec2& state : states_) state = Filter(unrelated_lengths).draw(random).noise;
}

void TurbulentAir::add_to_wind(std::span<const GustSteps> steps, Poses& poses, Table& table) {
    const VectorColumns gusts = table.fill_vectors(slot::gust_x);
    const VectorColumns winds = table.fill_vectors(slot::wind_x);
    for (std::size_t row = 0; row < steps.size(); ++row) {
        for (std::size_t axis = 0; axis < states_.size(); ++axis) {
            const GustStep& step = steps[row].components[axis];
            Vec2& state = states_[axis];
            state = step.decay * Vec2(state.x, state.y + step.lengths * state.x) + step.noise;
        }
        const Vec3 wind = winds[row];
        if (std::isnan(wind.x)) continue;
        const Vec3 own = steps[row].deviation_m_s * Vec3(states_[0].x, transverse(states_[1]), transverse(states_[2]));
        const Vec2 downwind = unit_or(Vec2(wind), Vec2(1, 0));
        const Vec3 gust(own.x * downwind + own.y * perpendicular(downwind), own.z);
        poses.motion[row].gusts = {std::exchange(last_gust_, gust), gust};
        gusts.set(row, gust);
        winds.set(row, wind + gust);
    }
}

} // namespace diorama::envsim
