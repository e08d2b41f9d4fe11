#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

#include <opencv2/core/mat.hpp>

/// The bridge to OpenCV, for source files only: its headers are slow to compile.
namespace diorama {

/// A view of the pixels of a grey or rgb image, which must outlive it.
[[nodiscard]] cv::Mat as_matrix(const Image& image);

/// The part `window` of a bitmap, a byte a pixel: 255 where it is clear or the window overhangs it, else 0.
/// That is the form that `cv::distanceTransform` takes.
[[nodiscard]] cv::Mat clear_pixels(const Bitmap& bitmap, cv::Rect window);

} // namespace diorama
