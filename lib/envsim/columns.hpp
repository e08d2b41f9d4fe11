#pragma once

#include "envsim/site/site.hpp"
#include "envsim/table.hpp"

#include <optional>

namespace diorama::envsim {

struct Column {
    enum class Kind { time, name, count, real };

    std::string name;
    Slot slot = 0;
    Kind kind = Kind::real;
    std::span<const std::string> names; ///< What the cells of a `name` column point into.
};

/// The slot of the tool's own column of this name.
[[nodiscard]] std::optional<Slot> built_in_slot(std::string_view name);

/// The same for the name of a scene's property. Nothing if that becomes a column of its own.
[[nodiscard]] std::optional<Slot> slot_of_property(std::string_view name);

/// Whether an area's property may stand in for what the tool would compute.
[[nodiscard]] bool area_may_set(Slot slot);

/// What a run has, beside its scene, on which columns depend.
struct Features {
    bool derived = false;
    bool gps_noise = false;
    bool gusts = false;
    bool validity_flags = false;
};

/// The columns that a run can fill in. The scene must outlive them.
class Columns {
public:
    Columns(const Site& site, const Features& features);

    /// Those written unless others are asked for.
    [[nodiscard]] const std::vector<Column>& usual() const { return usual_; }

    /// Throws Error, saying what is lacking or what was probably meant, unless the run has this column.
    [[nodiscard]] const Column& named(std::string_view name) const;

    [[nodiscard]] const Column& operator[](Slot slot) const { return all_[slot]; }
    [[nodiscard]] bool has(Slot slot) const { return lacking_[slot].empty(); }
    [[nodiscard]] std::size_t slot_count() const { return all_.size(); }

    /// Where each of the scene's properties goes.
    [[nodiscard]] const std::vector<Slot>& property_slots() const { return property_slots_; }

private:
    void add_properties(const Site& site);

    std::vector<Column> all_;
    std::vector<std::string_view> lacking_; ///< For a column that the run cannot fill in, the remedy.
    std::vector<Slot> property_slots_;
    std::vector<Column> usual_;
};

} // namespace diorama::envsim
