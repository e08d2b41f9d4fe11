#include "draw/font.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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

/// From U+00C0 to U+017F, two characters each: a letter, and then the sign of its accent, a second letter, or a blank.
constexpr std::string_view latin_letters =
    R"(A`A'A^A~A:AoAEC,E`E'E^E:I`I'I^I:D/N~O`O'O^O~O:x O/U`U'U^U:Y'P B a`a'a^a~a:aoaec,e`e'e^e:i`i'i^i:)"
    R"(d/n~o`o'o^o~o:-:o/u`u'u^u:y'p y:A-a-AuauA,a,C'c'C^c^C.c.CvcvDvdvD/d/E-e-EueuE.e.E,e,EvevG^g^Gugu)"
    R"(G.g.G,g,H^h^H/h/I~i~I-i-IuiuI,i,I.i J j J^j^K,k,k L'l'L,l,LvlvL l L/l/N'n'N,n,Nvnvn N,n,O-o-Ouou)"
    R"(O"o"OEoeR'r'R,r,RvrvS's'S^s^S,s,SvsvT,t,TvtvT/t/U~u~U-u-UuuuUouoU"u"U,u,W^w^Y^y^Y:Z'z'Z.z.Zvzvs )";
// clang-format on

struct Accent {
    char sign;
    char32_t combining_mark;
    std::string_view strokes; ///< As over a small letter.
};

constexpr auto accents = std::to_array<Accent>({{'`', 0x300, "1937"},
                                                {'\'', 0x301, "1739"},
                                                {'^', 0x302, "072947"},
                                                {'~', 0x303, "07183748"},
                                                {'-', 0x304, "0848"},
                                                {'u', 0x306, "09183849"},
                                                {'.', 0x307, "28"},
                                                {':', 0x308, "18 38"},
                                                {'o', 0x30A, "2718293827"},
                                                {'"', 0x30B, "1729 3749"},
                                                {'v', 0x30C, "092749"},
                                                {',', 0x327, "223110"},
                                                {'/', 0x338, "0347"}});

/// Signs that are drawn as one of ASCII.
constexpr std::u32string_view signs = U"\u00A0\u00B5\u2010\u2013\u2014\u2212\u2018\u2019\u201C\u201D\u3000";
constexpr std::string_view plain_signs = " u----''\"\" ";

/// Takes one character from the front of UTF-8 text.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const int marks = std::countl_one(lead);
    const std::string_view bytes = text.substr(0, static_cast<std::size_t>(std::max(marks, 1)));
    text.remove_prefix(bytes.size());
    char32_t code = lead & 0x7FU >> marks;
    for (const char byte : bytes.substr(1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
    return code;
}

/// In font sizes. Japanese, Chinese and Korean characters are square.
double width_of(char32_t code) {
    const bool is_combining = (code >= 0x300 && code <= 0x36F) || code == 0x3099 || code == 0x309A;
    const bool is_wide = (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xF900 && code <= 0xFF60) || code >= 0x1F300;
    return is_combining ? 0 : is_wide ? 1 : advance;
}

class Writer {
public:
    Writer(Vec2 start, double size) : pen_(start), size_(size) {}

    void write(char32_t code) {
        constexpr char32_t first_latin = 0xC0;
        constexpr char32_t full_width_offset = 0xFEE0;
        const double width = width_of(code);
        if (width > 0) letter_start_ = std::exchange(pen_, pen_ + Vec2(width * size_, 0));
        if (code >= '!' + full_width_offset && code <= '~' + full_width_offset) code -= full_width_offset;
        if (const std::size_t sign = signs.find(code); sign != std::u32string_view::npos)
            code = static_cast<char32_t>(plain_signs[sign]);
        if (width == 0)
            add_accent(std::ranges::find(accents, code, &Accent::combining_mark));
        else if (code == U'\u00B0')
            add("1728372617");
        else if (code >= first_latin && code - first_latin < latin_letters.size() / 2)
            add_latin(latin_letters[2 * (code - first_latin)], latin_letters[2 * (code - first_latin) + 1]);
        else
            add_letter(code, {width / advance, 1});
    }

    std::vector<std::vector<Vec2>> take() { return std::move(strokes_); }

private:
    void add(std::string_view glyph, Vec2 stretch = Vec2(1), Vec2 shift = Vec2(0)) {
        while (!glyph.empty()) {
            std::vector<Vec2>& stroke = strokes_.emplace_back();
            for (std::string_view digits = take_until(glyph, ' '); !digits.empty(); digits.remove_prefix(2))
                stroke.push_back(letter_start_ +
                                 ((Vec2{digits[0] - '0', digits[1] - '0'} - grid_origin) * stretch + shift) *
                                     grid_step * size_);
        }
    }

    void add_letter(char32_t code, Vec2 stretch = Vec2(1), Vec2 shift = Vec2(0)) {
        add(glyphs[std::min<std::size_t>(code - ' ', glyphs.size() - 1)], stretch, shift);
        letter_ = code;
    }

    void add_latin(char letter, char second) {
        const bool is_ligature = second == 'E' || second == 'e';
        add_letter(static_cast<char32_t>(letter), {is_ligature ? 0.55 : 1, 1});
        if (is_ligature) add_letter(static_cast<char32_t>(second), {0.55, 1}, {2.2, 0});
        add_accent(std::ranges::find(accents, second, &Accent::sign));
    }

    void add_accent(decltype(accents)::const_iterator accent) {
        if (accent == accents.end() || strokes_.empty()) return;
        const bool is_above = accent->sign != ',' && accent->sign != '/';
        if (is_above && (letter_ == 'i' || letter_ == 'j')) { // it takes the place of the dot
            strokes_.pop_back();
            letter_ = 'a';
        }
        const bool is_tall =
            letter_ < 'a' || std::u32string_view(U"bdfhklt").find(letter_) != std::u32string_view::npos;
        add(accent->strokes, Vec2(1), {0, is_above && is_tall ? 2 : 0});
    }

    Vec2 pen_;
    Vec2 letter_start_{pen_};
    double size_;
    char32_t letter_ = ' ';
    std::vector<std::vector<Vec2>> strokes_;
};

} // namespace

double label_width(std::string_view words, double size) {
    double width = 0;
    while (!words.empty()) width += width_of(take_character(words));
    return width * size;
}

std::vector<std::vector<Vec2>> label_strokes(std::string_view words, Vec2 start, double size) {
    Writer writer(start, size);
    while (!words.empty()) writer.write(take_character(words));
    return writer.take();
}

} // namespace diorama
