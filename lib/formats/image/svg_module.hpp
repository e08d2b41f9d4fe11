#pragma once

#include "base/image.hpp"
#include "geometry/box.hpp"

#include <functional>
#include <string_view>

namespace diorama {

/// What the module for SVG is asked for. Its call back may throw.
struct SvgRequest {
    std::string_view text;
    /// Is told the page in user units and the pixels to a unit at which viewers show it. Returns those to draw it at.
    std::function<double(const Box2&, double)> choose_scale;
};

struct SvgResult {
    Image image;                    ///< In rgba.
    std::vector<std::string> links; ///< To pictures in other files, which are not drawn.
    std::string fault;              ///< Empty unless the file cannot be drawn.
};

extern "C" void diorama_draw_svg(const SvgRequest& request, SvgResult& result);

} // namespace diorama
