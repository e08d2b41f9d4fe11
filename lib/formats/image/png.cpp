// Chunks after the PNG specification, third edition (www.w3.org/TR/png-3), round a deflate stream from ISA-L.
#include "formats/image/png.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "formats/image/after_isal.hpp"
#include "formats/image/sparse_deflate.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

namespace diorama {
namespace {

/// Rows are compressed in bands of about this size, which stay in a core's cache and need no other band.
constexpr std::size_t band_bytes = 1 << 18;

enum Filter : std::uint8_t { filter_none = 0, filter_up = 2 };
enum ColorType : char { type_grey = 0, type_rgb = 2, type_palette = 3, type_rgba = 6 };

/// The low `bytes` bytes of `value`, the highest first.
std::string big_endian(std::uint64_t value, int bytes = 4) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
    return text;
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(
        after_isal(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&file[start]), file.size() - start)));
}

void append_palette(std::string& file, const std::vector<Color>& palette) {
    std::string colors;
    std::string alphas;
    for (const Color color : palette) {
        for (const std::uint8_t channel : {color.red, color.green, color.blue}) colors += static_cast<char>(channel);
        alphas += static_cast<char>(color.alpha);
    }
    append_chunk(file, "PLTE", colors);
    alphas.erase(alphas.find_last_not_of('\xff') + 1); // entries left out are opaque
    if (!alphas.empty()) append_chunk(file, "tRNS", alphas);
}

ColorType color_type(Layout layout) {
    switch (layout) {
    case Layout::grey: return type_grey;
    case Layout::rgb: return type_rgb;
    case Layout::rgba: return type_rgba;
    default: return type_palette;
    }
}

/// All that precedes the pixels.
std::string file_head(const Image& image) {
    std::string header = big_endian(image.width) + big_endian(image.height);
    header += static_cast<char>(std::min(bits_per_pixel(image.layout), 8));
    header += static_cast<char>(color_type(image.layout));
    header.append(3, '\0'); // deflate, the usual filters, no interlacing
    std::string file = "\x89PNG\r\n\x1a\n";
    append_chunk(file, "IHDR", header);
    if (image.has_palette()) append_palette(file, image.palette);
    return file;
}

/// Writes a row behind its filter byte. Differences from the row above suit shades; among palette indices they only
/// add noise, unless the row is a repeat.
void filter_row(const Image& image, int y, std::uint8_t* out) {
    const std::size_t size = image.row_bytes();
    const std::uint8_t* const row = image.row(y);
    if (y > 0 && (!image.has_palette() || std::memcmp(row, row - size, size) == 0)) {
        *out = filter_up;
        std::transform(row, row + size, row - size, out + 1, std::minus<std::uint8_t>());
    } else {
        *out = filter_none;
        std::memcpy(out + 1, row, size);
    }
}

/// Deflate blocks that end on a whole byte, so that the next band's can follow.
std::string deflate(std::span<std::uint8_t> bytes, bool is_last) {
    thread_local std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
    thread_local std::vector<std::uint8_t> packed;
    packed.resize(std::max(packed.size(), bytes.size() + bytes.size() / 8 + std::size_t{2} * ISAL_DEF_MAX_HDR_SIZE));
    isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = workspace.data();
    stream.level_buf_size = static_cast<std::uint32_t>(workspace.size());
    stream.next_in = bytes.data();
    stream.next_out = packed.data();
    stream.avail_out = static_cast<std::uint32_t>(packed.size());
    const auto feed = [&](std::size_t count, bool ends_stream) {
        stream.avail_in = static_cast<std::uint32_t>(count);
        stream.flush = SYNC_FLUSH;
        stream.end_of_stream = ends_stream ? 1 : 0;
        if (after_isal(isal_deflate(&stream)) != COMP_OK || stream.avail_out == 0)
            throw Error("cannot compress the picture");
    };
    // When ISA-L 2.30's main loop meets the very first byte, it hashes the address of `stream` by mistake, and the
    // output then varies from run to run. These few bytes are too short for that loop, and enough to count as history.
    const std::size_t lead = std::min<std::size_t>(bytes.size(), 4);
    feed(lead, false);
    feed(bytes.size() - lead, is_last);
    return {reinterpret_cast<const char*>(packed.data()), stream.total_out};
}

/// zlib's checksum (RFC 1950) of a run of bytes.
struct Adler32 {
    std::uint32_t value = 1;
    std::size_t length = 0;

    /// The checksum of this run followed by `next`.
    Adler32 operator+(const Adler32& next) const {
        constexpr std::uint64_t modulus = 65521;
        const std::uint64_t bytes_sum = (value & 0xffff) + modulus - 1;
        const std::uint64_t low = (bytes_sum + (next.value & 0xffff)) % modulus;
        const std::uint64_t high = ((value >> 16) + (next.value >> 16) + next.length * bytes_sum) % modulus;
        return {static_cast<std::uint32_t>(high << 16 | low), length + next.length};
    }
};

/// A frame's time as the fraction of two 16-bit numbers: exact for whole and hundredth rates.
std::string frame_delay(double frames_per_second) {
    constexpr double largest = 65535;
    const double scale = frames_per_second * 100 <= largest ? 100 : 1;
    const double rate = std::clamp(std::round(frames_per_second * scale), 1.0, largest);
    return big_endian(static_cast<std::uint64_t>(scale), 2) + big_endian(static_cast<std::uint64_t>(rate), 2);
}

} // namespace

std::string compress_png_pixels(const Image& image, PixelContent content) {
    if (content == PixelContent::lines) return deflate_sparse_rows(image);
    const std::size_t stride = image.row_bytes() + 1;
    const auto height = static_cast<std::size_t>(image.height);
    const std::size_t band_rows = std::max<std::size_t>(band_bytes / stride, 1);
    std::vector<std::string> pieces((height + band_rows - 1) / band_rows);
    std::vector<Adler32> checksums(pieces.size());
    parallel_for(height, band_rows, [&](std::size_t top, std::size_t end) {
        thread_local std::vector<std::uint8_t> buffer;
        buffer.resize(std::max(buffer.size(), (end - top) * stride));
        const std::span rows(buffer.data(), (end - top) * stride);
        for (std::size_t y = top; y < end; ++y) filter_row(image, static_cast<int>(y), &rows[(y - top) * stride]);
        checksums[top / band_rows] = {after_isal(isal_adler32(1, rows.data(), rows.size())), rows.size()};
        pieces[top / band_rows] = deflate(rows, end == height);
    });
    std::string stream = "\x78\x01"; // zlib's header: deflate with a 32 KiB window
    for (const std::string& piece : pieces) stream += piece;
    stream += big_endian(std::accumulate(checksums.begin(), checksums.end(), Adler32{}).value);
    return stream;
}

std::string encode_png(const Image& image, PixelContent content) {
    std::string file = file_head(image);
    append_chunk(file, "IDAT", compress_png_pixels(image, content));
    append_chunk(file, "IEND", {});
    return file;
}

ApngWriter::ApngWriter(Sink sink, const Image& like, std::size_t frame_count, double frames_per_second)
    : sink_(std::move(sink)), frames_left_(frame_count) {
    frame_control_ = big_endian(like.width) + big_endian(like.height) + big_endian(0) + big_endian(0);
    frame_control_ += frame_delay(frames_per_second);
    frame_control_.append(2, '\0'); // nothing is disposed of, since the next frame replaces every pixel
    std::string head = file_head(like);
    append_chunk(head, "acTL", big_endian(frame_count) + big_endian(0)); // 0 plays: for ever
    sink_(head);
}

void ApngWriter::add(std::string_view compressed_pixels) {
    const bool is_first = sequence_ == 0;
    std::string chunks;
    append_chunk(chunks, "fcTL", big_endian(sequence_++) + frame_control_);
    if (is_first)
        append_chunk(chunks, "IDAT", compressed_pixels);
    else
        append_chunk(chunks, "fdAT", big_endian(sequence_++).append(compressed_pixels));
    if (--frames_left_ == 0) append_chunk(chunks, "IEND", {});
    sink_(chunks);
}

} // namespace diorama
