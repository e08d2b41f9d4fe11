#pragma once

#include "envsim/gates/examiner.hpp"

#include <deque>

namespace diorama::envsim {

/// How a gate came out.
struct GateResult {
    Test test;
    std::optional<Column> object; ///< What the `object` of a moment points into.
    std::uint64_t tested = 0;
    std::uint64_t failed_poses = 0;
    std::uint64_t failures = 0;    ///< Stretches that lasted long enough,
    std::vector<Stretch> earliest; ///< and the first few of them.

    static constexpr std::size_t most_listed = 100;

    [[nodiscard]] bool failed() const { return failures > 0; }
    /// Empty if there is none.
    [[nodiscard]] std::string_view object_name(const Moment& moment) const;
};

/// One `--fail-if`.
class Gate {
public:
    /// Throws Error as Test does. `answerer` is told what is needed, and `for_legs` wants nothing yet.
    Gate(const Condition& condition, const Columns& columns, const GateOptions& options, Answerer& answerer,
         const Answerer& for_legs);

    [[nodiscard]] const Test& test() const { return result_.test; }
    [[nodiscard]] const Examiner& examiner() const { return examiner_; }

    /// Takes the verdicts on the batches of a trace in order.
    void add(const Verdicts& verdicts);

    [[nodiscard]] GateResult finish();

private:
    void close();
    void count(const Stretch& stretch);

    GateResult result_;
    Examiner examiner_;
    std::optional<Stretch> open_; ///< The latest, which may go on.
    bool is_failing_ = false;
    std::deque<Stretch> landings_; ///< They wait for the end of the flight.
    Vec3 last_position_{missing};
};

/// Throws `Error::negative`, naming the time, the place and the object of the first failure, unless all gates passed.
void pass_or_throw(std::span<const GateResult> gates, const std::function<Place(std::size_t line)>& place_of,
                   bool has_times);

} // namespace diorama::envsim
