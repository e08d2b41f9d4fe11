#pragma once

#include "base/image.hpp"
#include "base/io/sink.hpp"
#include "formats/image/pixel_content.hpp"

#include <cstddef>
#include <optional>
#include <string>

/// Animated GIF, from images in `Layout::palette8`. A colour is either opaque or, below half opacity, transparent.
namespace diorama {

/// Viewers slow down an animation that asks for more.
inline constexpr double most_gif_frames_per_second = 50;

/// An image's pixels as GIF stores them. The slow part of a frame, safe on any thread.
[[nodiscard]] std::string compress_gif_pixels(const Image& image, PixelContent content = PixelContent::any);

/// Writes a GIF that loops for ever, frame by frame.
class GifWriter {
public:
    /// Every frame has the size and palette of `like`, whose pixels are not read.
    GifWriter(Sink sink, const Image& like, std::size_t frame_count, double frames_per_second);

    /// The last of the `frame_count` frames ends the file.
    void add(std::string_view compressed_pixels);

private:
    Sink sink_;
    std::size_t frame_count_;
    std::size_t frames_written_ = 0;
    double frames_per_second_;
    std::optional<std::uint8_t> transparent_index_;
};

} // namespace diorama
