#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// A file name with a place for a number, such as `out/%04d.png`.
class NumberedName {
public:
    /// Nothing if `pattern` has no `%d` or `%0Nd`. Beside one, `%%` is a percent sign. Throws Error if it has two.
    [[nodiscard]] static std::optional<NumberedName> parse(std::string_view pattern);

    [[nodiscard]] std::string with(std::size_t number) const;

    /// The numbers of the files of this pattern that exist now, in rising order.
    [[nodiscard]] std::vector<std::size_t> numbers_on_disk() const;

private:
    std::string before_;
    std::string after_;
    std::size_t digits_ = 0;
};

} // namespace diorama
