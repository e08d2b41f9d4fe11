#include "vision/thinning.hpp"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

using Word = Bitmap::Word;

/// The 64 pixels of one word, which are all judged at once.
struct Cell {
    int index = 0;
    int y = 0;
};

/// A word, and the same pixels' neighbours to the left and to the right.
struct Strip {
    Word left = 0;
    Word middle = 0;
    Word right = 0;
};

Strip strip_at(const Bitmap& bitmap, int index, int y) {
    if (y < 0 || y >= bitmap.height()) return {};
    constexpr int last_bit = Bitmap::word_bits - 1;
    const Word* const word = bitmap.row(y) + index;
    const Word before = index > 0 ? word[-1] : 0;
    const Word after = index + 1 < bitmap.row_words() ? word[1] : 0;
    return {*word << 1 | before >> last_bit, *word, *word >> 1 | after << last_bit};
}

Word two_or_more(Word a, Word b, Word c, Word d) {
    return (a & b) | (c & d) | ((a | b) & (c | d));
}

Word exactly_one(Word a, Word b, Word c, Word d) {
    return (a | b | c | d) & ~two_or_more(a, b, c, d);
}

/// Passes take turns at opposite sides, so that a line two pixels wide loses only one of them.
Word removable(const Bitmap& bitmap, Cell cell, bool odd_pass) {
    const auto [nw, n, ne] = strip_at(bitmap, cell.index, cell.y - 1);
    const auto [w, here, e] = strip_at(bitmap, cell.index, cell.y);
    const auto [sw, s, se] = strip_at(bitmap, cell.index, cell.y + 1);
    const Word joins_nothing = exactly_one(~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n));
    const Word no_tip = two_or_more(nw | n, ne | e, se | s, sw | w) & two_or_more(n | ne, e | se, s | sw, w | nw);
    const Word buried = (nw | n) & (ne | e) & (se | s) & (sw | w) & (n | ne) & (e | se) & (s | sw) & (w | nw);
    const Word sheltered = odd_pass ? (n | ne | ~se) & e : (s | sw | ~nw) & w;
    return here & joins_nothing & no_tip & ~buried & ~sheltered;
}

/// The cells still worth a look: those beside a change that one of the two kinds of pass has not seen yet.
class Agenda {
public:
    explicit Agenda(const Bitmap& bitmap)
        : bitmap_(bitmap), looks_left_(static_cast<std::size_t>(bitmap.row_words()) * bitmap.height()) {
        for (int y = 0; y < bitmap.height(); ++y)
            for (int index = 0; index < bitmap.row_words(); ++index) wake({index, y});
    }

    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

    void count_look() {
        std::erase_if(cells_, [&](Cell cell) { return --looks_left(cell) == 0; });
    }

    /// The cells to the left and right are touched only by a change in the first or the last pixel.
    void wake_around(Cell cell, Word changed) {
        const int first = std::max(cell.index - static_cast<int>(changed & 1), 0);
        const int last =
            std::min(cell.index + static_cast<int>(changed >> (Bitmap::word_bits - 1)), bitmap_.row_words() - 1);
        for (int y = std::max(cell.y - 1, 0); y <= std::min(cell.y + 1, bitmap_.height() - 1); ++y)
            for (int index = first; index <= last; ++index) wake({index, y});
    }

private:
    std::uint8_t& looks_left(Cell cell) {
        return looks_left_[static_cast<std::size_t>(cell.y) * bitmap_.row_words() + cell.index];
    }

    void wake(Cell cell) {
        if (bitmap_.row(cell.y)[cell.index] != 0 && std::exchange(looks_left(cell), 2) == 0) cells_.push_back(cell);
    }

    const Bitmap& bitmap_;
    std::vector<std::uint8_t> looks_left_;
    std::vector<Cell> cells_;
};

} // namespace

Bitmap thin(Bitmap bitmap) {
    Agenda agenda(bitmap);
    std::vector<std::pair<Cell, Word>> removals;
    for (bool odd_pass = false; !agenda.cells().empty(); odd_pass = !odd_pass) {
        removals.clear();
        for (const Cell cell : agenda.cells())
            if (const Word pixels = removable(bitmap, cell, odd_pass)) removals.emplace_back(cell, pixels);
        agenda.count_look();
        for (const auto& [cell, pixels] : removals) {
            bitmap.row(cell.y)[cell.index] &= ~pixels;
            agenda.wake_around(cell, pixels);
        }
    }
    return bitmap;
}

} // namespace diorama
