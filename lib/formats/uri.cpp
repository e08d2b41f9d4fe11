#include "formats/uri.hpp"

#include "base/error.hpp"
#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace diorama {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string from_base64(std::string_view text) {
    static constexpr auto values = [] {
        std::array<int, 256> table{};
        table.fill(-1);
        for (int value = 0; const char digit : base64_digits) table[static_cast<unsigned char>(digit)] = value++;
        return table;
    }();
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* cursor = bytes.data();
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char digit : text) {
        const int value = values[static_cast<unsigned char>(digit)];
        if (value < 0 && digit != '=' && digit != '\n' && digit != '\r') throw Error("the embedded data is not base64");
        if (value < 0) continue;
        bits = bits << 6 | static_cast<std::uint32_t>(value);
        bit_count += 6;
        if (bit_count >= 8) *cursor++ = static_cast<char>(bits >> (bit_count -= 8));
    }
    bytes.resize(static_cast<std::size_t>(cursor - bytes.data()));
    return bytes;
}

} // namespace

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned byte = 0;
        const char* const digits = uri.data() + at + 1;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += is_escape ? static_cast<char>(byte) : uri[at];
        at += is_escape ? 2 : 0;
    }
    return text;
}

std::optional<std::string> data_of_uri(std::string_view uri) {
    if (lower_case(uri.substr(0, 5)) != "data:") return std::nullopt;
    const bool is_base64 = take_until(uri, ',').ends_with(";base64");
    return is_base64 ? from_base64(uri) : percent_decoded(uri);
}

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < count ? static_cast<std::uint8_t>(bytes[start + i]) : 0);
        for (std::size_t i = 0; i <= count; ++i) text[start / 3 * 4 + i] = base64_digits[bits >> (18 - 6 * i) & 63];
    }
    return text;
}

} // namespace diorama
