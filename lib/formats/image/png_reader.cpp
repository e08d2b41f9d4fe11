// Decoding is most of the run time of the image tools, and ISA-L inflates much faster than libpng's zlib.
// The format: https://www.w3.org/TR/png-3/
#include "formats/image/png_reader.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "formats/image/after_isal.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

namespace diorama {
namespace {

using Byte = std::uint8_t;
using Bytes = std::vector<Byte>;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

[[noreturn]] void refuse(const std::string& cause) {
    throw Error("the PNG image is damaged: " + cause, "copy or export it again");
}

const Byte* bytes_of(std::string_view text) {
    return reinterpret_cast<const Byte*>(text.data());
}

std::uint32_t big_endian(std::string_view text) {
    std::uint32_t value = 0;
    for (const char letter : text) value = value << 8 | static_cast<Byte>(letter);
    return value;
}

struct Chunks {
    std::string_view header;
    std::string_view palette;
    std::string_view transparency;
    std::string_view exif;
    std::vector<std::string_view> data;
};

Chunks split_chunks(std::string_view rest) {
    constexpr std::size_t framing = 12; // length, type and checksum
    Chunks chunks;
    while (true) {
        const std::size_t length = big_endian(rest.substr(0, 4));
        if (rest.size() < length + framing) refuse("it is cut short");
        const std::string_view type = rest.substr(4, 4);
        const std::string_view body = rest.substr(8, length);
        const bool is_critical = type[0] < 'a';
        if (is_critical &&
            after_isal(crc32_gzip_refl(0, bytes_of(type), length + 4)) != big_endian(rest.substr(8 + length, 4)))
            refuse("a checksum is wrong");
        if (type == "IEND") return chunks;
        if (type == "IHDR") chunks.header = body;
        if (type == "PLTE") chunks.palette = body;
        if (type == "tRNS") chunks.transparency = body;
        if (type == "eXIf") chunks.exif = body;
        if (type == "IDAT") chunks.data.push_back(body);
        rest.remove_prefix(length + framing);
    }
}

struct Header {
    int width = 0;
    int height = 0;
    int depth = 0; ///< Bits a sample.
    bool indexed = false;
    bool colored = false;
    bool has_alpha = false;
    bool interlaced = false;

    [[nodiscard]] int color_channels() const { return colored && !indexed ? 3 : 1; }
    [[nodiscard]] int pixel_bits() const { return depth * (color_channels() + (has_alpha ? 1 : 0)); }
    [[nodiscard]] std::size_t row_bytes(int pixels) const {
        return (static_cast<std::size_t>(pixels) * static_cast<std::size_t>(pixel_bits()) + 7) / 8;
    }
};

Header parse_header(std::string_view body) {
    if (body.size() != 13) refuse("it has no header");
    const double width = big_endian(body.substr(0, 4));
    const double height = big_endian(body.substr(4, 4));
    if (width * height == 0) refuse("it has no pixels");
    limits::image_pixels.enforce(width * height, "scale the image down");
    const int depth = static_cast<Byte>(body[8]);
    const int type = static_cast<Byte>(body[9]);
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    const bool sound = type == 3 ? packed || depth == 8 : depth == 8 || depth == 16 || (packed && type == 0);
    if (!sound || (type != 3 && (type & ~6) != 0)) refuse("its kind of pixel is unknown");
    return {.width = static_cast<int>(width),
            .height = static_cast<int>(height),
            .depth = depth,
            .indexed = type == 3,
            .colored = (type & 2) != 0,
            .has_alpha = (type & 4) != 0,
            .interlaced = body[12] != 0};
}

/// The zlib stream that the data chunks hold between them.
class Inflater {
public:
    explicit Inflater(std::span<const std::string_view> chunks) : chunks_(chunks) {
        isal_inflate_init(state_.get());
        state_->crc_flag = ISAL_ZLIB_NO_HDR; // the chunks' checksums have vouched for the bytes
    }

    void read(Byte* out, std::size_t count) {
        state_->next_out = out;
        state_->avail_out = static_cast<std::uint32_t>(count);
        while (true) {
            if (after_isal(isal_inflate(state_.get())) < 0) refuse("its pixels cannot be unpacked");
            if (state_->avail_out == 0) return;
            if (chunks_.empty() || state_->avail_in > 0) refuse("it has too few pixels");
            feed();
        }
    }

private:
    void feed() {
        const std::size_t skipped = std::min(header_left_, chunks_.front().size());
        const std::string_view chunk = chunks_.front().substr(skipped);
        header_left_ -= skipped;
        chunks_ = chunks_.subspan(1);
        state_->next_in = const_cast<Byte*>(bytes_of(chunk));
        state_->avail_in = static_cast<std::uint32_t>(chunk.size());
    }

    std::span<const std::string_view> chunks_;
    std::size_t header_left_ = 2;
    std::unique_ptr<inflate_state> state_ = std::make_unique<inflate_state>();
};

int paeth(int left, int above, int corner) {
    const int to_left = std::abs(above - corner);
    const int to_above = std::abs(left - corner);
    const int to_corner = std::abs(left + above - 2 * corner);
    const int other = to_above <= to_corner ? above : corner;
    return to_left <= std::min(to_above, to_corner) ? left : other;
}

/// Adds `predict(left, above, corner)` to each byte. A fixed pixel size keeps the left neighbours in registers.
template <std::size_t PixelBytes, class Predict>
void add_prediction(const Byte* in, const Byte* above, Byte* out, std::size_t size, Predict predict) {
    std::array<Byte, PixelBytes> left{};
    std::array<Byte, PixelBytes> corner{};
    for (std::size_t at = 0; at < size; at += PixelBytes) {
        for (std::size_t part = 0; part < PixelBytes; ++part) {
            const Byte upper = above[at + part];
            left[part] = static_cast<Byte>(in[at + part] + predict(left[part], upper, corner[part]));
            out[at + part] = left[part];
            corner[part] = upper;
        }
    }
}

/// `line` is a filter's number and `size` filtered bytes.
template <std::size_t PixelBytes>
void unfilter(const Byte* line, const Byte* above, Byte* out, std::size_t size) {
    const Byte* const in = line + 1;
    const auto add = [&](auto predict) { add_prediction<PixelBytes>(in, above, out, size, predict); };
    switch (line[0]) {
    case 0: std::memcpy(out, in, size); break;
    case 1: add([](int left, int, int) { return left; }); break;
    case 2: std::transform(in, in + size, above, out, [](Byte a, Byte b) { return static_cast<Byte>(a + b); }); break;
    case 3: add([](int left, int upper, int) { return (left + upper) / 2; }); break;
    case 4: add([](int left, int upper, int corner) { return paeth(left, upper, corner); }); break;
    default: refuse("a row has an unknown filter");
    }
}

auto unfilter_for(const Header& header) {
    switch (header.row_bytes(1)) {
    case 1: return unfilter<1>;
    case 2: return unfilter<2>;
    case 3: return unfilter<3>;
    case 4: return unfilter<4>;
    case 6: return unfilter<6>;
    default: return unfilter<8>;
    }
}

/// Calls `take(y, bytes)` for each of the next `height` rows of `width` pixels.
template <class Take>
void read_rows(Inflater& stream, const Header& header, int width, int height, Take take) {
    constexpr std::size_t batch_bytes = 1 << 18; // the inflater is slow on small pieces, and the cache holds this much
    const std::size_t size = header.row_bytes(width);
    const int batch_rows = std::min(height, static_cast<int>(batch_bytes / (size + 1)) + 1);
    Bytes lines((size + 1) * static_cast<std::size_t>(batch_rows));
    Bytes above(size);
    Bytes row(size);
    for (int y = 0; y < height; ++y) {
        const auto slot = static_cast<std::size_t>(y % batch_rows);
        if (slot == 0)
            stream.read(lines.data(), (size + 1) * static_cast<std::size_t>(std::min(batch_rows, height - y)));
        unfilter_for(header)(&lines[slot * (size + 1)], above.data(), row.data(), size);
        take(y, row.data());
        row.swap(above);
    }
}

std::vector<Color> read_palette(const Header& header, const Chunks& chunks) {
    if (header.indexed && chunks.palette.empty()) refuse("it has no palette");
    std::vector<Color> palette(std::size_t{1} << header.depth);
    for (std::size_t index = 0; index < palette.size(); ++index) {
        if (!header.indexed) {
            const bool is_clear = chunks.transparency.size() == 2 && big_endian(chunks.transparency) == index;
            const auto level = static_cast<Byte>(index * 255 / (palette.size() - 1));
            palette[index] = Color{level, level, level}.with_alpha(is_clear ? 0 : 255);
        } else if (3 * index + 3 <= chunks.palette.size()) {
            const Byte* const color = bytes_of(chunks.palette) + 3 * index;
            const Byte alpha = index < chunks.transparency.size() ? bytes_of(chunks.transparency)[index] : 255;
            palette[index] = {color[0], color[1], color[2], alpha};
        }
    }
    return palette;
}

Image blank_image(const Header& header, const Chunks& chunks, const Bytes& clear) {
    if (header.has_alpha || !clear.empty()) return Image::filled(header.width, header.height, Layout::rgba);
    if (!header.indexed && header.depth >= 8)
        return Image::filled(header.width, header.height, header.colored ? Layout::rgb : Layout::grey);
    Image image = Image::filled(header.width, header.height, palette_layout(header.depth));
    image.palette = read_palette(header, chunks);
    return image;
}

/// The pixel that a grey or RGB file declares transparent, as it would lie in a row; empty if there is none.
Bytes clear_pixel(const Header& header, std::string_view key) {
    Bytes pixel;
    if (header.indexed || header.has_alpha || header.depth < 8) return pixel;
    for (std::size_t at = 0; at < key.size(); ++at)
        if (header.depth == 16 || at % 2 == 1) pixel.push_back(static_cast<Byte>(key[at]));
    return pixel.size() == header.row_bytes(1) ? pixel : Bytes{};
}

/// Turns `count` pixels of the file into those of the image.
void convert(const Header& header, const Bytes& clear, const Byte* in, int count, Byte* out) {
    if (header.depth <= 8 && (header.colored || !header.has_alpha) && clear.empty()) {
        std::memcpy(out, in, header.row_bytes(count));
        return;
    }
    const std::size_t sample = header.depth == 16 ? 2 : 1; // the first byte of a sample is its high one
    const std::size_t stride = header.row_bytes(1);
    const bool colored = header.colored;
    const bool has_alpha = header.has_alpha;
    const bool has_key = !clear.empty();
    for (const Byte* const end = in + header.row_bytes(count); in < end; in += stride) {
        *out++ = in[0];
        if (!colored && !has_alpha && !has_key) continue;
        *out++ = in[colored ? sample : 0];
        *out++ = in[colored ? 2 * sample : 0];
        if (has_alpha) *out++ = in[stride - sample];
        if (has_key) *out++ = std::equal(clear.begin(), clear.end(), in) ? 0 : 255;
    }
}

/// `to` is still blank.
void copy_pixel(const Byte* from_row, std::size_t from, Byte* to_row, std::size_t to, std::size_t bits) {
    if (bits >= 8) {
        std::memcpy(to_row + to * bits / 8, from_row + from * bits / 8, bits / 8);
        return;
    }
    const unsigned value = from_row[from * bits / 8] >> (8 - bits - from * bits % 8) & ((1U << bits) - 1);
    to_row[to * bits / 8] |= static_cast<Byte>(value << (8 - bits - to * bits % 8));
}

void read_interlaced(Inflater& stream, const Header& header, const Bytes& clear, Image& image) {
    struct Pass {
        int left, top, across, down;
    };
    constexpr std::array<Pass, 7> adam7{
        {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};
    const int bits = bits_per_pixel(image.layout);
    Bytes pixels(image.row_bytes());
    for (const Pass& pass : adam7) {
        const int width = (header.width - pass.left + pass.across - 1) / pass.across;
        const int height = (header.height - pass.top + pass.down - 1) / pass.down;
        if (width == 0 || height == 0) continue;
        read_rows(stream, header, width, height, [&](int y, const Byte* row) {
            convert(header, clear, row, width, pixels.data());
            Byte* const target = image.row(pass.top + y * pass.down);
            for (int x = 0; x < width; ++x) copy_pixel(pixels.data(), x, target, pass.left + x * pass.across, bits);
        });
    }
}

} // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with(signature);
}

PngFile read_png(std::string_view bytes) {
    if (!is_png(bytes)) refuse("its signature is wrong");
    const Chunks chunks = split_chunks(bytes.substr(signature.size()));
    const Header header = parse_header(chunks.header);
    // Deflate cannot pack tighter than this, so a small file cannot make us reserve a large image.
    constexpr std::size_t best_ratio = 1032;
    if (header.row_bytes(header.width) * static_cast<std::size_t>(header.height) > best_ratio * bytes.size())
        refuse("it has too few pixels");

    const Bytes clear = clear_pixel(header, chunks.transparency);
    Image image = blank_image(header, chunks, clear);
    Inflater stream(chunks.data);
    if (header.interlaced) {
        read_interlaced(stream, header, clear, image);
    } else {
        read_rows(stream, header, header.width, header.height,
                  [&](int y, const Byte* row) { convert(header, clear, row, header.width, image.row(y)); });
    }
    return {std::move(image), chunks.exif};
}

} // namespace diorama
