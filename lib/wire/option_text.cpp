#include "wire/option_text.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

namespace diorama::wire {
namespace {

constexpr Limit page_side{"millimetres along a side of a page", 5'000};

template <class Number>
std::optional<std::pair<Number, Number>> parse_pair(std::string_view text, char separator) {
    const auto first = parse_number<Number>(trim(take_until(text, separator)));
    const auto second = parse_number<Number>(trim(text));
    return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

bool remove_suffix(std::string_view& text, std::string_view suffix) {
    const bool present = text.ends_with(suffix);
    if (present) text.remove_suffix(suffix.size());
    return present;
}

std::optional<Vec2> named_paper(std::string_view name) {
    if (name == "letter") return Vec2(215.9, 279.4);
    if (name.size() != 2 || name[0] != 'a' || name[1] < '0' || name[1] > '6') return std::nullopt;
    Vec2 size(841, 1189); // ISO 216: each size is half of the one before, rounded down
    for (char halved = '0'; halved < name[1]; ++halved) size = {std::floor(size.y / 2), size.x};
    return size;
}

} // namespace

FrameRange parse_frame_range(std::string_view text) {
    const auto range = parse_pair<std::size_t>(text, ':');
    if (!range || range->first >= range->second)
        throw Error(in_quotes(text) + " is not a range of frames", "0:30 means frames 0 to 29");
    return {range->first, range->second};
}

std::vector<Spin> parse_spins(std::string_view text) {
    constexpr double most_degrees = 1e6;
    std::vector<Spin> spins;
    for (std::string_view item : split(text, ',')) {
        const std::string axis = lower_case(trim(take_until(item, '=')));
        const std::optional<double> degrees = parse_number(trim(item));
        if ((axis != "x" && axis != "y" && axis != "z") || !degrees || std::abs(*degrees) > most_degrees)
            throw Error(in_quotes(text) + " is not a list of spins", "give axes and degrees a frame, as in y=6,x=1");
        spins.push_back({axis.front() - 'x', *degrees});
    }
    return spins;
}

Vec2 parse_page_size(std::string_view text) {
    const std::string lower = lower_case(text);
    std::string_view name = lower;
    const bool is_landscape = remove_suffix(name, "-landscape");
    if (const std::optional<Vec2> size = named_paper(name)) return is_landscape ? Vec2(size->y, size->x) : *size;
    const auto sides = !is_landscape && remove_suffix(name, "mm") ? parse_pair<double>(name, 'x') : std::nullopt;
    if (!sides || sides->first <= 0 || sides->second <= 0)
        throw Error(in_quotes(text) + " is not a page size", "give A0 to A6, letter, A4-landscape or 300x200mm");
    page_side.enforce(std::max(sides->first, sides->second));
    return {sides->first, sides->second};
}

} // namespace diorama::wire
