#include "vision/orientation.hpp"

#include "vision/matrix.hpp"

#include <libexif/exif-data.h>
#include <opencv2/core.hpp>

#include <array>
#include <memory>

namespace diorama {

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
    if (image.has_palette()) image = to_rgb(std::move(image));
    if (orientation > 4) {
        Image turned = Image::filled(image.height, image.width, image.layout);
        cv::transpose(as_matrix(image), as_matrix(turned));
        image = std::move(turned);
        orientation -= 4;
    }
    constexpr std::array flip_codes{1, -1, 0}; // for 2, 3 and 4: left to right, both ways, top to bottom
    if (orientation > 1) cv::flip(as_matrix(image), as_matrix(image), flip_codes.at(orientation - 2));
    return image;
}

} // namespace diorama
