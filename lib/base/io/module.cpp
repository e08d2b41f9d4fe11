#include "base/io/module.hpp"

#include "base/error.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

namespace diorama {

void* Module::address_of(const char* symbol) const {
    // Found from the program's own place, so that an installation can be moved.
    std::error_code ignored;
    const auto prefix = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
    const auto path = prefix / DIORAMA_MODULE_FOLDER / fmt::format("{}.so", name);
    void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (void* const address = library != nullptr ? dlsym(library, symbol) : nullptr) return address;
    throw Error(fmt::format("{} needs a module that cannot be loaded ({})", purpose, dlerror()),
                std::filesystem::exists(path, ignored) ? fmt::format("install the package {}", package)
                                                       : "install the package diorama again");
}

} // namespace diorama
