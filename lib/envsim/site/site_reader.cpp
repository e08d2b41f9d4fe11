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
std::optional<JsonList> find_list(const SiteFiles& files, std::initializer_list<std::string_view> names,
                                  std::string_view key) {
    for (const std::string_view name : names)
        if (std::optional<Document> text = files.text(name)) return JsonList(std::move(*text), key);
    return std::nullopt;
}

/// The entries of a file by their ids, which must differ. A hash table with open addressing, at most half full.
class IdIndex {
public:
    IdIndex() = default;

    /// `ids` must outlive it. They are the members `key` of the entries of `list`.
    IdIndex(std::span<const std::string> ids, JsonList& list, std::string_view key)
        : ids_(ids), slots_(std::bit_ceil(2 * ids.size() + 1), none) {
        hashes_.reserve(ids.size());
        for (const std::string& id : ids) hashes_.push_back(hash_of(id));
        for (std::uint32_t i = 0; i < ids.size(); ++i) {
            std::uint32_t& slot = slots_[slot_of(ids[i], hashes_[i])];
            if (slot != none)
                list.entries()[i].at(key).fail(
                    fmt::format("{} is also the id of {}", in_quotes(ids[i]), list.entries()[slot].place().entry),
                    "give each entry its own id");
            slot = i;
        }
    }

    /// `none` if there is no such id. Files are often in step, so `guess` is tried first.
    [[nodiscard]] std::uint32_t find(std::string_view id, std::uint32_t guess) const {
        return guess < ids_.size() && ids_[guess] == id ? guess : slots_[slot_of(id, hash_of(id))];
    }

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

    std::span<const std::string> ids_;
    std::vector<std::uint32_t> hashes_;
    std::vector<std::uint32_t> slots_{none};
};

[[noreturn]] void refuse_unknown_id(const JsonView& id, std::string_view what) {
    id.fail(fmt::format("there is no {} {}", what, in_quotes(id.text())), "correct the id or remove the entry");
}

Box3 read_bounds(const JsonView& bounds, std::string_view id) {
    // Far enough for a box that is meant to hold everything, and its sums and squares stay finite.
    constexpr double largest_bound = 1e100;
    const Box3 box{read_vector(bounds.at("min"), largest_bound), read_vector(bounds.at("max"), largest_bound)};
    for (int axis = 0; axis < 3; ++axis) {
        if (box.low[axis] <= box.high[axis]) continue;
        bounds.fail(fmt::format("area {0} is inverted: min.{1} is {2} and max.{1} is {3}", in_quotes(id), "xyz"[axis],
                                box.low[axis], box.high[axis]),
                    "swap them");
    }
    return box;
}

Areas read_areas(JsonList& list) {
    Areas areas;
    areas.ids.reserve(list.likely_size());
    areas.boxes.reserve(areas.ids.capacity());
    list.for_each([&](const JsonView& entry) {
        const std::string& id = areas.ids.emplace_back(read_name(entry.at("area_id")));
        areas.boxes.push_back(read_bounds(entry.at("bounds"), id));
    });
    areas.property_sets.assign(areas.ids.size(), none);
    return areas;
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
        if (is_linked_)
            follow_links();
        else
            join_by_area_id();
        return std::move(site_);
    }

private:
    void read_area_file() {
        areas_ = find_list(files_, {"area.json"}, "space_areas");
        if (!areas_) return;
        site_.areas = read_areas(*areas_);
        area_index_ = IdIndex(site_.areas.ids, *areas_, "area_id");
    }

    /// hakoniwa-envsim gives property sets an `id` for links to name; hakoniwa-drone-core gives them their `area_id`.
    void read_property_files() {
        sets_ =
            find_list(files_, {site_.rules.property_file, "property.json", "area_property.json"}, "area_properties");
        if (sets_) {
            set_ids_.reserve(sets_->likely_size());
            site_.properties = read_properties(*sets_, site_.wind_caveats, [&](const JsonView& entry) {
                if (set_ids_.empty()) is_linked_ = !entry.find("area_id");
                set_ids_.emplace_back(is_linked_ ? read_name(entry.at("id")) : entry.at("area_id").text());
            });
        }
        if (!is_linked_) return;
        if (sets_) set_index_ = IdIndex(set_ids_, *sets_, "id");
        links_ = find_list(files_, {"link.json", "area_link.json"}, "links");
    }

    void read_other_files() {
        std::optional<JsonList> boundaries;
        if (site_.rules.nearest != Nearest::ignored) boundaries = find_list(files_, {"boundary.json"}, "boundaries");
        if (boundaries) {
            site_.boundaries = read_boundaries(boundaries->entries(), site_.rules.angle_order);
            has_other_files_ = true;
            if (auto doubt = doubt_angle_order(boundaries->entries(), site_.boundaries, site_.rules.angle_order))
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

    void follow_links() {
        if (!links_ && !set_ids_.empty())
            sets_->entries().front().fail("it has an 'id', but there is no link.json to give it to an area",
                                          "add link.json, or name each entry's area by 'area_id'");
        if (!links_) return;
        std::uint32_t number = 0;
        links_->for_each([&](const JsonView& link) {
            const JsonView area_id = link.at("area_id");
            const std::uint32_t area = area_index_.find(area_id.text(), number);
            if (area == none) refuse_unknown_id(area_id, "area");
            std::uint32_t& set = site_.areas.property_sets[area];
            if (set != none)
                area_id.fail("area " + in_quotes(area_id.text()) + " is linked twice", "remove one of the links");
            const JsonView set_id = link.at("area_property_id");
            set = set_index_.find(set_id.text(), number++);
            if (set == none) refuse_unknown_id(set_id, "property set");
        });
    }

    void join_by_area_id() {
        const auto entry = [&](std::uint32_t set) { return sets_->entries()[set]; };
        for (std::uint32_t set = 0; set < set_ids_.size(); ++set) {
            const std::uint32_t area = area_index_.find(set_ids_[set], set);
            if (area == none) refuse_unknown_id(entry(set).at("area_id"), "area");
            std::uint32_t& taken = site_.areas.property_sets[area];
            if (taken != none)
                entry(set).at("area_id").fail(
                    fmt::format("area {} already has {}", in_quotes(set_ids_[set]), entry(taken).place().entry),
                    "merge the two entries");
            taken = set;
        }
    }

    const SiteFiles& files_;
    Site site_;
    std::optional<JsonList> areas_;
    std::optional<JsonList> sets_;
    std::optional<JsonList> links_;
    bool is_linked_ = true;
    std::vector<std::string> set_ids_; ///< Their own, or those of their areas.
    IdIndex area_index_;
    IdIndex set_index_;
    bool has_other_files_ = false;
};

} // namespace

Site read_site(const SiteFiles& files, const Rules& rules) {
    return SiteReader(files, rules).read();
}

} // namespace diorama::envsim
