#include "vision/threshold.hpp"

#include "base/dispatch.hpp"
#include "vision/matrix.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

namespace diorama {
namespace {

constexpr int levels = 256;
using Histogram = std::array<double, levels>;

/// Statistics are taken from about this many rows. Whole rows miss no thin stroke that crosses them.
constexpr int sampled_rows = 200;

/// Light is taken to vary over distances longer than this share of the picture, and ink over shorter ones.
constexpr int lighting_cells = 12;

/// Odd, so that the rows do not keep step with a lattice of walls and corridors.
int row_step(const Image& image) {
    return image.height / sampled_rows | 1;
}

void read_lightness(const Image& image, int y, std::uint8_t* out) {
    if (image.layout == Layout::grey) {
        std::copy_n(image.row(y), image.width, out);
        return;
    }
    std::vector<Color> colors(static_cast<std::size_t>(image.width));
    image.read_row(y, colors.data());
    std::ranges::transform(colors, out, [](Color color) { return lightness(color); });
}

Histogram sampled_histogram(const Image& grey, double margin) {
    // Neighbours are mostly equal, and counting them in one place would make each wait for the last.
    constexpr int lanes = 4;
    std::array<std::array<std::uint32_t, levels>, lanes> counts{};
    std::vector<std::uint8_t> row(static_cast<std::size_t>(grey.width));
    const Pixel skipped(margin * grey.width, margin * grey.height);
    for (int y = skipped.y; y < grey.height - skipped.y; y += row_step(grey)) {
        read_lightness(grey, y, row.data());
        for (int x = skipped.x; x < grey.width - skipped.x; ++x) ++counts[x % lanes][row[x]];
    }
    Histogram histogram{};
    for (const auto& lane : counts)
        for (int level = 0; level < levels; ++level) histogram[level] += lane[level];
    return histogram;
}

struct Moments {
    double count = 0;
    double sum = 0;

    [[nodiscard]] double mean() const { return sum / count; }
};

/// The level from `first` on below which lies `share` of what the histogram holds there.
int quantile(const Histogram& histogram, int first, double share) {
    double wanted = 0;
    for (int level = first; level < levels; ++level) wanted += share * histogram[level];
    int level = first;
    while (level < levels - 1 && (wanted -= histogram[level]) > 0) ++level;
    return level;
}

/// The lightest and the darkest level in each square of `side` pixels.
struct Extremes {
    cv::Mat lightest;
    cv::Mat darkest;
};

Extremes block_extremes(const Image& grey, int side) {
    const cv::Size size((grey.width + side - 1) / side, (grey.height + side - 1) / side);
    Extremes blocks{cv::Mat(size, CV_8UC1), cv::Mat(size, CV_8UC1)};
    const cv::Mat pixels = as_matrix(grey);
    cv::Mat lightest;
    cv::Mat darkest;
    for (int y = 0; y < size.height; ++y) {
        pixels.row(y * side).copyTo(lightest);
        lightest.copyTo(darkest);
        std::uint8_t* const high = lightest.data;
        std::uint8_t* const low = darkest.data;
        for (int line = y * side + 1; line < std::min((y + 1) * side, grey.height); ++line) {
            const std::uint8_t* const row = grey.row(line);
            std::transform(row, row + grey.width, high, high, [](auto a, auto b) { return std::max(a, b); });
            std::transform(row, row + grey.width, low, low, [](auto a, auto b) { return std::min(a, b); });
        }
        for (int x = 0; x < size.width; ++x) {
            const int begin = x * side;
            const int end = std::min(begin + side, grey.width);
            blocks.lightest.at<std::uint8_t>(y, x) = *std::max_element(high + begin, high + end);
            blocks.darkest.at<std::uint8_t>(y, x) = *std::min_element(low + begin, low + end);
        }
    }
    return blocks;
}

/// A closing wipes out strokes, yet follows slopes of light and keeps the edges of shadows.
cv::Mat paper_of(const cv::Mat& picture) {
    const int side = std::max(std::max(picture.cols, picture.rows) / lighting_cells, 9) | 1;
    cv::Mat paper;
    cv::morphologyEx(picture, paper, cv::MORPH_CLOSE, cv::Mat::ones(side, side, CV_8U));
    return paper;
}

/// Whether `paper` keeps within `tolerance` of one level in nearly all the blocks that span at least `least_range`.
bool is_level(const cv::Mat& paper, const Extremes& blocks, int least_range, int tolerance) {
    constexpr double stray_share = 0.02;
    Histogram histogram{};
    const cv::Mat range = blocks.lightest - blocks.darkest;
    // The outermost blocks may hold a sliver of something that was cropped away.
    for (int y = 1; y + 1 < paper.rows; ++y)
        for (int x = 1; x + 1 < paper.cols; ++x)
            if (range.at<std::uint8_t>(y, x) >= least_range) ++histogram[paper.at<std::uint8_t>(y, x)];
    const int usual = quantile(histogram, 0, 0.5);
    return usual - quantile(histogram, 0, stray_share) <= tolerance &&
           quantile(histogram, 0, 1 - stray_share) - usual <= tolerance;
}

/// A good scan has nearly one level of paper wherever it is not a flat fill. A drawing has nearly one beside its
/// edges, however broad its strokes.
bool is_evenly_lit(const Image& grey) {
    constexpr int blocks_across = 108;
    constexpr int least_grain = 2;
    constexpr int least_edge = 24;
    constexpr int ripple_px = 16;         // how far JPEG's ripples run into a stroke
    constexpr double ripple_share = 0.08; // how high they rise, beside the contrast
    const int side = std::max(std::max(grey.width, grey.height) / blocks_across, 3);
    const Extremes blocks = block_extremes(grey, side);
    if (is_level(paper_of(blocks.lightest), blocks, least_grain, 12)) return true;
    const int window = 2 * (ripple_px / side + 1) + 1;
    cv::Mat beside_edges;
    cv::dilate(blocks.lightest, beside_edges, cv::Mat::ones(window, window, CV_8U));
    const cv::Mat range = blocks.lightest - blocks.darkest;
    const double contrast = cv::mean(range, range >= least_edge)[0];
    return contrast > 0 && is_level(beside_edges, blocks, least_edge, static_cast<int>(contrast * ripple_share));
}

Bitmap packed_at_or_below(const Image& image, int level) {
    const Bitmap::Word for_zeros = lightness(image.palette[0]) <= level ? ~Bitmap::Word{0} : 0;
    const Bitmap::Word for_ones = lightness(image.palette[1]) <= level ? ~Bitmap::Word{0} : 0;
    Bitmap bitmap(image.width, image.height);
    const int words = bitmap.row_words();
    for (int y = 0; y < image.height; ++y) {
        Bitmap::Word* const row = bitmap.row(y);
        std::memcpy(row, image.row(y), image.row_bytes());
        for (int index = 0; index < words; ++index) {
            // An image has its leftmost pixel in the highest bit of a byte, and a bitmap in the lowest.
            Bitmap::Word bits = row[index];
            bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
            bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
            bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
            row[index] = (bits & for_ones) | (~bits & for_zeros);
        }
    }
    bitmap.clear_padding();
    return bitmap;
}

DIORAMA_FOR_EACH_PROCESSOR Bitmap grey_at_or_below(const Image& grey, int level) {
    constexpr std::uint64_t gather = 0x0102040810204080; // moves the lowest bit of each byte into the highest byte
    Bitmap bitmap(grey.width, grey.height);
    if (level < 0) return bitmap;
    const auto limit = static_cast<std::uint8_t>(std::min(level, 255));
    std::vector<std::uint64_t> flags(std::size_t{8} * bitmap.row_words()); // a byte for each pixel of a row
    for (int y = 0; y < grey.height; ++y) {
        std::transform(grey.row(y), grey.row(y) + grey.width, reinterpret_cast<std::uint8_t*>(flags.data()),
                       [limit](std::uint8_t value) { return static_cast<std::uint8_t>(value <= limit); });
        std::ranges::transform(flags, reinterpret_cast<std::uint8_t*>(bitmap.row(y)),
                               [](std::uint64_t eight) { return static_cast<std::uint8_t>(eight * gather >> 56); });
    }
    return bitmap;
}

} // namespace

Image to_grey(const Image& image) {
    if (image.layout == Layout::grey) return image;
    if (image.layout != Layout::rgb) return shaded(image, [](Color color) { return lightness(color); });
    Image grey = Image::filled(image.width, image.height, Layout::grey);
    cv::cvtColor(as_matrix(image), as_matrix(grey), cv::COLOR_RGB2GRAY);
    return grey;
}

Image invert_grey(Image grey) {
    for (std::uint8_t& level : grey.bytes) level = static_cast<std::uint8_t>(~level);
    return grey;
}

double ink_skew(const Image& image) {
    const int step = 3 * row_step(image);
    cv::Mat rows((image.height + step - 1) / step, image.width, CV_8UC1);
    for (int y = 0; y < rows.rows; ++y) read_lightness(image, y * step, rows.ptr(y));

    // Thin strokes lie far from the local mean and paper near it, so the differences lean towards the ink.
    constexpr int longest_reach = 150;
    const cv::Size window(2 * std::clamp(image.width / lighting_cells, 2, longest_reach) + 1, 1);
    cv::Mat mean;
    cv::blur(rows, mean, window);
    // Beside a mere step, such as the edge of the page, both of these equal the picture, and no difference is left.
    cv::Mat lowest;
    cv::Mat highest;
    cv::morphologyEx(rows, lowest, cv::MORPH_OPEN, cv::Mat::ones(window, CV_8U));
    cv::morphologyEx(rows, highest, cv::MORPH_CLOSE, cv::Mat::ones(window, CV_8U));

    double count = 0;
    double squares = 0;
    double cubes = 0;
    for (std::size_t index = 0; index < rows.total(); ++index) {
        const int difference = rows.data[index] - std::clamp(mean.data[index], lowest.data[index], highest.data[index]);
        count += difference != 0 ? 1 : 0;
        squares += difference * difference;
        cubes += difference * difference * difference;
    }
    return squares > 0 ? cubes * std::sqrt(count) / (squares * std::sqrt(squares)) : 0;
}

bool has_light_ink(const Image& grey) {
    constexpr double clear_skew = 0.3; // that of a picture with 43% of ink
    return ink_skew(grey) > clear_skew;
}

Image even_out_lighting(Image grey) {
    if (is_evenly_lit(grey)) return grey;
    constexpr int working_size = 500; // fine enough for the edge of a shadow
    const int side = std::max(grey.width, grey.height) / working_size + 1;
    cv::Mat paper = paper_of(block_extremes(grey, side).lightest);
    // Along an edge, paper that is judged too dark does no harm, while too light would draw a line.
    cv::erode(paper, paper, cv::Mat());
    // In deep shade, division would raise the noise to the strength of ink.
    constexpr int darkest_paper = 24;
    cv::resize(cv::max(paper, darkest_paper), paper, {}, side, side, cv::INTER_LINEAR_EXACT);
    const cv::Mat pixels = as_matrix(grey);
    cv::divide(pixels, paper({0, 0, grey.width, grey.height}), pixels, levels - 1);
    return grey;
}

Tones find_tones(const Image& grey, double margin) {
    Histogram histogram = sampled_histogram(grey, margin);
    Moments all;
    for (int level = 0; level < levels; ++level)
        all = {all.count + histogram[level], all.sum + level * histogram[level]};

    Tones tones{.dark = all.mean(), .light = all.mean()};
    Moments dark;
    double best_separation = 0;
    int first_light = 0;
    for (int level = 0; level < levels; ++level) {
        dark = {dark.count + histogram[level], dark.sum + level * histogram[level]};
        const Moments light{all.count - dark.count, all.sum - dark.sum};
        if (dark.count == 0 || light.count == 0) continue;
        const double gap = light.mean() - dark.mean();
        if (const double separation = dark.count * light.count * gap * gap; separation > best_separation) {
            best_separation = separation;
            tones.dark = dark.mean();
            first_light = level + 1;
        }
    }
    // The grain is read on the bright side of the median, where no ink mixes in.
    constexpr double one_deviation_up = 0.84;
    tones.light = quantile(histogram, first_light, 0.5);
    tones.light_spread = quantile(histogram, first_light, one_deviation_up) - tones.light;
    constexpr int few_levels = 5;
    std::ranges::nth_element(histogram, histogram.begin() + few_levels, std::greater{});
    tones.flat_share = std::accumulate(histogram.begin(), histogram.begin() + few_levels, 0.0) / all.count;
    return tones;
}

Bitmap at_or_below(const Image& image, int level) {
    if (image.layout == Layout::palette1) return packed_at_or_below(image, level);
    if (image.layout == Layout::grey) return grey_at_or_below(image, level);
    return grey_at_or_below(to_grey(image), level);
}

} // namespace diorama
