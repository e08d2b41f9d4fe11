#pragma once

#include "envsim/site/face.hpp"
#include "envsim/site/rules.hpp"
#include "envsim/table.hpp"

#include <cstdint>
#include <string>
#include <vector>

/// The world is in metres, with x north, y west and z up.
namespace diorama::envsim {

/// Far beyond any map projection, and small enough that rounding stays below a micrometre.
inline constexpr double farthest_m = 1e9;

/// One numeric property, for every property set of the scene. NaN where a set lacks it.
struct Property {
    std::string name; ///< Of its output column.
    std::vector<double> values;
};

/// The properties that every scene has, with no values yet.
[[nodiscard]] inline std::vector<Property> air_properties() {
    return {{"wind_x"}, {"wind_y"}, {"wind_z"}, {"temperature"}, {"sea_level_atm"}};
}

/// Three parallel lists, in the order of the file.
struct Areas {
    std::vector<std::string> ids;
    std::vector<Box3> boxes;
    std::vector<std::uint32_t> property_sets;
};

/// Two parallel lists, in the order of the file. Names may repeat.
struct Boundaries {
    std::vector<std::string> names;
    std::vector<Rectangle> shapes;
};

struct Transmitter {
    std::string name;
    Vec3 position{};
    double power_dbm = 0;
    double frequency_hz = 0;
    double path_loss_exponent = 2;
};

struct Satellite {
    Vec3 direction{}; ///< From the ground, of length 1.
    double snr_db = 0;
};

struct Radio {
    std::vector<Transmitter> transmitters;
    double wall_loss_db = 10;
    std::vector<Satellite> satellites;
};

struct Site {
    Rules rules = rule_sets.front();
    Areas areas;
    std::vector<Property> properties = air_properties(); ///< Those first, then any others.
    Boundaries boundaries;
    Radio radio;
    std::vector<std::string> warnings;
};

} // namespace diorama::envsim
