#pragma once

#include "draw/figure.hpp"

/// Paints the shapes of a Figure onto a picture in `Layout::rgb`.
namespace diorama {

void paint_shape(Image& picture, const Figure::Path& path);
void paint_shape(Image& picture, const Figure::Disc& disc);
void paint_shape(Image& picture, const Figure::Label& label);

} // namespace diorama
