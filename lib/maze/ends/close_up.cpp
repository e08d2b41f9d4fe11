#include "maze/ends/close_up.hpp"

#include "base/maths.hpp"
#include "vision/matrix.hpp"
#include "vision/opencv.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

constexpr int margin_px = 2;

constexpr int side_px = 480;

/// Undoes some of the blur that makes small letters run together.
void sharpen(const cv::Mat& levels, double blur_px) {
    cv::Mat blurred;
    cv::GaussianBlur(levels, blurred, {}, blur_px);
    cv::addWeighted(levels, 4, blurred, -3, 0, levels);
}

/// The signs among the strokes that are darker than their ground, at several strengths of ink.
Signs dark_signs(const Image& grey, Scale scale) {
    constexpr int broadest_px = side_px / 10 + 1;
    const Image depths = Image::filled(grey.width, grey.height, Layout::grey);
    const cv::Mat levels = as_matrix(depths);
    cv::morphologyEx(as_matrix(grey), levels, cv::MORPH_BLACKHAT, cv::Mat::ones(broadest_px, broadest_px, CV_8UC1));
    double strongest = 0;
    cv::minMaxLoc(levels, nullptr, &strongest);
    Signs signs;
    for (const double share : {0.22, 0.35, 0.5, 0.65})
        std::ranges::move(free_signs(inverted(at_or_below(depths, static_cast<int>(share * strongest))), scale),
                          std::back_inserter(signs));
    return signs;
}

} // namespace

Image close_up(const Image& image, const Box2& box, double zoom) {
    const Pixel low = Pixel(box.low) - margin_px;
    const Pixel size = Pixel(box.high) + margin_px + 1 - low;
    const int step = std::max(static_cast<int>(0.5 / zoom), 1);
    Image part = Image::filled(size.x / step, size.y / step, Layout::grey);
    for (int y = 0; y < part.height; ++y)
        for (int x = 0; x < part.width; ++x) {
            const Pixel at = glm::clamp(low + step * Pixel(x, y), Pixel(0), Pixel(image.width, image.height) - 1);
            part.row(y)[x] = lightness(image.at(at.x, at.y));
        }
    const Pixel zoomed = Vec2(size) * zoom;
    Image large = Image::filled(zoomed.x, zoomed.y, Layout::grey);
    cv::resize(as_matrix(part), as_matrix(large), {large.width, large.height}, 0, 0, cv::INTER_LINEAR_EXACT);
    return large;
}

Signs signs_round(Pixel at, int reach_px, const Image& image, Scale scale, WallTone tone) {
    constexpr double tilt_deg = 8;
    const double zoom = side_px / (2.0 * reach_px);
    Image upright = close_up(image, Box2{at, at}.grown(reach_px - margin_px), zoom);
    if (tone == WallTone::light) upright = invert_grey(std::move(upright));
    sharpen(as_matrix(upright), 1.3 * std::max(zoom, 1.0));
    const Vec2 middle(upright.width / 2.0 - 0.5);
    Signs signs;
    for (const double tilt : {0.0, tilt_deg, -tilt_deg, 90.0, -90.0}) {
        const auto turned = [turn = maths::sin_cos_deg(tilt)](Vec2 way) {
            return turn.cos * way + turn.sin * perpendicular(way);
        };
        const Vec2 across = turned({1, 0});
        const Vec2 corner = middle - turned(middle);
        const Image tilted = upright;
        if (tilt != 0)
            cv::warpAffine(as_matrix(upright), as_matrix(tilted),
                           cv::Matx23d(across.x, -across.y, corner.x, across.y, across.x, corner.y),
                           {tilted.width, tilted.height}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                           cv::BORDER_REPLICATE);
        for (Sign& sign : dark_signs(tilted, {zoom * scale.corridor_px, zoom * scale.wall_px})) {
            if (std::abs(tilt) > tilt_deg && !sign.is_long_word()) continue; // a label along the side of the maze
            const Vec2 centre = Vec2(at) + turned(sign.box.centre() - middle) / zoom;
            const Vec2 half = sign.box.size() / (2 * zoom);
            sign.box = {centre - half, centre + half};
            std::ranges::transform(sign.headings, sign.headings.begin(), turned);
            signs.push_back(std::move(sign));
        }
    }
    return signs;
}

} // namespace diorama::maze
