#pragma once

#include "base/error.hpp"

#include <doctest/doctest.h>

#include <ostream>
#include <string>

namespace diorama::testing {

/// The message of the Error that `work` throws, for comparing with `doctest::Contains`; "no error" if it throws none.
template <class Work>
doctest::String error_of(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace diorama::testing
