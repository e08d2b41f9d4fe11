#include "formats/image/orientation.hpp"

#include "base/parallel.hpp"

#include <libexif/exif-data.h>

#include <cstring>
#include <memory>

namespace diorama {
namespace {

/// Fills `to` with the pixels of `from` that lie at `first + x * across + y * down`, counted in pixels.
template <std::size_t PixelBytes>
void copy_turned(const Image& from, std::ptrdiff_t first, std::ptrdiff_t across, std::ptrdiff_t down, Image& to) {
    constexpr int tile = 64; // a quarter turn reads columns, so it works on squares that fit the cache
    parallel_for(static_cast<std::size_t>(to.height), tile, [&](std::size_t top, std::size_t bottom) {
        for (int left = 0; left < to.width; left += tile) {
            for (auto y = static_cast<int>(top); y < static_cast<int>(bottom); ++y) {
                const std::uint8_t* const in = from.bytes.data();
                std::uint8_t* const out = to.row(y);
                for (int x = left, right = std::min(left + tile, to.width); x < right; ++x)
                    std::memcpy(out + x * PixelBytes, in + (first + x * across + y * down) * PixelBytes, PixelBytes);
            }
        }
    });
}

} // namespace

int exif_orientation(std::string_view exif) {
    constexpr std::string_view label("Exif\0\0", 6);
    constexpr std::size_t tiff_header_bytes = 8;
    if (exif.starts_with(label)) exif.remove_prefix(label.size());
    if (exif.size() < tiff_header_bytes) return 1;

    // libexif reads only the first 64 KB, and a TIFF's directory may come last: so it is moved up behind the header.
    const ExifByteOrder order = exif.starts_with("MM") ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL;
    const std::size_t directory = exif_get_long(reinterpret_cast<const unsigned char*>(&exif[4]), order);
    if (directory > exif.size()) return 1;
    std::string block(label);
    block.append(exif.substr(0, tiff_header_bytes)).append(exif.substr(directory, 0xffff));
    auto* const bytes = reinterpret_cast<unsigned char*>(block.data());
    exif_set_long(bytes + label.size() + 4, order, tiff_header_bytes);

    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(bytes, static_cast<unsigned>(block.size())), exif_data_unref);
    const ExifEntry* const entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry != nullptr && entry->size >= sizeof(ExifShort) ? exif_get_short(entry->data, order) : 1;
}

Image upright(Image image, int orientation) {
    if (orientation < 2 || orientation > 8) return image;
    if (bits_per_pixel(image.layout) < 8) image = to_rgba(std::move(image));
    const bool swaps_axes = orientation > 4;
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const std::ptrdiff_t width = image.width;
    const std::ptrdiff_t first = (from_right ? width - 1 : 0) + (from_bottom ? (image.height - 1) * width : 0);
    std::ptrdiff_t across = from_right ? -1 : 1;
    std::ptrdiff_t down = from_bottom ? -width : width;
    if (swaps_axes) std::swap(across, down);

    Image turned =
        Image::filled(swaps_axes ? image.height : image.width, swaps_axes ? image.width : image.height, image.layout);
    turned.palette = image.palette;
    const int bits = bits_per_pixel(image.layout);
    (bits == 8 ? copy_turned<1> : (bits == 24 ? copy_turned<3> : copy_turned<4>))(image, first, across, down, turned);
    return turned;
}

} // namespace diorama
