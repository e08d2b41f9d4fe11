#include "draw/font.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr double advance = 0.6;
constexpr Vec2 grid_step{0.1, -0.7 / 6};
constexpr Vec2 grid_origin{-1, 2};

// A glyph is strokes between spaces, and a stroke is points of two digits: x from 0 to 4, then y, on which descenders
// reach 0, the baseline is 2, small letters reach 6 and capitals 8. In the order of ASCII, from the space.
// clang-format off
constexpr std::array<std::string_view, 96> glyphs{
    "", "2824 22", "1817 3837", "1812 3832 0646 0444", "473818071635443313 2921", "0248 08181707 08 43423233 43",
    "4216172837360403122244", "2827", "38262432", "18262412", "2723 0644 0446", "2723 0545", "2322 2211", "0545", "22", "0248",
    "120307183847433212 1436", "172822 1232", "07183847460242", "07183847463525 354443321203", "32380444", "480805354443321203",
    "38180703123243443505", "084812", "15060718384746351504031232434435", "12324347381807061545", "26 23", "26 232211", "470543",
    "0646 0444", "074503", "07183847462524 22", "32120307183847443424253634",
    "022842 1434", "02083847463505 3544433202", "4738180703123243", "02083847433202", "48080242 0535", "480802 0535",
    "47381807031232434525", "0208 4248 0545", "1838 2822 1232", "4843321203", "0208 4804 1542", "080242", "0208244842",
    "02084248", "120307183847433212", "02083847463505", "120307183847433212 2341", "02083847463505 2542",
    "473818070615354443321203", "0848 2822", "080312324348", "082248", "0812253248", "0842 0248", "082548 2522", "08480242",
    "38181232", "0842", "18383212", "162836", "0141", "1827",
    "16364542 441403123243", "0802 0516364543321203", "4536160503123243", "4842 4536160503123243", "04444536160503123243",
    "48382722 1646", "4641301001 4536160503123243", "0802 0516364542", "2622 28", "36312010 38", "0802 3603 1442", "282332",
    "0602 05162522 25364542", "0602 0516364542", "120305163645433212", "0600 0516364543321203", "4640 4536160503123243",
    "1612 15263646", "45361605143443321203", "28233242 1646", "0603123243 4642", "062246", "0612253246", "0642 0246",
    "0622 462210 1000", "06460242", "38272615242332", "2921", "18272635242312", "05163445",
    "0208484202",
};
// clang-format on

bool starts_letter(char byte) {
    return (byte & 0xC0) != 0x80;
}

std::string_view glyph_of(char byte) {
    return glyphs[std::min(static_cast<std::size_t>(static_cast<unsigned char>(byte) - ' '), glyphs.size() - 1)];
}

} // namespace

double label_width(std::string_view words, double size) {
    return advance * size * static_cast<double>(std::ranges::count_if(words, starts_letter));
}

std::vector<std::vector<Vec2>> label_strokes(std::string_view words, Vec2 start, double size) {
    std::vector<std::vector<Vec2>> strokes;
    for (const char byte : words) {
        if (!starts_letter(byte)) continue;
        for (std::string_view rest = glyph_of(byte); !rest.empty();) {
            std::vector<Vec2>& stroke = strokes.emplace_back();
            for (std::string_view digits = take_until(rest, ' '); !digits.empty(); digits.remove_prefix(2))
                stroke.push_back(start + (Vec2{digits[0] - '0', digits[1] - '0'} - grid_origin) * grid_step * size);
        }
        start.x += advance * size;
    }
    return strokes;
}

} // namespace diorama
