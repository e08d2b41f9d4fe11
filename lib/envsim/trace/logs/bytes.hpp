#pragma once

#include "base/error.hpp"

#include <cstdint>
#include <cstring>
#include <string_view>

namespace diorama::envsim {

/// The little-endian value at `offset`, which must lie within `bytes`.
template <class Value>
[[nodiscard]] Value value_at(std::string_view bytes, std::size_t offset) {
    Value value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

[[nodiscard]] inline std::uint8_t byte_at(std::string_view bytes, std::size_t offset) {
    return static_cast<std::uint8_t>(bytes[offset]);
}

/// Takes little-endian values from the front of a record. Throws Error when the record ends first.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view bytes(std::uint64_t count) {
        if (count > rest_.size()) [[unlikely]]
            throw Error("it is damaged: a record is shorter than its fields");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Value>
    Value take() {
        return value_at<Value>(bytes(sizeof(Value)), 0);
    }

    /// Bytes that follow their count.
    std::string_view counted() { return bytes(take<std::uint32_t>()); }

private:
    std::string_view rest_;
};

} // namespace diorama::envsim
