#include "envsim/models/derived.hpp"

#include "base/maths.hpp"

namespace diorama::envsim {
namespace {

// ISO 2533.
constexpr double pascals_per_atm = 101'325;
constexpr double zero_celsius_k = 273.15;
constexpr double lapse_k_per_m = 0.0065;
constexpr double gas_constant = 287.05287; ///< Of dry air, J/(kg K).
constexpr double gravity_m_s2 = 9.80665;
constexpr double tropopause_m = 11'000;
constexpr double highest_m = 20'000; ///< Above it the air warms again.

} // namespace

Air air_at(double altitude_m, double sea_level_temperature_c, double sea_level_atm) {
    const double sea_level_k = sea_level_temperature_c + zero_celsius_k;
    const double kelvin = sea_level_k - lapse_k_per_m * std::min(altitude_m, tropopause_m);
    if (!(altitude_m <= highest_m && kelvin > 0 && sea_level_k > 0)) return {};
    double pressure_pa = pascals_per_atm * sea_level_atm *
                         maths::pow(kelvin / sea_level_k, gravity_m_s2 / (gas_constant * lapse_k_per_m));
    if (altitude_m > tropopause_m)
        pressure_pa *= maths::exp(-gravity_m_s2 * (altitude_m - tropopause_m) / (gas_constant * kelvin));
    return {pressure_pa, pressure_pa / (gas_constant * kelvin)};
}

void add_atmosphere(const DerivedOptions& options, std::span<const Pose> poses, Table& table) {
    const std::span<double> pressure = table.fill(slot::pressure_pa);
    const std::span<double> density = table.fill(slot::air_density);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Air air = air_at(options.elevation_m + poses[row].position.z, table[slot::temperature][row],
                               table[slot::sea_level_atm][row]);
        fill_gap(pressure[row], air.pressure_pa);
        fill_gap(density[row], air.density_kg_m3);
    }
}

void add_airspeed(const Poses& poses, Table& table) {
    const std::span<double> airspeed = table.fill(slot::airspeed);
    const VectorColumns wind = table.vectors(slot::wind_x);
    for (std::size_t row = 0; row < table.rows(); ++row)
        airspeed[row] = glm::length(poses.motion[row].velocity - wind[row]);
}

void add_ground_effect(const DerivedOptions& options, Table& table) {
    const std::span<double> effect = table.fill(slot::ground_effect);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double spread = 1 + table[slot::boundary_distance][row] / options.rotor_radius_m;
        effect[row] = 1 / (spread * std::sqrt(spread));
    }
}

double distance_of_ground_effect(const DerivedOptions& options, double ratio) {
    constexpr double faintest = 1e-12;
    return options.rotor_radius_m * (maths::pow(std::clamp(ratio, faintest, 1.0), -2.0 / 3) - 1);
}

} // namespace diorama::envsim
