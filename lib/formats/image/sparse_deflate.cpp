// RFC 1950 and RFC 1951. There is one block, with Huffman codes that are the same for every image, and the only
// matches are runs of zeros.
#include "formats/image/sparse_deflate.hpp"

#include "formats/image/bit_writer.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <span>

namespace diorama {
namespace {

struct Code {
    std::uint32_t bits = 0; ///< The first in the lowest place.
    std::uint32_t length = 0;
};

constexpr std::size_t end_of_block = 256;
constexpr std::size_t symbol_count = 286;
constexpr std::size_t shortest_run = 3;
constexpr std::size_t longest_run = 258;

constexpr std::uint32_t reversed(std::uint32_t bits, std::uint32_t length) {
    std::uint32_t result = 0;
    for (std::uint32_t bit = 0; bit < length; ++bit) result |= (bits >> bit & 1) << (length - 1 - bit);
    return result;
}

/// Short for a zero and for the longest run. The lengths fill the code space exactly, as decoders demand.
constexpr auto symbol_codes = [] {
    std::array<Code, symbol_count> codes{};
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol)
        codes[symbol].length = symbol <= end_of_block ? 9 : symbol <= end_of_block + 8 ? 8 : 7;
    codes.front().length = 2;
    codes.back().length = 4;
    for (std::uint32_t length = 1, next = 0; length <= 9; ++length, next *= 2)
        for (Code& code : codes)
            if (code.length == length) code.bits = reversed(next++, length);
    return codes;
}();

/// By length: its symbol, its extra bits, and one bit for a distance of 1.
constexpr auto run_codes = [] {
    std::array<Code, longest_run + 1> codes{};
    for (std::uint32_t length = shortest_run; length < longest_run; ++length) {
        const std::uint32_t above = length - shortest_run;
        const std::uint32_t extra = above < 8 ? 0 : static_cast<std::uint32_t>(std::bit_width(above)) - 3;
        const Code symbol = symbol_codes[end_of_block + 1 + 4 * extra + (above >> extra)];
        codes[length] = {symbol.bits | (above & ((1U << extra) - 1)) << symbol.length, symbol.length + extra + 1};
    }
    codes.back() = {symbol_codes.back().bits, symbol_codes.back().length + 1};
    return codes;
}();

class Encoder {
public:
    explicit Encoder(char* out) : out_(out) {
        put({0x0178, 16});                          // zlib's header: deflate with a 32 KiB window
        put({1 | 2 << 1, 3});                       // the last block, with codes of its own:
        put({(symbol_count - 257) | 15 << 10, 14}); // all the symbols, one distance, and 19 lengths for their lengths
        for (int place = 0; place < 19; ++place) put({place < 3 ? 0U : 4U, 3});
        for (const Code& code : symbol_codes) put({reversed(code.length, 4), 4});
        put({reversed(1, 4), 4});
    }

    void add_row(std::span<const std::uint8_t> row) {
        constexpr std::size_t word_size = sizeof(std::uint64_t);
        const auto word_at = [&](std::size_t at) {
            std::uint64_t word = 0;
            std::memcpy(&word, &row[at], word_size);
            return word;
        };
        ++zeros_;
        std::size_t at = 0;
        while (at + word_size <= row.size()) {
            const std::size_t start = at;
            while (at + 32 <= row.size() && (word_at(at) | word_at(at + 8) | word_at(at + 16) | word_at(at + 24)) == 0)
                at += 32;
            while (at + word_size <= row.size() && word_at(at) == 0) at += word_size;
            if (at + word_size <= row.size()) at += static_cast<std::size_t>(std::countr_zero(word_at(at))) / 8;
            zeros_ += at - start;
            if (at + word_size > row.size()) break;
            end_run();
            do {
                add_four(&row[at]);
                at += 4;
            } while (at + word_size <= row.size() && word_at(at) << 16 != 0);
        }
        for (const std::uint8_t byte : row.subspan(at)) add_one(byte);
        sum_ %= modulus;
        sum_of_sums_ %= modulus;
    }

    /// Returns the end of the stream.
    char* finish() {
        end_run();
        put(symbol_codes[end_of_block]);
        out_.end();
        const std::uint64_t checksum = sum_of_sums_ % modulus << 16 | sum_ % modulus;
        for (const int shift : {24, 16, 8, 0}) put({static_cast<std::uint32_t>(checksum >> shift & 255), 8});
        return out_.end();
    }

private:
    static constexpr std::uint64_t modulus = 65521; ///< Of Adler's checksum.

    void add(Code code) { out_.add(code.bits, code.length); }
    void put(Code code) { out_.put(code.bits, code.length); }

    void add_four(const std::uint8_t* bytes) {
        std::array<std::uint8_t, 4> four{};
        std::memcpy(four.data(), bytes, four.size());
        for (const std::uint8_t byte : four) {
            add(symbol_codes[byte]);
            sum_of_sums_ += sum_ += byte;
        }
        out_.flush();
    }

    void add_one(std::uint8_t byte) {
        if (byte == 0) return void(++zeros_);
        end_run();
        put(symbol_codes[byte]);
        sum_of_sums_ += sum_ += byte;
    }

    /// A run repeats the byte before it, so it begins with a plain zero.
    void end_run() {
        if (zeros_ == 0) return;
        sum_of_sums_ += sum_ * zeros_;
        add(symbol_codes[0]);
        for (--zeros_; zeros_ > longest_run; zeros_ -= longest_run) put(run_codes.back());
        put(zeros_ >= shortest_run ? run_codes[zeros_]
                                   : Code{symbol_codes[0].bits, static_cast<std::uint32_t>(2 * zeros_)});
        zeros_ = 0;
    }

    BitWriter out_;
    std::size_t zeros_ = 0; ///< Read, and not yet written.
    std::uint64_t sum_ = 1;
    std::uint64_t sum_of_sums_ = 0;
};

static_assert(symbol_codes[0].bits == 0, "two zeros in a row are written as one longer code");

} // namespace

[[gnu::flatten]] std::string deflate_sparse_rows(const Image& image) {
    // Pages that are never written cost nothing.
    constexpr std::size_t head_bytes = 200;
    const auto buffer = std::make_unique_for_overwrite<char[]>(
        (image.bytes.size() + static_cast<std::size_t>(image.height)) * 9 / 8 + head_bytes);
    Encoder encoder(buffer.get());
    for (int y = 0; y < image.height; ++y) encoder.add_row({image.row(y), image.row_bytes()});
    return {buffer.get(), encoder.finish()};
}

} // namespace diorama
