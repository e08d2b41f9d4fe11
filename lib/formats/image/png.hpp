#pragma once

#include "base/image.hpp"
#include "base/io/sink.hpp"
#include "formats/image/pixel_content.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace diorama {

/// A PNG file of the image in its own layout. Large images are compressed on all cores, to the same bytes.
[[nodiscard]] std::string encode_png(const Image& image, PixelContent content = PixelContent::any);

/// An image's pixels as PNG stores them: one zlib stream. The slow part of a frame, safe on any thread.
[[nodiscard]] std::string compress_png_pixels(const Image& image, PixelContent content = PixelContent::any);

/// Writes an animated PNG that loops for ever, frame by frame.
class ApngWriter {
public:
    /// Every frame has the size, layout and palette of `like`, whose pixels are not read.
    ApngWriter(Sink sink, const Image& like, std::size_t frame_count, double frames_per_second);

    /// The last of the `frame_count` frames ends the file.
    void add(std::string_view compressed_pixels);

private:
    Sink sink_;
    std::string frame_control_; ///< What every frame's fcTL chunk holds after its sequence number.
    std::size_t frames_left_;
    std::uint32_t sequence_ = 0;
};

} // namespace diorama
