#include "formats/image/decode.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "formats/image/jpeg.hpp"
#include "formats/image/orientation.hpp"
#include "formats/image/png_reader.hpp"

#include <fmt/format.h>
#include <leptonica/allheaders.h>

#include <cstring>
#include <memory>

namespace diorama {
namespace {

struct PixDeleter {
    void operator()(PIX* pix) const { pixDestroy(&pix); }
};
using OwnedPix = std::unique_ptr<PIX, PixDeleter>;

const l_uint8* data_of(std::string_view bytes) {
    return reinterpret_cast<const l_uint8*>(bytes.data());
}

/// One of Leptonica's IFF_ constants.
int format_of(std::string_view bytes) {
    constexpr std::size_t bytes_examined = 12;
    leptSetStderrHandler([](const char*) {});
    int format = IFF_UNKNOWN;
    if (bytes.size() >= bytes_examined) findFileFormatBuffer(data_of(bytes), &format);
    const bool is_known =
        L_FORMAT_IS_TIFF(format) || format == IFF_BMP || format == IFF_GIF || format == IFF_PNM || format == IFF_WEBP;
    return is_known ? format : IFF_UNKNOWN;
}

/// The index, from 0, of the page to read.
int choose_page(std::optional<int> page, int pages) {
    if (!page && pages > 1) throw Error(fmt::format("the image has {} pages", pages), "choose one with --page");
    if (page && (*page < 1 || *page > std::max(pages, 1)))
        throw Error(fmt::format("--page is {}, but the last page of the image is {}", *page, pages));
    return page.value_or(1) - 1;
}

int count_tiff_pages(std::string_view bytes) {
    const std::unique_ptr<FILE, decltype(&fclose)> stream(fopenReadFromMemory(data_of(bytes), bytes.size()), fclose);
    int pages = 1;
    tiffGetCount(stream.get(), &pages);
    return pages;
}

void enforce_size(std::string_view bytes, int format, int page) {
    int width = 0;
    int height = 0;
    if (L_FORMAT_IS_TIFF(format)) {
        int unused = 0;
        readHeaderMemTiff(data_of(bytes), bytes.size(), page, &width, &height, &unused, &unused, nullptr, nullptr,
                          nullptr);
    } else if (format == IFF_GIF) { // Leptonica would decode it to learn this
        width = data_of(bytes)[6] | data_of(bytes)[7] << 8;
        height = data_of(bytes)[8] | data_of(bytes)[9] << 8;
    } else if (format != IFF_BMP) { // which is as large as its pixels
        pixReadHeaderMem(data_of(bytes), bytes.size(), nullptr, &width, &height, nullptr, nullptr, nullptr);
    }
    limits::image_pixels.enforce(static_cast<double>(width) * height, "scale the image down");
}

/// The transparent index of a GIF's first frame, which Leptonica does not report.
std::optional<std::size_t> clear_index_of_gif(std::string_view bytes) {
    const auto byte = [&](std::size_t at) -> std::size_t { return at < bytes.size() ? data_of(bytes)[at] : 0; };
    constexpr std::size_t header_bytes = 13;
    constexpr std::size_t extension = 0x21;
    constexpr std::size_t graphic_control = 0xf9;
    const std::size_t flags = byte(10);
    std::size_t at = header_bytes + ((flags & 0x80) != 0 ? std::size_t{6} << (flags & 7) : 0);
    while (byte(at) == extension) {
        if (byte(at + 1) == graphic_control && (byte(at + 3) & 1) != 0) return byte(at + 6);
        at += 2;
        while (byte(at) != 0) at += byte(at) + 1;
        ++at;
    }
    return {};
}

Image from_true_color(PIX* pix) {
    Image image = Image::filled(pixGetWidth(pix), pixGetHeight(pix), Layout::rgb);
    const bool has_alpha = pixGetSpp(pix) == 4;
    const l_uint32* word = pixGetData(pix);
    for (auto out = image.bytes.begin(); out != image.bytes.end(); ++word) {
        const auto part = [&](int shift) { return static_cast<std::uint8_t>(*word >> shift); };
        Color color{part(L_RED_SHIFT), part(L_GREEN_SHIFT), part(L_BLUE_SHIFT)};
        if (has_alpha && part(L_ALPHA_SHIFT) != 255) color = paint_over(colors::white, color, part(L_ALPHA_SHIFT));
        *out++ = color.red;
        *out++ = color.green;
        *out++ = color.blue;
    }
    return image;
}

std::vector<Color> palette_of(PIX* pix) {
    PIXCMAP* const map = pixGetColormap(pix);
    if (map == nullptr && pixGetDepth(pix) == 1) return {colors::white, colors::black};
    const int size = 1 << pixGetDepth(pix);
    std::vector<Color> palette;
    for (int index = 0; index < size; ++index) {
        int red = index * 255 / (size - 1);
        int green = red;
        int blue = red;
        if (map != nullptr) pixcmapGetColor(map, index, &red, &green, &blue);
        palette.push_back(
            {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue)});
    }
    return palette;
}

Image from_pix(OwnedPix pix) {
    if (pixGetDepth(pix.get()) == 16) pix.reset(pixConvert16To8(pix.get(), L_MS_BYTE));
    if (pixGetDepth(pix.get()) > 8) return from_true_color(OwnedPix(pixConvertTo32(pix.get())).get());

    const int depth = pixGetDepth(pix.get());
    const Layout layout = depth == 8 && pixGetColormap(pix.get()) == nullptr ? Layout::grey : palette_layout(depth);
    Image image = Image::filled(pixGetWidth(pix.get()), pixGetHeight(pix.get()), layout);
    if (image.has_palette()) image.palette = palette_of(pix.get());
    pixEndianByteSwap(pix.get());
    const std::ptrdiff_t row_words = pixGetWpl(pix.get());
    for (int y = 0; y < image.height; ++y)
        std::memcpy(image.row(y), pixGetData(pix.get()) + y * row_words, image.row_bytes());
    return image;
}

/// Little-endian; 0 past the end.
std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (at + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[at], sizeof word);
    return word;
}

std::string_view exif_of_webp(std::string_view bytes) {
    constexpr std::size_t first_chunk = 12;
    constexpr std::size_t name_and_size = 8;
    for (std::size_t at = first_chunk; at + name_and_size <= bytes.size();) {
        const std::size_t size = word_at(bytes, at + 4);
        if (bytes.substr(at, 4) == "EXIF") return bytes.substr(at + name_and_size, size);
        at += name_and_size + size + size % 2;
    }
    return {};
}

/// Leptonica refuses the 32-bit BMP with channel masks that editors write to keep alpha. Nothing for any other kind.
std::optional<Image> read_masked_bmp(std::string_view bytes) {
    const std::size_t first_pixel = word_at(bytes, 10);
    const bool has_alpha = word_at(bytes, 14) >= 56 && word_at(bytes, 66) == 0xff000000;
    const int width = static_cast<std::int32_t>(word_at(bytes, 18));
    const std::int64_t rows_upward = static_cast<std::int32_t>(word_at(bytes, 22));
    const bool is_bgra = word_at(bytes, 28) == 0x30020 && word_at(bytes, 54) == 0xff0000 &&
                         word_at(bytes, 58) == 0xff00 && word_at(bytes, 62) == 0xff;
    const double pixels = static_cast<double>(width) * static_cast<double>(std::abs(rows_upward));
    if (!is_bgra || pixels <= 0 || static_cast<double>(first_pixel) + 4 * pixels > static_cast<double>(bytes.size()))
        return {};
    limits::image_pixels.enforce(pixels, "scale the image down");

    Image image = Image::filled(width, static_cast<int>(std::abs(rows_upward)), Layout::rgb);
    const l_uint8* in = data_of(bytes) + first_pixel;
    for (int y = 0; y < image.height; ++y) {
        std::uint8_t* out = image.row(rows_upward > 0 ? image.height - 1 - y : y);
        for (int x = 0; x < width; ++x, in += 4, out += 3) {
            const Color color = paint_over(colors::white, {in[2], in[1], in[0]}, has_alpha ? in[3] : 255);
            std::memcpy(out, &color, 3);
        }
    }
    return image;
}

Image decode(std::string_view bytes, std::optional<int> wanted_page) {
    if (bytes.empty()) throw Error("the file is empty");
    if (!looks_like_image(bytes))
        throw Error("this is not an image of a known format", "use PNG, JPEG, GIF, BMP, WebP, TIFF or PNM");
    const int format = format_of(bytes);
    const bool is_tiff = L_FORMAT_IS_TIFF(format);
    const int page = choose_page(wanted_page, is_tiff ? count_tiff_pages(bytes) : 1);
    if (is_png(bytes)) {
        PngFile png = read_png(bytes);
        return upright(std::move(png.image), exif_orientation(png.exif));
    }
    if (is_jpeg(bytes)) return read_jpeg(bytes);
    if (auto bmp = format == IFF_BMP ? read_masked_bmp(bytes) : std::nullopt) return std::move(*bmp);

    enforce_size(bytes, format, page);
    OwnedPix pix(is_tiff ? pixReadMemTiff(data_of(bytes), bytes.size(), page)
                         : pixReadMem(data_of(bytes), bytes.size()));
    if (!pix)
        throw Error("the image is damaged, or of a rare kind such as a tiled TIFF or a compressed BMP",
                    "save it as PNG");
    Image image = from_pix(std::move(pix));
    if (const auto clear = format == IFF_GIF ? clear_index_of_gif(bytes) : std::nullopt;
        clear && *clear < image.palette.size())
        image.palette[*clear] = colors::white;
    if (format == IFF_WEBP) return upright(std::move(image), exif_orientation(exif_of_webp(bytes)));
    // Leptonica turns a TIFF by itself, but leaves a colour one of the last orientation upside down.
    const bool is_upside_down = is_tiff && image.layout == Layout::rgb && exif_orientation(bytes) == 8;
    return upright(std::move(image), is_upside_down ? 3 : 1);
}

} // namespace

bool looks_like_image(std::string_view bytes) {
    return is_png(bytes) || is_jpeg(bytes) || format_of(bytes) != IFF_UNKNOWN;
}

Image decode_image(const Document& file, std::optional<int> page) {
    return about_file(file.name, [&] { return decode(file.bytes, page); });
}

} // namespace diorama
