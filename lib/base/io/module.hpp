#pragma once

#include <string_view>

namespace diorama {

/// A shared library of ours that is loaded only by the jobs that need it, because the libraries behind it are slow to
/// load. `add_module` in lib/CMakeLists.txt builds one. Its functions are `extern "C"`, so that they have plain names.
struct Module {
    std::string_view name;    ///< As in `add_module`.
    std::string_view purpose; ///< For the message when it cannot be loaded: "reading SVG".
    std::string_view package; ///< The Debian package of the library behind it.

    /// The function called `symbol`. The module stays loaded. Throws Error if it, or a library behind it, is missing.
    template <class Function>
    [[nodiscard]] Function* function(const char* symbol) const {
        return reinterpret_cast<Function*>(address_of(symbol));
    }

    [[nodiscard]] void* address_of(const char* symbol) const;
};

} // namespace diorama
