#pragma once

#include "base/error.hpp"

#include <vector>

namespace diorama::envsim {

/// Something that a reader left out or had to guess. It counts for more in a run with a gate, which must not pass on a
/// guess.
struct Caveat {
    enum class Kind {
        //              without a gate   with one
        assumption, //  shown by -v      a warning
        warning,    //  a warning        a warning
        ambiguity,  //  shown by -v      an error
        doubt,      //  a warning        an error
    };

    Kind kind;
    Error what;
};

using Caveats = std::vector<Caveat>;

} // namespace diorama::envsim
