#include "base/limits.hpp"

#include "base/error.hpp"

#include <fmt/format.h>

namespace diorama {

void Limit::refuse(double count, std::string_view remedy) const {
    throw Error(fmt::format("{:.15g} {}, over the limit of {}", count, what, most), std::string(remedy));
}

} // namespace diorama
