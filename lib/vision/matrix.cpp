#include "vision/matrix.hpp"

#include <algorithm>

namespace diorama {

cv::Mat as_matrix(const Image& image) {
    // OpenCV has no read-only matrices.
    return {image.height, image.width, image.layout == Layout::rgb ? CV_8UC3 : CV_8UC1,
            const_cast<std::uint8_t*>(image.bytes.data())};
}

cv::Mat clear_pixels(const Bitmap& bitmap, cv::Rect window) {
    cv::Mat bytes(window.size(), CV_8UC1, cv::Scalar(255));
    const cv::Rect shared = window & cv::Rect(0, 0, bitmap.width(), bitmap.height());
    for (int y = shared.y; y < shared.br().y; ++y) {
        std::uint8_t* const row = bytes.ptr(y - window.y);
        bitmap.for_each_run(y, shared.x, shared.br().x,
                            [&](int begin, int end) { std::fill_n(row + (begin - window.x), end - begin, 0); });
    }
    return bytes;
}

} // namespace diorama
