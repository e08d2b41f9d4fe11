#include "maze/input/text_rows.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace diorama::maze {
namespace {

using Rows = std::vector<std::string_view>;

/// The longest series of texts between `open` and `close` that have only commas and white space between them.
Rows longest_series(std::string_view text, char open, char close) {
    Rows longest;
    Rows series;
    for (std::size_t from = 0;;) {
        std::size_t begin = text.find(open, from);
        const std::size_t end = begin < text.size() ? text.find(close, begin + 1) : begin;
        if (end < text.size()) begin = text.rfind(open, end - 1);
        if (end >= text.size() || text.find_first_not_of(", \t\n", from) != begin) {
            if (series.size() > longest.size()) longest = series;
            series.clear();
        }
        if (end >= text.size()) return longest;
        series.push_back(text.substr(begin + 1, end - begin - 1));
        from = end + 1;
    }
}

/// Of the forms in which programs keep a grid, the one that holds most of the text, if any does.
Rows rows_of_array(std::string_view text) {
    const auto weight = [](std::string_view some) {
        return std::ranges::count_if(some, [](char letter) { return letter > ' ' || (letter & 0x80) != 0; });
    };
    for (const std::string_view marks : {"[]", "{}", "()", "\"\"", "''"}) {
        Rows rows = longest_series(text, marks[0], marks[1]);
        const bool are_cells = std::ranges::all_of(rows, [](std::string_view row) { return row.size() < 3; });
        if (rows.size() > 1 && !are_cells && 3 * weight({rows.front().begin(), rows.back().end()}) > weight(text))
            return rows;
    }
    return {};
}

/// Three different letters in a row are a word: a maze repeats its few.
bool has_word(std::string_view line) {
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    for (std::size_t at = 2; at < line.size(); ++at)
        if (is_lower(line[at]) && is_lower(line[at - 1]) && is_lower(static_cast<char>(line[at - 2] | ' ')) &&
            line[at] != line[at - 1] && line[at] != line[at - 2] && line[at - 1] != line[at - 2])
            return true;
    return false;
}

/// The first byte stands for a character, so all blocks and box-drawing characters count as one.
bool starts_character(char letter) {
    return !is_blank(letter) && (letter & 0xc0) != 0x80;
}

/// The characters that many lines have, and those that any maze may have.
std::bitset<256> alphabet_of(const Rows& lines) {
    constexpr std::size_t most_sampled = 60;
    std::array<int, 256> lines_with{};
    int sampled = 0;
    for (std::size_t index = 0; index < lines.size(); index += lines.size() / most_sampled | 1) {
        if (has_word(lines[index])) continue;
        ++sampled;
        std::array<bool, 256> has{};
        for (const char letter : lines[index]) has[static_cast<unsigned char>(letter)] = true;
        for (std::size_t letter = 0; letter < has.size(); ++letter) lines_with[letter] += has[letter] ? 1 : 0;
    }
    std::bitset<256> alphabet;
    for (std::size_t letter = 0; letter < lines_with.size(); ++letter)
        alphabet[letter] = 4 * lines_with[letter] > std::max(sampled, 4);
    for (const char letter : std::string_view("#.")) alphabet.set(static_cast<unsigned char>(letter));
    return alphabet;
}

} // namespace

std::vector<std::string_view> find_rows(std::string_view text) {
    if (Rows rows = rows_of_array(text); !rows.empty()) return rows;
    Rows lines;
    while (!text.empty())
        if (const std::string_view line = take_until(text, '\n'); line.find_first_not_of(" \t,;") < line.size())
            lines.push_back(line);

    const std::bitset<256> alphabet = alphabet_of(lines);
    const auto is_row = [&](std::string_view line) {
        const auto is_known = [&](char letter) {
            return starts_character(letter) && alphabet[static_cast<unsigned char>(letter)];
        };
        const bool is_short_and_plain = line.size() < 8 && line.find_first_not_of("#. SGsgo") > line.size();
        return (is_short_and_plain && trim(line).size() > 1) ||
               (!has_word(line) &&
                2 * std::ranges::count_if(line, is_known) >= std::ranges::count_if(line, starts_character));
    };
    lines.erase(lines.begin(), std::ranges::find_if(lines, is_row));
    while (!lines.empty() && !is_row(lines.back())) lines.pop_back();
    return lines;
}

} // namespace diorama::maze
