#pragma once

#include "formats/json/json_reader.hpp"

namespace diorama::plant {

/// Throws Error for a key that is not `known`, and for a null: scripts write that for a number that went wrong, so it
/// must not pass for the default.
inline void check_keys(const JsonView& object, const std::vector<std::string_view>& known) {
    object.allow_keys(known);
    for (const JsonMember& member : object.members())
        if (member.value.is_null()) member.value.fail("null is no value", "give one, or leave the key out");
}

} // namespace diorama::plant
