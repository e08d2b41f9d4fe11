#pragma once

#include "base/error.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "formats/model/read/mesh_building.hpp"

/// What the readers of OBJ, STL and PLY share: words and numbers, and the treatment of vertices that have no position.
namespace diorama {

/// Text is parsed on all cores in blocks of about this size.
inline constexpr std::size_t model_block_bytes = 1 << 18;

/// Walks over the words of decoded text, and knows its line.
class Words {
public:
    Words(std::string_view text, std::size_t first_line) : rest_(text), line_(first_line) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] std::size_t line() const { return line_; }

    /// Moves to the next word of this line, which a backslash may continue. False at its end or at a `#` comment.
    bool more() {
        while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
        if (rest_.starts_with('\\')) [[unlikely]]
            skip_continuations();
        return !rest_.empty() && rest_.front() != '\n' && rest_.front() != '#';
    }

    void next_line() {
        if (rest_.starts_with('\n'))
            rest_.remove_prefix(1);
        else
            take_until(rest_, '\n');
        ++line_;
    }

    /// Takes the next word of the line; empty if there is none.
    std::string_view word() { return more() ? rest_of_word() : std::string_view{}; }

    /// Takes the next word if it is a finite number. A decimal comma, as some exporters write, is read too.
    std::optional<double> number() {
        if (!more()) return std::nullopt;
        for (const char decimal_mark : {'.', ','}) {
            std::string_view after = rest_;
            const std::optional<double> value = take_number(after, decimal_mark);
            if (!value || !ends_word(after)) continue;
            rest_ = after;
            return value;
        }
        return std::nullopt;
    }

    /// Takes the next word if it is a whole number, alone or before a slash: `7`, `7/2/3`, `-1//4`.
    /// `after_index` is set to the rest of the word.
    std::optional<std::int64_t> index(std::string_view& after_index) {
        if (!more()) return std::nullopt;
        std::string_view after = rest_;
        const auto value = take_number<std::int64_t>(after);
        if (!value || !(ends_word(after) || after.front() == '/')) return std::nullopt;
        rest_ = after;
        after_index = rest_of_word();
        return value;
    }

    /// Takes three numbers that are usable as a position; else stops at the word that is none.
    std::optional<Vec3> position() {
        Vec3 position;
        for (int axis = 0; axis < 3; ++axis) {
            const Words before = *this;
            const std::optional<double> value = number();
            if (!value || !is_usable(Vec3(*value))) {
                *this = before;
                return std::nullopt;
            }
            position[axis] = *value;
        }
        return position;
    }

    /// Takes all that is left of the line, as a name that may hold spaces, and `#` within a word.
    std::string_view rest_of_line() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(line.size());
        return trim(line.substr(0, line.find(" # ")));
    }

    /// Says that the next word is not `wanted`, such as "a coordinate".
    [[nodiscard]] std::string complaint(std::string_view wanted) const;

private:
    static bool ends_word(std::string_view text) {
        return text.empty() || static_cast<unsigned char>(text.front()) <= ' ' || text.front() == '#' ||
               text.front() == '\\';
    }
    std::string_view rest_of_word() {
        const char* const start = rest_.data();
        while (!ends_word(rest_)) rest_.remove_prefix(1);
        return {start, rest_.data()};
    }
    void skip_continuations();

    std::string_view rest_;
    std::size_t line_;
};

/// Whether `word` is `keyword`, which is in lower case, in any case of letters.
[[nodiscard]] inline bool is_keyword(std::string_view word, std::string_view keyword) {
    return word.size() == keyword.size() && (word == keyword || lower_case(word) == keyword);
}

/// A vertex with `no_position`. Scanners write such vertices for what they missed, so only their use is a fault.
struct BadVertex {
    std::size_t index = 0;
    std::size_t line = 0; ///< 0 in a binary file.
    std::string problem;
};

/// Throws Error for a bad vertex that an element uses, and warns of the others. `bad` is in the order of the file.
void settle_bad_vertices(const Mesh& mesh, std::span<const BadVertex> bad, const std::string& file,
                         std::vector<std::string>& warnings);

/// For a last line that has no line end, in a file that shows other signs of a cut.
[[nodiscard]] std::string unended_line_warning(const Place& place);

} // namespace diorama
