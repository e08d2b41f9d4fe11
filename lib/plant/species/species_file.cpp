#include "plant/species/species_file.hpp"

#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "formats/json/json_writer.hpp"
#include "plant/json_keys.hpp"

#include <utility>

namespace diorama::plant {
namespace {

constexpr std::string_view usual_base = "broadleaf";

const std::vector<std::pair<std::string_view, std::string_view>>& built_in_files() {
    static const std::vector<std::pair<std::string_view, std::string_view>> files{
#include "species_files.inc"
    };
    return files;
}

struct Parameter {
    std::string_view key;
    double* value;
    double low;
    double high;
    bool is_whole = false;
};

constexpr std::array<std::string_view, 3> bark_names{"furrowed", "scaly", "smooth"};
constexpr std::array<std::string_view, 6> leaf_names{"oak", "needles", "willow", "poplar", "hazel", "maple"};

struct Section {
    std::string_view key;
    std::vector<Parameter> parameters;
    Color* color = nullptr;
    BarkPattern* bark = nullptr;
    LeafShape* shape = nullptr;
};

std::vector<Parameter> parameters_of(OrganTraits& traits) {
    return {{"internode_m", &traits.internode_m, 0.002, 2},
            {"yearly_growth_m", &traits.yearly_growth_m, 0.002, 5},
            {"bud_threshold", &traits.bud_threshold, 0, 100},
            {"bud_life_years", &traits.bud_life_years, 1, 50, true},
            {"branch_angle_deg", &traits.branch_angle_deg, 5, 120},
            {"main_share", &traits.main_share, 0.3, 0.8},
            {"unevenness", &traits.unevenness, 0, 2},
            {"respiration_per_m", &traits.respiration_per_m, 0, 5},
            {"elongation", &traits.elongation, 0, 0.5},
            {"shed_below", &traits.shed_below, 0, 1},
            {"shed_lanky", &traits.shed_lanky, 0, 1},
            {"wander", &traits.wander, 0, 1},
            {"seeking", &traits.seeking, 0, 1},
            {"basal_branches", &traits.basal_branches, 0, 20, true}};
}

/// Where each key of a file lives in `s`, and its range. docs/plant-grow.md says what each means.
std::vector<Section> sections_of(Species& s) {
    return {{"shoot", parameters_of(s.shoot)},
            {"root", parameters_of(s.root)},
            {"trunk",
             {{"yearly_growth_m", &s.trunk.yearly_growth_m, 0.002, 5},
              {"main_share", &s.trunk.main_share, 0.3, 0.8},
              {"dominance_years", &s.trunk.dominance_years, 0.1, ageless_years},
              {"clear_height_m", &s.trunk.clear_height_m, 0, 100},
              {"whorl", &s.trunk.whorl, 0, 12, true},
              {"branching", &s.trunk.branching, 0, 1},
              {"sway_deg", &s.trunk.sway_deg, 0, 80},
              {"sway_length_m", &s.trunk.sway_length_m, 0.01, 100}}},
            {"crown",
             {{"twig_growth", &s.crown.twig_growth, 0.05, 2},
              {"zigzag", &s.crown.zigzag, 0, 1},
              {"fork_chance", &s.crown.fork_chance, 0, 1},
              {"sprout_chance", &s.crown.sprout_chance, 0, 1},
              {"hanging_share", &s.crown.hanging_share, 0, 1},
              {"hanging_growth_m", &s.crown.hanging_growth_m, 0.002, 5}}},
            {"gravity",
             {{"rise", &s.gravity.rise, -10, 10},
              {"steering", &s.gravity.steering, 0, 1},
              {"sag", &s.gravity.sag, 0, 0.5},
              {"bud_bias", &s.gravity.bud_bias, 0, 1},
              {"level_handicap", &s.gravity.level_handicap, 0, 0.9}}},
            {"light",
             {{"leaf_shade", &s.light.leaf_shade, 0, 2},
              {"side_light", &s.light.side_light, 0, 1},
              {"shade_tolerance", &s.light.shade_tolerance, 0, 1},
              {"carbon", &s.light.carbon, 0, 100}}},
            {"soil",
             {{"supply", &s.soil.supply, 0, 1e6},
              {"root_share", &s.soil.root_share, 0, 2},
              {"pot_radius_m", &s.soil.pot_radius_m, 0, 100},
              {"pot_depth_m", &s.soil.pot_depth_m, 0.01, 100}}},
            {"cells",
             {{"seed_reserve", &s.cells.seed_reserve, 0, 1000},
              {"storage", &s.cells.storage, 0, 1},
              {"depletion", &s.cells.depletion, 0, 1},
              {"variation", &s.cells.variation, 0, 3},
              {"regrowth", &s.cells.regrowth, 0, 10}}},
            {"ageing",
             {{"maturity_years", &s.ageing.maturity_years, 1, ageless_years},
              {"tip_life_years", &s.ageing.tip_life_years, 1, ageless_years}}},
            {"wood",
             {{"twig_radius_m", &s.wood.twig_radius_m, 0.0001, 0.05},
              {"yearly_ring_m", &s.wood.yearly_ring_m, 0, 0.02},
              {"flare", &s.wood.flare, 0, 2}},
             &s.look.bark_color,
             &s.look.bark},
            {"leaves",
             {{"length_m", &s.leaves.length_m, 0.001, 2},
              {"width_m", &s.leaves.width_m, 0.0005, 2},
              {"per_internode", &s.leaves.per_internode, 0, 30},
              {"life_years", &s.leaves.life_years, 1, 50, true},
              {"threshold", &s.leaves.threshold, 0, 1},
              {"droop", &s.leaves.droop, -3, 3}},
             &s.look.leaf_color,
             nullptr,
             &s.look.leaf}};
}

void read_section(const JsonView& json, const Section& section) {
    std::vector<std::string_view> keys;
    keys.reserve(section.parameters.size() + 2);
    for (const Parameter& parameter : section.parameters) keys.push_back(parameter.key);
    if (section.color != nullptr) keys.emplace_back("color");
    if (section.bark != nullptr) keys.emplace_back("bark");
    if (section.shape != nullptr) keys.emplace_back("shape");
    check_keys(json, keys);
    if (const auto bark = json.find("bark"); bark && section.bark != nullptr)
        *section.bark = read_choice<BarkPattern>(*bark, bark_names);
    if (const auto shape = json.find("shape"); shape && section.shape != nullptr)
        *section.shape = read_choice<LeafShape>(*shape, leaf_names);
    for (const auto& [key, value, low, high, is_whole] : section.parameters) {
        const std::optional<JsonView> given = json.find(key);
        if (!given) continue;
        *value = is_whole ? static_cast<double>(given->whole(static_cast<int>(low), static_cast<int>(high)))
                          : given->number(low, high);
    }
    const std::optional<JsonView> color = json.find("color");
    if (!color || section.color == nullptr) return;
    try {
        *section.color = parse_color(color->text());
    } catch (const Error& error) {
        throw error.at(color->place());
    }
}

/// `species` with the values that the file gives.
Species overridden(Species species, const JsonView& file) {
    const std::vector<Section> sections = sections_of(species);
    std::vector<std::string_view> keys{"description", "extends", "years"};
    for (const Section& section : sections) keys.push_back(section.key);
    check_keys(file, keys);
    if (const auto description = file.find("description")) species.description = description->text();
    if (const auto years = file.find("years")) species.years = static_cast<int>(years->whole(1, most_years));
    for (const Section& section : sections)
        if (const auto json = file.find(section.key)) read_section(*json, section);
    return species;
}

int equal_parameters(Species a, Species b) {
    const std::vector<Section> ours = sections_of(a);
    const std::vector<Section> theirs = sections_of(b);
    int count = 0;
    for (std::size_t section = 0; section < ours.size(); ++section)
        for (std::size_t index = 0; index < ours[section].parameters.size(); ++index)
            if (*ours[section].parameters[index].value == *theirs[section].parameters[index].value) ++count;
    return count;
}

/// The built-in species that has the most parameters in common with `species`.
Species most_alike(const Species& species) {
    std::vector<Species> all;
    for (const std::string_view name : built_in_names()) all.push_back(built_in_species(name).value_or(Species{}));
    return std::ranges::max(all, {}, [&](const Species& other) { return equal_parameters(species, other); });
}

} // namespace

std::vector<std::string_view> built_in_names() {
    std::vector<std::string_view> names;
    for (const auto& file : built_in_files()) names.push_back(file.first);
    return names;
}

std::optional<Species> built_in_species(std::string_view name) {
    for (const auto& [known, text] : built_in_files()) {
        if (known != lower_case(name)) continue;
        const Species base = known == usual_base ? Species{} : built_in_species(usual_base).value_or(Species{});
        return overridden(base, JsonDocument({std::string(known), std::string(text)}).root());
    }
    return std::nullopt;
}

Species read_species(Document document) {
    const JsonDocument json(std::move(document));
    const std::optional<JsonView> extends = json.root().find("extends");
    const std::string_view name = extends ? extends->text() : usual_base;
    std::optional<Species> base = built_in_species(name);
    if (!base)
        json.root().at("extends").fail("no built-in species " + in_quotes(name), suggest(name, built_in_names()));
    if (!extends) {
        // Files of version 1.0.0 name no textures, and a printed one does not say which species it came from.
        const Look look = most_alike(overridden(*base, json.root())).look;
        base->look.bark = look.bark;
        base->look.leaf = look.leaf;
    }
    return overridden(*base, json.root());
}

std::string species_text(Species species) {
    constexpr int decimals = 12;
    Json file = Json::object();
    file.set("description", species.description).set("years", species.years);
    for (const Section& section : sections_of(species)) {
        Json json = Json::object();
        for (const Parameter& parameter : section.parameters) json.set(parameter.key, Json(*parameter.value, decimals));
        if (section.color != nullptr) json.set("color", hex_code(*section.color));
        if (section.bark != nullptr) json.set("bark", bark_names[static_cast<std::size_t>(*section.bark)]);
        if (section.shape != nullptr) json.set("shape", leaf_names[static_cast<std::size_t>(*section.shape)]);
        file.set(section.key, std::move(json));
    }
    return file.pretty();
}

} // namespace diorama::plant
