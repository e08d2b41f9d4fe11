#include "plant/garden/schedule.hpp"

#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "plant/json_keys.hpp"
#include "plant/species/species_file.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

constexpr Limit event_limit{"events in a schedule", 10'000};
constexpr double farthest_m = 1000;
constexpr std::array<std::string_view, 4> shape_names{"box", "sphere", "cylinder", "cone"};

/// A list of one may be written without its brackets.
std::vector<JsonView> one_or_more(const JsonView& json) {
    return json.is_array() ? json.items() : std::vector{json};
}

/// One number for all three, or three.
Vec3 read_triple(const JsonView& json, double low, double high) {
    if (!json.is_array()) return Vec3(json.number(low, high));
    const std::vector<JsonView> items = json.items();
    if (items.size() != 3) json.fail("expected one number or three");
    return {items[0].number(low, high), items[1].number(low, high), items[2].number(low, high)};
}

Envelope read_envelope(const JsonView& json) {
    check_keys(json, {"shape", "center_m", "size_m"});
    constexpr double least_size_m = 0.001;
    return {.shape = read_choice<Envelope::Shape>(json.at("shape"), shape_names),
            .centre = json.at("center_m").vec3(),
            .size = read_triple(json.at("size_m"), least_size_m, farthest_m)};
}

std::vector<FaultKind> read_faults(const JsonView& json) {
    std::vector<FaultKind> kinds;
    if (json.is_text() && lower_case(json.text()) == "all") return all_fault_kinds();
    for (const JsonView& item : one_or_more(json)) kinds.push_back(read_choice<FaultKind>(item, fault_names));
    return kinds;
}

Pruning read_pruning(const JsonView& json) {
    check_keys(json, {"ids", "above_m", "below_m", "envelope", "faults"});
    if (json.members().empty()) json.fail("it cuts nothing", "give ids, above_m, below_m, envelope or faults");
    Pruning pruning;
    if (const auto ids = json.find("ids"))
        for (const JsonView& id : one_or_more(*ids))
            pruning.ids.push_back(static_cast<std::uint32_t>(id.whole(1, UINT32_MAX)));
    if (const auto height = json.find("above_m")) pruning.above_m = height->number(0, farthest_m);
    if (const auto height = json.find("below_m")) pruning.below_m = height->number(0, farthest_m);
    if (const auto envelope = json.find("envelope")) pruning.envelope = read_envelope(*envelope);
    if (const auto faults = json.find("faults")) pruning.faults = read_faults(*faults);
    return pruning;
}

Event read_event(const JsonView& json) {
    check_keys(json, {"year", "every", "until", "fertilizer", "prune"});
    Event event{.year = static_cast<int>(json.at("year").whole(1, most_years))};
    event.until = event.year;
    if (const auto every = json.find("every")) {
        event.every = static_cast<int>(every->whole(1, most_years));
        event.until = most_years;
    }
    if (const auto until = json.find("until")) {
        if (!json.find("every"))
            until->fail("it ends a repetition, and there is no 'every'",
                        "add 'every' to prune again; a fertilizer holds until another event changes it");
        event.until = static_cast<int>(until->whole(event.year, most_years));
    }
    if (const auto fertilizer = json.find("fertilizer")) {
        const Vec3 amounts = read_triple(*fertilizer, 0, most_fertilizer);
        event.fertilizer = {amounts.x, amounts.y, amounts.z};
    }
    if (const auto pruning = json.find("prune")) event.pruning = read_pruning(*pruning);
    if (!event.fertilizer && !event.pruning) json.fail("the event does nothing", "give it 'fertilizer' or 'prune'");
    return event;
}

} // namespace

Schedule read_schedule(Document document) {
    const std::string name = document.name;
    const JsonDocument json(std::move(document));
    const bool is_bare = json.root().is_array();
    if (!is_bare) check_keys(json.root(), {"description", "events"});
    const std::vector<JsonView> items = (is_bare ? json.root() : json.root().at("events")).items();
    about_file(name, [&] { event_limit.enforce(static_cast<double>(items.size()), "repeat events with 'every'"); });
    Schedule schedule;
    for (const JsonView& item : items) {
        const std::string entry = (is_bare ? "[" : "events[") + std::to_string(schedule.size()) + "]";
        schedule.push_back(read_event(item));
        schedule.back().place = {.file = name, .entry = entry};
    }
    return schedule;
}

} // namespace diorama::plant
