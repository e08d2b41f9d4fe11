// After the GIF89a specification (www.w3.org/Graphics/GIF/spec-gif89a.txt). The compression is ours because a drawing
// is mostly bare paper, which a library's encoder walks through a pixel at a time.
#include "formats/image/gif.hpp"

#include "formats/image/bit_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

namespace diorama {
namespace {

constexpr std::size_t palette_size = 256;

bool is_transparent(Color color) {
    return color.alpha < 128;
}

std::optional<std::uint8_t> transparent_index(const Image& image) {
    const auto found = std::ranges::find_if(image.palette, is_transparent);
    if (found == image.palette.end()) return std::nullopt;
    return static_cast<std::uint8_t>(found - image.palette.begin());
}

/// Two bytes, the lower first.
std::string word(long long value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8)};
}

/// How many of the pixels, from the first, are `value`. Counting may stop once there are `enough`.
std::size_t run_length(std::span<const std::uint8_t> pixels, std::uint8_t value, std::size_t enough) {
    std::size_t count = 0;
    for (std::uint64_t word = 0; count + sizeof word <= pixels.size(); count += sizeof word) {
        if (count >= enough) return count;
        std::memcpy(&word, &pixels[count], sizeof word);
        word ^= value * 0x0101010101010101U;
        if (word != 0) return count + static_cast<std::size_t>(std::countr_zero(word)) / 8;
    }
    while (count < pixels.size() && pixels[count] == value) ++count;
    return count;
}

/// Welch's compression, with codes of 9 to 12 bits. The codes for runs of the first pixel's colour are also kept by
/// their length, so such a run is matched in one step.
class Lzw {
public:
    explicit Lzw(std::span<const std::uint8_t> pixels) : pixels_(pixels), paper_(pixels.front()) {}

    /// Without `finds_patterns`, only those runs are matched: the shades of smooth lines seldom repeat.
    template <bool finds_patterns>
    [[gnu::flatten]] std::string encode() {
        // No code is for less than a pixel. Pages that are never written cost nothing.
        const auto buffer = std::make_unique_for_overwrite<char[]>(2 * pixels_.size() + 16);
        BitWriter out{buffer.get()};
        std::span<const std::uint8_t> left = pixels_;
        for (std::uint32_t width = 9; !left.empty();) {
            out.put(clear_code, width);
            width = 9;
            if (finds_patterns) table_.fill(UINT32_MAX);
            run_codes_.assign(1, paper_);
            for (std::uint32_t next_code = end_code + 1; next_code < last_code && !left.empty(); ++next_code) {
                out.put(take_match<finds_patterns>(left, next_code), width);
                if (next_code >= 1U << width) ++width;
            }
            if (left.empty()) out.put(end_code, width);
        }
        return {buffer.get(), out.end()};
    }

private:
    static constexpr std::uint32_t clear_code = 256;
    static constexpr std::uint32_t end_code = 257;
    static constexpr std::uint32_t last_code = 4095;
    static constexpr int table_bits = 13;

    /// Takes the longest known pattern from the front of `pixels`. With the pixel after it, that gets the next code.
    template <bool finds_patterns>
    std::uint32_t take_match(std::span<const std::uint8_t>& pixels, std::uint32_t next_code) {
        std::uint32_t code = pixels.front();
        std::size_t length = 1;
        if (code == paper_) {
            const std::size_t longest = run_codes_.size();
            const std::size_t run = run_length(pixels, paper_, longest + 1);
            length = std::min(run, longest);
            code = run_codes_[length - 1];
            if (run > longest) run_codes_.push_back(next_code);
        }
        for (; finds_patterns && length < pixels.size(); ++length) {
            const std::uint32_t key = code << 8 | pixels[length];
            std::uint32_t& slot = table_[key * 0x9E3779B9U >> (32 - table_bits)];
            if (slot >> 12 != key) {
                slot = key << 12 | next_code; // an entry that is overwritten only costs a few bits
                break;
            }
            code = slot & last_code;
        }
        pixels = pixels.subspan(length);
        return code;
    }

    std::span<const std::uint8_t> pixels_;
    std::uint8_t paper_;
    std::vector<std::uint32_t> run_codes_;               ///< For a run of 1, of 2, and so on.
    std::array<std::uint32_t, 1 << table_bits> table_{}; ///< A code, a pixel, and the code for the two together.
};

/// GIF has one transparent index, which must stand for all the faint colours.
std::vector<std::uint8_t> with_one_transparent(const Image& image, std::uint8_t transparent) {
    std::array<std::uint8_t, palette_size> stored{};
    for (std::size_t index = 0; index < image.palette.size(); ++index)
        stored[index] = is_transparent(image.palette[index]) ? transparent : static_cast<std::uint8_t>(index);
    std::vector<std::uint8_t> pixels(image.bytes.size());
    std::ranges::transform(image.bytes, pixels.begin(), [&](std::uint8_t index) { return stored[index]; });
    return pixels;
}

} // namespace

std::string compress_gif_pixels(const Image& image, PixelContent content) {
    assert(image.layout == Layout::palette8);
    const std::optional<std::uint8_t> transparent = transparent_index(image);
    const std::vector<std::uint8_t> changed =
        transparent ? with_one_transparent(image, *transparent) : std::vector<std::uint8_t>();
    Lzw lzw(transparent ? changed : image.bytes);
    const std::string codes = content == PixelContent::lines ? lzw.encode<false>() : lzw.encode<true>();
    // The whole picture, in the file's palette, with indices of 8 bits.
    std::string bytes = "," + word(0) + word(0) + word(image.width) + word(image.height) + '\0' + '\x08';
    constexpr std::size_t block_size = 255;
    for (std::size_t at = 0; at < codes.size(); at += block_size)
        (bytes += static_cast<char>(std::min(block_size, codes.size() - at))).append(codes, at, block_size);
    return bytes += '\0';
}

GifWriter::GifWriter(Sink sink, const Image& like, std::size_t frame_count, double frames_per_second)
    : sink_(std::move(sink)), frame_count_(frame_count), frames_per_second_(frames_per_second),
      transparent_index_(transparent_index(like)) {
    constexpr char has_256_colors = '\xF7';
    std::string head = "GIF89a" + word(like.width) + word(like.height) + has_256_colors + word(0);
    for (const Color color : like.palette)
        for (const std::uint8_t level : {color.red, color.green, color.blue}) head += static_cast<char>(level);
    head.append(3 * (palette_size - like.palette.size()), '\0');
    sink_(head + "!\xFF\x0BNETSCAPE2.0\x03\x01" + word(0) + '\0'); // 0 repeats: for ever
}

void GifWriter::add(std::string_view compressed_pixels) {
    // Times are in hundredths of a second. Rounding each frame's start, not its length, keeps the rate true.
    const auto start_of = [&](std::size_t number) {
        return std::llround(100 * static_cast<double>(number) / frames_per_second_);
    };
    constexpr char stays = 1 << 2;
    constexpr char is_cleared_and_transparent = 2 << 2 | 1;
    std::string bytes = "!\xF9\x04";
    bytes += transparent_index_ ? is_cleared_and_transparent : stays;
    bytes += word(start_of(frames_written_ + 1) - start_of(frames_written_)) + word(transparent_index_.value_or(0));
    bytes += compressed_pixels;
    if (++frames_written_ == frame_count_) bytes += ';';
    sink_(bytes);
}

} // namespace diorama
