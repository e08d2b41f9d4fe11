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
    const int right = shared.br().x;
    for (int y = shared.y; y < shared.br().y; ++y) {
        std::uint8_t* const row = bytes.ptr(y - window.y);
        for (int x = bitmap.find(shared.x, y, true); x < right;) {
            const int end = std::min(bitmap.find(x, y, false), right);
            std::fill_n(row + (x - window.x), end - x, 0);
            x = bitmap.find(end, y, true);
        }
    }
    return bytes;
}

} // namespace diorama
