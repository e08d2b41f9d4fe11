#pragma once

#include "base/text/spelling.hpp"
#include "base/text/text.hpp"
#include "formats/json/json_reader.hpp"

#include <algorithm>

namespace diorama::plant {

/// Throws Error for a key that is not `known`, and for a null: scripts write that for a number that went wrong, so it
/// must not pass for the default.
inline void check_keys(const JsonView& object, const std::vector<std::string_view>& known) {
    object.allow_keys(known);
    for (const JsonMember& member : object.members())
        if (member.value.is_null()) member.value.fail("null is no value", "give one, or leave the key out");
}

/// The value of an enumeration whose `names` are in its order. Throws Error for any other word.
template <class Choice>
[[nodiscard]] Choice read_choice(const JsonView& json, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower_case(json.text()));
    if (found == names.end()) json.fail("unknown word " + in_quotes(json.text()), suggest(json.text(), names));
    return static_cast<Choice>(found - names.begin());
}

} // namespace diorama::plant
