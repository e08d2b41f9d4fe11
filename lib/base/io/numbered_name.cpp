#include "base/io/numbered_name.hpp"

#include "base/error.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace diorama {
namespace {

/// If `text` starts with what follows the `%` of a number's place, removes that and returns the least digits.
std::optional<std::size_t> take_number_place(std::string_view& text) {
    std::string_view rest = text;
    const std::size_t digits = take_number<std::uint8_t>(rest).value_or(0);
    if (!rest.starts_with('d')) return std::nullopt;
    text = rest.substr(1);
    return digits;
}

} // namespace

std::optional<NumberedName> NumberedName::parse(std::string_view pattern) {
    NumberedName name;
    bool numbered = false;
    for (std::string_view rest = pattern; !rest.empty();) {
        const char letter = rest.front();
        rest.remove_prefix(1);
        if (const auto digits = letter == '%' ? take_number_place(rest) : std::nullopt) {
            if (numbered) throw Error(in_quotes(pattern) + " has two places for a number", "keep one, such as %04d");
            numbered = true;
            name.digits_ = *digits;
            continue;
        }
        if (letter == '%' && rest.starts_with('%')) rest.remove_prefix(1);
        (numbered ? name.after_ : name.before_) += letter;
    }
    return numbered ? std::optional(name) : std::nullopt;
}

std::string NumberedName::with(std::size_t number) const {
    return fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::vector<std::size_t> NumberedName::numbers_on_disk() const {
    namespace fs = std::filesystem;
    const fs::path folder = fs::path(before_).parent_path();
    const std::string stem = fs::path(before_).filename();
    std::vector<std::size_t> numbers;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(stem)) continue;
        std::string_view rest = std::string_view(name).substr(stem.size());
        const auto number = take_number<std::size_t>(rest);
        if (number && fs::exists(with(*number), unreadable)) numbers.push_back(*number);
    }
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

} // namespace diorama
