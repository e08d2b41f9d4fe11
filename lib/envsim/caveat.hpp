#pragma once

#include "base/error.hpp"

#include <vector>

namespace diorama::envsim {

/// Something that a reader left out or had to guess. It counts for more in a run with a gate, which must not pass on a
/// guess.
struct Caveat {
    enum class Kind {
        gate_warning,          ///< A warning in a run with a gate. Otherwise only -v shows it.
        warning,               ///< A warning in any run.
        gate_error,            ///< An error in a run with a gate. Otherwise only -v shows it.
        warning_or_gate_error, ///< An error in a run with a gate, and otherwise a warning.
    };

    Kind kind;
    Error what;
};

using Caveats = std::vector<Caveat>;

} // namespace diorama::envsim
