#include "envsim/site/radio_reader.hpp"

#include "base/maths.hpp"
#include "envsim/models/gps.hpp"
#include "envsim/site/json_values.hpp"

namespace diorama::envsim {
namespace {

constexpr Limit transmitter_limit{"transmitters", 10'000};
constexpr double most_db = 1000;

Transmitter read_transmitter(const JsonView& entry) {
    // From long wave to beyond millimetre wave. A smaller figure is megahertz or gigahertz in the wrong unit.
    constexpr double lowest_hz = 1e4;
    constexpr double highest_hz = 1e13;
    constexpr double steepest_exponent = 10;
    entry.allow_keys({"name", "position", "power_dbm", "frequency_hz", "path_loss_exponent"});
    Transmitter transmitter{.position = read_vector(entry.at("position")),
                            .power_dbm = entry.at("power_dbm").number(-most_db, most_db),
                            .frequency_hz = entry.at("frequency_hz").number(lowest_hz, highest_hz)};
    if (const auto exponent = entry.find("path_loss_exponent"))
        transmitter.path_loss_exponent = exponent->number(0, steepest_exponent);
    return transmitter;
}

Satellite read_satellite(const JsonView& entry) {
    entry.allow_keys({"name", "azimuth_deg", "elevation_deg", "snr_db"});
    const maths::SinCos azimuth = maths::sin_cos_deg(entry.at("azimuth_deg").number(-360, 360));
    const maths::SinCos elevation = maths::sin_cos_deg(entry.at("elevation_deg").number(0, 90));
    return {.direction = {elevation.cos * azimuth.cos, -elevation.cos * azimuth.sin, elevation.sin}, // east is -y
            .snr_db = entry.at("snr_db").number(-most_db, most_db)};
}

} // namespace

Radio read_radio(const JsonView& root) {
    root.allow_keys({"transmitters", "wall_loss_db", "satellites"});
    const auto entries = [&](std::string_view key, const Limit& limit) {
        const std::optional<JsonView> list = root.find(key);
        std::vector<JsonView> items = list ? list->items() : std::vector<JsonView>();
        about_file(root.place().file, [&] { limit.enforce(static_cast<double>(items.size())); });
        return items;
    };
    Radio radio;
    for (const JsonView& entry : entries("transmitters", transmitter_limit)) {
        radio.transmitters.push_back(read_transmitter(entry));
        const bool is_named = entry.find("name") && !entry.at("name").text().empty();
        radio.names.push_back(is_named ? std::string(read_name(entry.at("name")))
                                       : "transmitters[" + std::to_string(radio.names.size()) + ']');
    }
    for (const JsonView& entry : entries("satellites", satellite_limit))
        radio.satellites.push_back(read_satellite(entry));
    if (const auto loss = root.find("wall_loss_db")) radio.wall_loss_db = loss->number(0, most_db);
    return radio;
}

} // namespace diorama::envsim
