#include "envsim/site/property_reader.hpp"

#include "base/limits.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "envsim/columns.hpp"
#include "envsim/site/json_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace diorama::envsim {
namespace {

constexpr Limit property_limit{"different properties", 256};
constexpr Limit property_cell_limit{"property sets times properties", 100'000'000};

constexpr std::string_view wind_key = "wind_velocity";
constexpr std::array<std::string_view, 7> known_keys{wind_key,    "temperature", "sea_level_atm", "gps_strength",
                                                     "dbm_value", "snr_value",   "dop_value"};

/// The known key of which `key` is a misspelling or an abbreviation, such as `temp` or `dbm`.
std::optional<std::string_view> known_key_near(std::string_view key) {
    constexpr std::size_t shortest_abbreviation = 3;
    if (std::ranges::count(known_keys, key) > 0) return std::nullopt;
    for (const std::string_view known : known_keys)
        if (key.size() >= shortest_abbreviation && known.starts_with(lower_case(key))) return known;
    return likely_meant(key, known_keys);
}

bool may_be_wind(std::string_view key, const JsonView& value) {
    const std::string lower = lower_case(key);
    if (lower.find("wind") != std::string::npos && lower.find("window") == std::string::npos) return true;
    if (value.is_object()) return value.find("x") && value.find("y");
    return value.is_array() && value.items().size() == 3 && value.items().front().is_number() &&
           lower.find("colo") == std::string::npos;
}

class PropertyReader {
public:
    PropertyReader(JsonList& entries, Caveats& caveats)
        : entries_(entries), likely_sets_(entries.likely_size()), caveats_(caveats) {
        for (const Property& air : air_properties()) add_property(air.name);
    }

    void add_set(const JsonView& properties) {
        const std::size_t set = set_count_++;
        enforce_limits(properties_.size());
        for (Property& property : properties_) property.values.push_back(missing);
        if (properties.is_null()) return;
        const std::vector<JsonMember> members = properties.members();
        for (const auto& [name, value] : members) {
            Key& key = key_of(name);
            // Beside the known key itself, a similar one is plainly something else.
            if (key.near && std::ranges::count(members, *key.near, &JsonMember::key) == 0)
                value.fail(fmt::format("{} is nearly the known property '{}'", in_quotes(name), *key.near),
                           fmt::format("correct it, or keep it and add \"{}\": null beside it", *key.near));
            if (value.is_null()) continue;
            if (!key.is_known && !key.is_noted && may_be_wind(name, value) &&
                std::ranges::count(members, wind_key, &JsonMember::key) == 0) {
                key.is_noted = true;
                caveats_.push_back(
                    {Caveat::Kind::warning_or_gate_error,
                     Error(value.place(), in_quotes(name) + " is not read as the wind, so the air is still there",
                           "give the wind as \"wind_velocity\": [x, y, z], or add \"wind_velocity\": null")});
            }
            if (name == wind_key) {
                const Vec3 wind = read_vector(value);
                for (int axis = 0; axis < 3; ++axis) store(static_cast<std::size_t>(axis), set, wind[axis], value);
            } else if (value.is_number() || key.property || key.is_known) {
                if (key.first_remark) refuse_remark(*key.first_remark, std::string(name));
                if (!key.property) key.property = add_property(name, value);
                store(*key.property, set, value.number(), value);
            } else if (!key.first_remark) {
                key.first_remark = set;
            }
        }
    }

    std::vector<Property> take() { return std::move(properties_); }

private:
    struct Key {
        bool is_known = false;
        bool is_noted = false;
        std::optional<std::string_view> near;
        std::optional<std::size_t> property;
        std::optional<std::size_t> first_remark; ///< The first set in which it is no number. Such keys are passed over.
    };

    Key& key_of(std::string_view name) {
        if (const auto found = keys_.find(name); found != keys_.end()) return found->second;
        return keys_[std::string(name)] = {.is_known = std::ranges::count(known_keys, name) > 0,
                                           .near = known_key_near(name)};
    }

    /// Throws, for a key that has turned out to be numeric.
    void refuse_remark(std::size_t set, const std::string& name) {
        for (const auto& [key, value] : entries_.entries()[set].at("properties").members())
            if (key == name && !value.is_null()) static_cast<void>(value.number());
    }

    void enforce_limits(std::size_t property_count) const {
        property_limit.enforce(static_cast<double>(property_count));
        property_cell_limit.enforce(static_cast<double>(property_count * set_count_));
    }

    std::size_t add_property(std::string_view name) {
        const auto found = std::ranges::find(properties_, name, &Property::name);
        if (found != properties_.end()) return static_cast<std::size_t>(found - properties_.begin());
        enforce_limits(properties_.size() + 1);
        properties_.push_back({std::string(name), std::vector<double>(set_count_, missing)});
        if (properties_.size() <= air_properties().size()) properties_.back().values.reserve(likely_sets_);
        return properties_.size() - 1;
    }

    std::size_t add_property(std::string_view name, const JsonView& value) {
        const std::optional<Slot> slot = slot_of_property(name);
        if (name.empty() || name.size() > longest_name || (slot && !area_may_set(*slot)))
            value.fail("a property cannot be called " + in_quotes(name),
                       name.starts_with("wind") ? "give the wind as \"wind_velocity\": [x, y, z]" : "rename it");
        return add_property(name);
    }

    void store(std::size_t property, std::size_t set, double number, const JsonView& value) {
        double& cell = properties_[property].values[set];
        if (!std::isnan(cell)) value.fail("it is given twice", "remove one");
        cell = number;
    }

    JsonList& entries_;
    std::size_t likely_sets_;
    std::size_t set_count_ = 0;
    Caveats& caveats_;
    std::vector<Property> properties_;
    std::map<std::string, Key, std::less<>> keys_;
};

} // namespace

std::vector<Property> read_properties(JsonList& entries, Caveats& caveats,
                                      const std::function<void(const JsonView&)>& read_rest) {
    PropertyReader reader(entries, caveats);
    entries.for_each([&](const JsonView& entry) {
        reader.add_set(entry.at("properties"));
        read_rest(entry);
    });
    return reader.take();
}

} // namespace diorama::envsim
