#pragma once

#include "base/image.hpp"
#include "base/io/sink.hpp"

#include <string_view>

namespace diorama {

[[nodiscard]] bool is_jpeg(std::string_view bytes);

/// The picture in grey or rgb, turned as its EXIF orientation says.
/// Throws Error for a damaged file, and before decoding one of more than `limits::image_pixels`.
[[nodiscard]] Image read_jpeg(std::string_view bytes);

/// At a quality that keeps thin coloured lines crisp. Throws Error for a side longer than the format allows.
void write_jpeg(const Image& image, const Sink& sink);

} // namespace diorama
