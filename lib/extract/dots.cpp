#include "extract/dots.hpp"

#include "base/maths.hpp"
#include "extract/ground.hpp"
#include "extract/measures.hpp"
#include "vision/regions.hpp"
#include "vision/threshold.hpp"

#include <array>
#include <cmath>
#include <tuple>

namespace diorama::extract {
namespace {

constexpr std::array hues{Hue::blue, Hue::green, Hue::red, Hue::magenta};

/// Strengths of colour, out of 255. JPEG leaves a single pure pixel about 30; a paint program's green has 100.
constexpr int least_strength = 12;
constexpr int clear_strength = 70;

/// How far `color` leans to `hue`; 0 for greys and for hues in between, such as orange or cyan.
int strength_of(Color color, Hue hue) {
    const int red = color.red;
    const int green = color.green;
    const int blue = color.blue;
    const std::array leads{blue - std::max(red, green), green - std::max(red, blue), red - std::max(green, blue),
                           std::min(red, blue) - green};
    // Palettes tint their blues and greens far more than their reds.
    constexpr std::array least_purity_percent{45, 45, 65, 56};
    const auto index = static_cast<std::size_t>(hue);
    return 100 * leads[index] >= least_purity_percent[index] * chroma(color) ? leads[index] : 0;
}

/// The stretches of rows in which some pixel may be of a marker's colour.
std::vector<Run> coloured_stretches(const Image& image) {
    std::vector<Run> stretches;
    if (image.layout == Layout::grey) return stretches;
    std::array<bool, 256> coloured_entry{};
    for (std::size_t entry = 0; entry < image.palette.size(); ++entry)
        coloured_entry[entry] = chroma(image.palette[entry]) >= least_strength;
    const auto is_coloured = [&](const Run& run) {
        const std::uint8_t* const row = image.row(run.y);
        if (image.layout == Layout::rgb)
            return greatest_chroma(row + std::ptrdiff_t{3} * run.begin, run.end - run.begin) >= least_strength;
        if (image.layout != Layout::palette8) return true;
        return std::any_of(row + run.begin, row + run.end, [&](std::uint8_t entry) { return coloured_entry[entry]; });
    };
    if (image.has_palette() && std::ranges::count(coloured_entry, true) == 0) return stretches;

    constexpr int stretch = 64;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; x += stretch)
            if (const Run run{y, x, std::min(x + stretch, image.width)}; is_coloured(run)) stretches.push_back(run);
    return stretches;
}

/// A patch of one hue, as the ellipse of the same moments.
struct Blob {
    Vec2 centre{};
    Vec2 axis{1, 0};
    double length = 0;
    double breadth = 0;
    double area = 0;
    double mean_strength = 0;
    int peak_strength = 0;
};

void fit_ellipse(Blob& blob, const Region& region) {
    Vec2 sum{};
    Vec3 products{}; // xx, yy, xy
    for (const Run& run : region.runs) {
        const double count = run.end - run.begin;
        const Vec2 middle = Vec2((run.begin + run.end - 1) / 2.0, run.y) - blob.centre;
        sum += count * middle;
        // A pixel is a square, not a point: hence the twelfths.
        products +=
            count * Vec3(middle.x * middle.x + count * count / 12, middle.y * middle.y + 1.0 / 12, middle.x * middle.y);
    }
    const Vec2 mean = sum / blob.area;
    const Vec3 spread = products / blob.area - Vec3(mean.x * mean.x, mean.y * mean.y, mean.x * mean.y);
    const double lean = glm::length(Vec2((spread.x - spread.y) / 2, spread.z));
    const double along = (spread.x + spread.y) / 2 + lean;
    blob.length = 4 * std::sqrt(along);
    blob.breadth = 4 * std::sqrt(std::max(along - 2 * lean, 0.0));
    blob.axis =
        unit_or(spread.x >= spread.y ? Vec2(along - spread.y, spread.z) : Vec2(spread.z, along - spread.x), blob.axis);
}

Blob measure(const Image& image, const Region& region, Hue hue) {
    Blob blob{.area = static_cast<double>(region.area)};
    double total = 0;
    for (const Run& run : region.runs)
        for (int x = run.begin; x < run.end; ++x) {
            const int strength = strength_of(image.at(x, run.y), hue);
            total += strength;
            blob.centre += Vec2(x, run.y) * static_cast<double>(strength);
            blob.peak_strength = std::max(blob.peak_strength, strength);
        }
    blob.centre /= total;
    blob.mean_strength = total / blob.area;
    fit_ellipse(blob, region);
    return blob;
}

/// The pixels of one hue, with their strengths.
struct Tint {
    Pixel at;
    int strength;
};
using Tints = std::array<std::vector<Tint>, hues.size()>;

Tints find_tints(const Image& image) {
    Tints tints;
    for (const Run& run : coloured_stretches(image))
        for (int x = run.begin; x < run.end; ++x) {
            const Color color = image.at(x, run.y);
            if (chroma(color) < least_strength) continue;
            for (const Hue hue : hues)
                if (const int strength = strength_of(color, hue); strength >= least_strength)
                    tints[static_cast<std::size_t>(hue)].push_back({{x, run.y}, strength});
        }
    return tints;
}

std::vector<Blob> blobs_above(const Image& image, const std::vector<Tint>& tints, Hue hue, int level) {
    if (tints.empty()) return {};
    Bitmap strong(image.width, image.height);
    for (const Tint& tint : tints)
        if (tint.strength >= level) strong.set(tint.at);
    std::vector<Blob> blobs;
    for (const Region& region : find_regions(strong, Connectivity::eight)) blobs.push_back(measure(image, region, hue));
    return blobs;
}

double longest_dot(const Image& image) {
    constexpr double in_any_picture_px = 32;
    constexpr double share_of_picture = 0.06;
    return std::max(in_any_picture_px, share_of_picture * std::max(image.width, image.height));
}

bool is_compact(const Blob& blob) {
    constexpr double shapeless_px = 7; // too few pixels to have a shape
    constexpr double most_touching = 4;
    constexpr double least_fill = 0.75; // of the ellipse: 0.95 for a square, 0.85 for two discs, far less for letters
    return blob.length <= shapeless_px || (blob.length <= most_touching * blob.breadth &&
                                           blob.area >= least_fill * maths::pi / 4 * blob.length * blob.breadth);
}

/// Whether it is a disc with a number or a sign in it, as on maps.
bool is_badge(const Image& image, const Blob& blob, Hue hue) {
    constexpr double least_breadth_px = 12;
    constexpr double most_stretch = 1.3;
    constexpr double least_share_written = 0.04;
    if (blob.breadth < least_breadth_px || blob.length > most_stretch * blob.breadth) return false;
    const auto reach = static_cast<int>(blob.breadth / 4);
    const Pixel low = glm::max(Pixel(glm::round(blob.centre)) - reach, 0);
    const Pixel high = glm::min(low + 2 * reach, Pixel(image.width, image.height) - 1);
    int written = 0;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            written += static_cast<int>(2 * strength_of(image.at(x, y), hue) < blob.peak_strength);
    return written > least_share_written * maths::square(2 * reach + 1);
}

/// Coloured lettering falls apart into crumbs. Beside dabs of a brush, they are both smaller and paler.
void remove_crumbs(std::vector<Blob>& blobs) {
    constexpr double least_dab_px = 4;
    constexpr double most_share_of_strength = 0.85;
    const auto paint_in = [](const Blob& blob) { return blob.area * blob.mean_strength; };
    if (blobs.empty()) return;
    const Blob dab = std::ranges::max(blobs, {}, &Blob::peak_strength);
    if (dab.breadth < least_dab_px || dab.peak_strength < clear_strength) return;
    std::erase_if(blobs, [&](const Blob& blob) {
        return 2 * paint_in(blob) < paint_in(dab) && blob.peak_strength < most_share_of_strength * dab.peak_strength;
    });
}

std::vector<Blob> dot_blobs(const Image& image, const std::vector<Tint>& tints, Hue hue, int strongest) {
    constexpr int highest_rim = 48;
    const int rim = std::clamp(strongest / 3, least_strength, highest_rim);
    std::vector<Blob> blobs = blobs_above(image, tints, hue, rim);

    // Green dots on green grass show only above the strength of the grass.
    const auto ground = std::ranges::max_element(blobs, {}, &Blob::area);
    if (ground != blobs.end() && ground->breadth > longest_dot(image) &&
        ground->peak_strength > ground->mean_strength + highest_rim)
        blobs = blobs_above(image, tints, hue, static_cast<int>(ground->mean_strength + ground->peak_strength) / 2);

    // JPEG rings a dot with weaker spots, also of the opposite hue.
    const int least_peak = std::min(clear_strength, 2 * strongest / 5);
    std::erase_if(blobs, [&](const Blob& blob) {
        return blob.peak_strength < least_peak || blob.length > longest_dot(image) || !is_compact(blob) ||
               is_badge(image, blob, hue);
    });
    remove_crumbs(blobs);
    return blobs;
}

/// The area of one dot, or 0 where they were not all made with one brush.
double brush_area(const std::vector<Blob>& blobs) {
    constexpr double most_variation = 1.3;
    std::vector<double> areas;
    for (const Blob& blob : blobs)
        if (blob.peak_strength >= clear_strength) areas.push_back(blob.area);
    const double usual = median(areas);
    return usual <= most_variation * quantile(areas, 0.1) ? usual : 0;
}

void add_dots(std::vector<Dot>& dots, const Blob& blob, Hue hue, double brush) {
    constexpr double least_stretch = 1.5;
    const bool several = brush > 0 && blob.length >= least_stretch * blob.breadth && blob.area > least_stretch * brush;
    const int count = several ? static_cast<int>(std::lround(blob.area / brush)) : 1;
    // The spacing at which that many round dots have the blob's spread.
    const double spread = (maths::square(blob.length) - maths::square(blob.breadth)) / 16;
    const double spacing = several ? std::sqrt(12 * spread / (count * count - 1)) : 0;
    for (int index = 0; index < count; ++index)
        dots.push_back({.hue = hue,
                        .centre = blob.centre + (index - (count - 1) / 2.0) * spacing * blob.axis,
                        .radius = blob.breadth / 2,
                        .faint = blob.peak_strength < clear_strength});
}

} // namespace

std::vector<Dot> find_dots(const Image& image) {
    const Tints tints = find_tints(image);
    int strongest = 0;
    for (const auto& of_hue : tints)
        for (const Tint& tint : of_hue) strongest = std::max(strongest, tint.strength);

    std::vector<Dot> dots;
    for (const Hue hue : hues) {
        const std::vector<Blob> blobs = dot_blobs(image, tints[static_cast<std::size_t>(hue)], hue, strongest);
        const double brush = hue == Hue::green || hue == Hue::magenta ? brush_area(blobs) : 0;
        for (const Blob& blob : blobs) add_dots(dots, blob, hue, brush);
    }
    std::ranges::stable_sort(dots, {}, [](const Dot& dot) { return std::tuple(dot.hue, dot.centre.y, dot.centre.x); });
    return dots;
}

} // namespace diorama::extract
