#include "base/text/text.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>

namespace diorama {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces(static_cast<std::size_t>(std::ranges::count(text, separator)) + 1);
    for (std::string_view& piece : pieces) piece = take_until(text, separator);
    return pieces;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) text.append(&word == words.data() ? "" : separator).append(word);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
}

std::size_t count_line_ends(std::string_view text) {
    // A byte-wide count over short runs lets the compiler compare 16 bytes at a time.
    constexpr std::size_t run = 240;
    std::size_t total = 0;
    for (std::size_t start = 0; start < text.size(); start += run) {
        unsigned char count = 0;
        for (const char letter : text.substr(start, run)) count += letter == '\n' ? 1 : 0;
        total += count;
    }
    return total;
}

std::string printable(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        std::string_view letter = text.substr(0, static_cast<std::size_t>(std::max(1, std::countl_one(lead))));
        const bool not_in_xml = letter == "\uFFFE" || letter == "\uFFFF";
        if (lead >= 0x80 && (not_in_xml || !simdjson::validate_utf8(letter))) {
            letter = letter.substr(0, 1);
            clean += "\uFFFD";
        } else {
            clean += lead < ' ' || lead == 0x7F ? " " : letter;
        }
        text.remove_prefix(letter.size());
    }
    return clean;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '\'' + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

} // namespace diorama
