#pragma once

#include "formats/model/read/model_text.hpp"
#include "formats/model/read/ply/ply_header.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

/// The numbers below the header of a PLY file, one after another. Both classes throw Error where the file ends early.
namespace diorama::ply {

using Type = PlyHeader::Type;

[[noreturn]] inline void refuse_short_file() {
    throw Error("the file ends before all that its header lists", "it may have been cut short");
}

/// The values of a text file: one element a line.
class TextValues {
public:
    TextValues(std::string_view data, std::size_t first_line) : words_(data, first_line) {}

    void begin_element() {
        while (!words_.more() && !words_.at_end()) words_.next_line();
        if (words_.at_end()) refuse_short_file();
    }
    void end_element() {
        stops_at_a_value_ = words_.at_end();
        words_.next_line();
    }
    /// Whether the file's last byte belongs to the value that was read last, which may then have been longer.
    [[nodiscard]] bool stops_at_a_value() const { return stops_at_a_value_; }
    [[nodiscard]] std::size_t line() const { return words_.line(); }

    /// NaN for a word that is no finite number.
    double take(Type type) {
        if (std::string_view after; type < Type::float32)
            if (const auto whole = words_.index(after)) return static_cast<double>(*whole);
        if (const auto value = words_.number()) return *value;
        if (words_.word().empty()) throw Error(words_.complaint("a number"));
        return std::numeric_limits<double>::quiet_NaN();
    }

    /// Properties after the last that is wanted go unread, since files often lack them.
    static constexpr bool can_skip_to_next_element = true;

private:
    Words words_;
    bool stops_at_a_value_ = false;
};

class BinaryValues {
public:
    BinaryValues(std::string_view data, bool big_endian) : rest_(data), big_endian_(big_endian) {}

    static void begin_element() {}
    static void end_element() {}
    [[nodiscard]] static bool stops_at_a_value() { return false; }
    [[nodiscard]] static std::size_t line() { return 0; }

    double take(Type type) {
        switch (type) {
        case Type::int8: return take<std::int8_t>();
        case Type::uint8: return take<std::uint8_t>();
        case Type::int16: return take<std::int16_t>();
        case Type::uint16: return take<std::uint16_t>();
        case Type::int32: return take<std::int32_t>();
        case Type::uint32: return take<std::uint32_t>();
        case Type::int64: return take<std::int64_t>();
        case Type::uint64: return take<std::uint64_t>();
        case Type::float32: return take<float>();
        default: return take<double>();
        }
    }

    static constexpr bool can_skip_to_next_element = false;

private:
    template <class Number>
    double take() {
        std::array<char, sizeof(Number)> bytes{};
        if (rest_.size() < bytes.size()) refuse_short_file();
        std::memcpy(bytes.data(), rest_.data(), bytes.size());
        rest_.remove_prefix(bytes.size());
        if (big_endian_) std::ranges::reverse(bytes);
        return static_cast<double>(std::bit_cast<Number>(bytes));
    }

    std::string_view rest_;
    bool big_endian_;
};

} // namespace diorama::ply
