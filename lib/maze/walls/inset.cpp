#include "maze/walls/inset.hpp"

#include "base/statistics.hpp"
#include "maze/walls/inks.hpp"
#include "vision/matrix.hpp"
#include "vision/opencv.hpp"
#include "vision/region_shape.hpp"

namespace diorama::maze {
namespace {

constexpr int noise = 12; ///< In grey levels.

/// `box` without those of its outermost lines that are mere blends of the ground with the next line.
cv::Rect without_blurred_edges(const cv::Rect& box, const Image& grey, int ground) {
    const cv::Mat pixels = as_matrix(grey)(box);
    const auto blend_px = [&](const cv::Mat& outer, const cv::Mat& inner) {
        const double level = cv::mean(outer)[0];
        const double next = cv::mean(inner)[0];
        return (level - ground) * (next - level) > 0 && std::abs(next - level) > noise ? 1 : 0;
    };
    const cv::Point first(blend_px(pixels.col(0), pixels.col(1)), blend_px(pixels.row(0), pixels.row(1)));
    const cv::Point last(blend_px(pixels.col(box.width - 1), pixels.col(box.width - 2)),
                         blend_px(pixels.row(box.height - 1), pixels.row(box.height - 2)));
    return {box.tl() + first, box.br() - last};
}

} // namespace

std::optional<Image> without_surroundings(const Image& image) {
    constexpr double least_fill = 0.9; // of its box; a maze on blank paper has far less
    constexpr int smallest_px = 16;
    if (image.layout == Layout::palette1) return {};
    std::vector<Color> rim;
    rim.reserve(static_cast<std::size_t>(image.width) + static_cast<std::size_t>(image.height));
    for (int y = 0; y < image.height; ++y) rim.push_back(image.at(y % 2 * (image.width - 1), y));
    for (int x = 0; x < image.width; ++x) rim.push_back(image.at(x, x % 2 * (image.height - 1)));
    const int ground = lightness(median_color(rim));
    if (share_of(rim, [&](Color color) { return std::abs(lightness(color) - ground) < noise / 2; }) < 0.5) return {};
    const Image grey = to_grey(image);
    Bitmap others = inverted(at_or_below(grey, ground + noise));
    others |= at_or_below(grey, ground - noise);
    // The slopes between paper and ink pass through the level of the ground.
    const std::vector<Region> parts = find_regions(closed(std::move(others), 1), Connectivity::eight);
    // A title bar or a button may be larger than the maze, but has fewer edges.
    const auto detail = [&](const Region& part) {
        int edges = 0;
        for (const Run& run : part.runs)
            for (const std::uint8_t* at = grey.row(run.y) + run.begin + 1; at < grey.row(run.y) + run.end; ++at)
                edges += std::abs(at[0] - at[-1]);
        return edges;
    };
    std::vector<int> details(parts.size());
    std::ranges::transform(parts, details.begin(), detail);
    const auto inset = parts.begin() + (std::ranges::max_element(details) - details.begin());
    if (inset == parts.end()) return {};
    const Pixel size = box_of(*inset).size();
    if (static_cast<double>(inset->area) < least_fill * size.x * size.y || std::min(size.x, size.y) < smallest_px ||
        size == Pixel(image.width, image.height))
        return {};

    std::vector<Color> colors;
    for (const Pixel at : sample_pixels(*inset, inset->area / 1000 | 1)) colors.push_back(image.at(at.x, at.y));
    std::ranges::sort(colors, {}, lightness);
    // Paper is light, unless nearly all is dark.
    const Color paper = colors[colors.size() * 2 / 3];
    const Image source = to_rgb(image);
    Image alone = source;
    const cv::Rect box = without_blurred_edges({inset->low.x, inset->low.y, size.x, size.y}, grey, ground);
    as_matrix(alone).setTo(cv::Scalar(paper.red, paper.green, paper.blue));
    as_matrix(source)(box).copyTo(as_matrix(alone)(box));
    return alone;
}

} // namespace diorama::maze
