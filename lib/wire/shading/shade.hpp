#pragma once

#include "base/image.hpp"
#include "wire/camera/screen.hpp"

namespace diorama::wire {

struct ShadeOptions {
    Size size;
    Layout layout = Layout::rgb; ///< Grey, RGB or RGBA. It must be able to hold every colour.
    Color background;
    double dot_size_px = 1;
};

struct Shading {
    Image picture;
    bool is_blank = true;
};

/// The faces and the coloured points of a screen's subject, lit and anti-aliased. Both sides of a face are drawn.
[[nodiscard]] Shading shade(const Screen& screen, const ShadeOptions& options);

/// Whether `shade` gives nothing but greys for this surface, on a grey ground.
[[nodiscard]] bool is_grey(const Surface& surface);

} // namespace diorama::wire
