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

/// Hakoniwa's share of the thrust that a surface throws back: 1 at contact, 0.35 at one rotor radius.
double ground_effect(double distance_m, double rotor_radius_m) {
    const double spread = 1 + distance_m / rotor_radius_m;
    return 1 / (spread * std::sqrt(spread));
}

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

void add_derived(const DerivedOptions& options, const Poses& poses, Table& table) {
    const std::span<double> pressure = table.fill(slot::pressure_pa);
    const std::span<double> density = table.fill(slot::air_density);
    const std::span<double> airspeed = table.fill(slot::airspeed);
    const std::span<double> effect = table.fill(slot::ground_effect);
    const VectorColumns wind = table.vectors(slot::wind_x);
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Air air = air_at(options.elevation_m + poses.list[row].position.z, table[slot::temperature][row],
                               table[slot::sea_level_atm][row]);
        fill_gap(pressure[row], air.pressure_pa);
        fill_gap(density[row], air.density_kg_m3);
        if (!poses.motion.empty()) airspeed[row] = glm::length(poses.motion[row].velocity - wind[row]);
        effect[row] = ground_effect(table[slot::boundary_distance][row], options.rotor_radius_m);
    }
}

void add_wind_speed(Table& table) {
    const std::span<double> speed = table.fill(slot::wind_speed);
    const VectorColumns wind = table.vectors(slot::wind_x);
    for (std::size_t row = 0; row < table.rows(); ++row) speed[row] = glm::length(wind[row]);
}

} // namespace diorama::envsim
