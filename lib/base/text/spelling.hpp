#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace diorama {

/// The known word that `word` is a slip of the fingers away from, letter case aside.
[[nodiscard]] std::optional<std::string_view> likely_meant(std::string_view word,
                                                           std::span<const std::string_view> known);

/// The remedy for an unknown word: "did you mean 'x'?", or else "use a, b or c".
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> known);

} // namespace diorama
