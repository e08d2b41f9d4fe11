#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

namespace diorama::maze {

/// Lays translucent colours on whole pixels of a picture.
/// A picture of two colours keeps a palette rather than 24 bits a pixel, which keeps vast mazes quick and small.
class Tinter {
public:
    explicit Tinter(Image picture);

    /// The colour to paint in from now on. At most seven times.
    void set_color(Color color);

    void paint(const Bitmap& pixels);
    void paint_disc(Pixel centre, int radius);

    [[nodiscard]] Image finish() && { return std::move(picture_); }

private:
    void paint_pixel(Pixel at);

    Image picture_;
    Color color_;
};

} // namespace diorama::maze
