#include "envsim/site/site_reader.hpp"

#include "base/parallel.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "envsim/site/boundary_reader.hpp"
#include "envsim/site/json_values.hpp"
#include "envsim/site/property_reader.hpp"
#include "envsim/site/radio_reader.hpp"
#include "envsim/site/zone_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace diorama::envsim {
namespace {

/// The list under `key` in the first of these files that the scene has.
class EntryFile {
public:
    EntryFile() = default;
    EntryFile(const SiteFiles& files, std::initializer_list<std::string_view> names, std::string_view key) {
        for (const std::string_view name : names) {
            std::optional<Document> text = files.text(name);
            if (!text) continue;
            const JsonView root = document_.emplace(std::move(*text)).root();
            entries_ = (root.is_array() ? root : root.at(key)).items();
            return;
        }
    }

    explicit operator bool() const { return document_.has_value(); }
    [[nodiscard]] const std::vector<JsonView>& entries() const { return entries_; }

private:
    std::optional<JsonDocument> document_;
    std::vector<JsonView> entries_;
};

/// Calls `visit(entry, index)` on all cores.
template <class Visit>
void for_each_entry(std::span<const JsonView> entries, const Visit& visit) {
    constexpr std::size_t entries_at_once = 4096;
    parallel_for(entries.size(), entries_at_once, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) visit(entries[i], i);
    });
}

/// The entries of a file by their ids, which must differ. A hash table with open addressing, at most half full.
class IdIndex {
public:
    void add_all(std::span<const JsonView> entries, std::string_view key) {
        slots_.assign(std::bit_ceil(2 * entries.size() + 1), none);
        ids_.resize(entries.size());
        hashes_.resize(entries.size());
        for_each_entry(entries, [&](const JsonView& entry, std::size_t i) {
            hashes_[i] = hash_of(ids_[i] = read_name(entry.at(key)));
        });
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            std::uint32_t& slot = slots_[slot_of(ids_[i], hashes_[i])];
            if (slot != none)
                entries[i].at(key).fail(
                    fmt::format("{} is also the id of {}", in_quotes(ids_[i]), entries[slot].place().entry),
                    "give each entry its own id");
            slot = i;
        }
    }

    /// `what` the id should be the id of, for the error if it is not. Files are often in step, so `guess` is tried
    /// first.
    [[nodiscard]] std::uint32_t find(const JsonView& id, std::string_view what, std::uint32_t guess) const {
        const std::string_view text = id.text();
        const std::uint32_t found =
            guess < ids_.size() && ids_[guess] == text ? guess : slots_[slot_of(text, hash_of(text))];
        if (found == none)
            id.fail(fmt::format("there is no {} {}", what, in_quotes(text)), "correct the id or remove the entry");
        return found;
    }

    [[nodiscard]] std::span<const std::string_view> ids() const { return ids_; }

private:
    static std::uint32_t hash_of(std::string_view id) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(id));
    }

    [[nodiscard]] std::size_t slot_of(std::string_view id, std::uint32_t hash) const {
        for (std::size_t at = hash;; ++at) {
            at &= slots_.size() - 1;
            if (slots_[at] == none || (hashes_[slots_[at]] == hash && ids_[slots_[at]] == id)) return at;
        }
    }

    std::vector<std::string_view> ids_;
    std::vector<std::uint32_t> hashes_;
    std::vector<std::uint32_t> slots_{none};
};

Areas read_areas(std::span<const JsonView> entries, std::span<const std::string_view> ids) {
    // Far enough for a box that is meant to hold everything, and its sums and squares stay finite.
    constexpr double largest_bound = 1e100;
    Areas areas{.ids = {ids.begin(), ids.end()},
                .boxes = std::vector<Box3>(ids.size()),
                .property_sets = std::vector(ids.size(), none)};
    for_each_entry(entries, [&](const JsonView& entry, std::size_t i) {
        const JsonView bounds = entry.at("bounds");
        Box3& box = areas.boxes[i];
        box.low = read_vector(bounds.at("min"), largest_bound);
        box.high = read_vector(bounds.at("max"), largest_bound);
        for (int axis = 0; axis < 3; ++axis) {
            if (box.low[axis] <= box.high[axis]) continue;
            bounds.fail(fmt::format("area {0} is inverted: min.{1} is {2} and max.{1} is {3}", in_quotes(ids[i]),
                                    "xyz"[axis], box.low[axis], box.high[axis]),
                        "swap them");
        }
    });
    return areas;
}

/// hakoniwa-envsim gives property sets an `id` for links to name; hakoniwa-drone-core gives them their `area_id`.
bool is_linked(const EntryFile& sets) {
    return sets.entries().empty() || !sets.entries().front().find("area_id");
}

void follow_links(std::span<const JsonView> links, const IdIndex& area_ids, const IdIndex& set_ids, Areas& areas) {
    for (std::uint32_t i = 0; i < links.size(); ++i) {
        const JsonView& link = links[i];
        const JsonView id = link.at("area_id");
        std::uint32_t& set = areas.property_sets[area_ids.find(id, "area", i)];
        if (set != none) id.fail("area " + in_quotes(id.text()) + " is linked twice", "remove one of the links");
        set = set_ids.find(link.at("area_property_id"), "property set", i);
    }
}

/// Reads the files side by side, then joins areas and properties.
class SiteReader {
public:
    SiteReader(const SiteFiles& files, const Rules& rules) : files_(files), site_{.rules = rules} {}

    Site read() {
        parallel_invoke({[&] { read_area_file(); }, [&] { read_property_files(); }, [&] { read_other_files(); }});
        const bool has_zones = read_zone_model();
        if (!areas_ && !sets_ && !has_zones && !has_other_files_ && obstacle_files(files_.names).empty())
            throw Error(
                "there is no area.json, environment_model.json, boundary.json, radio.json or file of obstacles here",
                "give the folder of a scene, with files such as obstacles.obj or obstacles.geojson");
        note_unread_files(files_.names, site_.caveats);
        if (site_.rules.needs_areas && site_.areas.ids.empty())
            throw Error(fmt::format("the {} rules need areas, and the scene has none", site_.rules.name),
                        "leave out --rules");
        if (!site_.rules.has_gps_strength)
            std::erase_if(site_.properties, [](const Property& property) { return property.name == "gps_strength"; });
        if (has_zones) return std::move(site_);
        if (!sets_ && !site_.areas.ids.empty())
            throw Error("there is area.json, but no area_property.json or property.json",
                        "add one; {\"area_properties\": []} gives still air");
        join_areas_to_properties();
        return std::move(site_);
    }

private:
    void read_area_file() {
        areas_ = EntryFile(files_, {"area.json"}, "space_areas");
        area_ids_.add_all(areas_.entries(), "area_id");
        site_.areas = read_areas(areas_.entries(), area_ids_.ids());
    }

    void read_property_files() {
        sets_ =
            EntryFile(files_, {site_.rules.property_file, "property.json", "area_property.json"}, "area_properties");
        site_.properties = read_properties(sets_.entries(), site_.wind_caveats);
        if (!is_linked(sets_)) return;
        set_ids_.add_all(sets_.entries(), "id");
        links_ = EntryFile(files_, {"link.json", "area_link.json"}, "links");
    }

    void read_other_files() {
        if (site_.rules.nearest != Nearest::ignored) {
            const EntryFile boundaries(files_, {"boundary.json"}, "boundaries");
            site_.boundaries = read_boundaries(boundaries.entries(), site_.rules.angle_order);
            has_other_files_ = static_cast<bool>(boundaries);
            if (auto doubt = doubt_angle_order(boundaries.entries(), site_.boundaries, site_.rules.angle_order))
                site_.caveats.push_back({Caveat::Kind::warning, std::move(*doubt)});
        }
        if (std::optional<Document> text = files_.text("radio.json")) {
            site_.radio = read_radio(JsonDocument(std::move(*text)).root());
            has_other_files_ = true;
        }
    }

    /// Whether the areas come from it. Beside areas that were made from it, it gives only their place on the globe.
    bool read_zone_model() {
        std::optional<Document> text = files_.text("environment_model.json");
        if (!text) return false;
        const bool is_baked = areas_ || sets_;
        try {
            const JsonDocument model(std::move(*text));
            read_zone_home(model.root(), site_);
            if (!is_baked) read_zones(model.root(), site_);
        } catch (const Error& error) {
            if (!is_baked) throw;
            site_.globe_caveats.push_back({Caveat::Kind::warning_or_gate_error, error});
        }
        return !is_baked;
    }

    void join_areas_to_properties() {
        const std::vector<JsonView>& sets = sets_.entries();
        if (is_linked(sets_)) {
            if (!links_ && !sets.empty())
                sets.front().fail("it has an 'id', but there is no link.json to give it to an area",
                                  "add link.json, or name each entry's area by 'area_id'");
            return follow_links(links_.entries(), area_ids_, set_ids_, site_.areas);
        }
        for (std::uint32_t set = 0; set < sets.size(); ++set) {
            const JsonView id = sets[set].at("area_id");
            std::uint32_t& taken = site_.areas.property_sets[area_ids_.find(id, "area", set)];
            if (taken != none)
                id.fail(fmt::format("area {} already has {}", in_quotes(id.text()), sets[taken].place().entry),
                        "merge the two entries");
            taken = set;
        }
    }

    const SiteFiles& files_;
    Site site_;
    EntryFile areas_;
    EntryFile sets_;
    EntryFile links_;
    IdIndex area_ids_;
    IdIndex set_ids_;
    bool has_other_files_ = false;
};

} // namespace

Site read_site(const SiteFiles& files, const Rules& rules) {
    return SiteReader(files, rules).read();
}

} // namespace diorama::envsim
