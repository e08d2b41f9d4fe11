#pragma once

#include "envsim/models/derived.hpp"
#include "envsim/models/wind.hpp"
#include "envsim/search/environment.hpp"

namespace diorama::envsim {

/// The models that need no memory of earlier poses.
struct AnswerOptions {
    DerivedOptions physics;
    std::optional<WindProfile> profile;
    std::vector<Gust> gusts;
};

/// Works out the columns that are wanted, and skips the work that only others would need. It serves the poses of a
/// trace, and the places between them at which a gate looks. Any thread may use it.
class Answerer {
public:
    /// All three must outlive it.
    Answerer(const Environment& environment, const Columns& columns, const AnswerOptions& options)
        : environment_(environment), columns_(columns), options_(options), wanted_(columns.slot_count()) {}

    void want(Slot slot) { wanted_[slot] = 1; }
    [[nodiscard]] bool wants(Slot slot) const { return wanted_[slot] != 0; }

    /// Starts `table` anew with the areas and their air. `may_rest` is as for `Environment::look_up_areas`.
    void look_up_air(const Poses& poses, Table& table, bool may_rest = false) const;

    /// Adds what the boundaries decide: distances, radio and satellites.
    void look_around(const Poses& poses, Table& table) const;

    /// Adds what follows from the wind, once turbulence is in it.
    void complete(const Poses& poses, Table& table) const;

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const AnswerOptions& options() const { return options_; }

private:
    [[nodiscard]] bool wants(Slot first, Slot last) const;

    const Environment& environment_;
    const Columns& columns_;
    const AnswerOptions& options_;
    std::vector<std::uint8_t> wanted_; ///< By slot.
};

} // namespace diorama::envsim
