#include "extract/markers/dots.hpp"

#include "base/maths.hpp"
#include "extract/measures.hpp"

#include <cmath>

namespace diorama::extract {
namespace {

constexpr double least_dab_px = 4;

/// A mark as the ellipse of the same moments.
struct Blob {
    Vec2 centre{};
    Vec2 axis{1, 0};
    double length = 0;
    double breadth = 0;
    double area = 0;
    int strength = 0;
};

Blob blob_of(const ColorMark& mark) {
    Blob blob{.centre = mark.centre, .area = static_cast<double>(mark.shape.area), .strength = mark.strength};
    Vec2 sum{};
    Vec3 products{}; // xx, yy, xy
    for (const Run& run : mark.shape.runs) {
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
    return blob;
}

bool is_dot(const Blob& blob, const Region& shape, const Image& image) {
    constexpr double shapeless_px = 7; // too few pixels to have a shape
    constexpr double longest_in_any_picture_px = 32;
    constexpr double longest_share_of_picture = 0.06;
    constexpr double most_touching = 4;
    constexpr double least_fill = 0.75; // of the ellipse: 0.95 for a square, 0.85 for two discs, far less for letters
    // A solid dot has the rim of its box. A number or a sign in it, as on maps, adds to that.
    const Pixel size = shape.high - shape.low + 1;
    const bool is_solid = static_cast<double>(shape.perimeter) < 2.1 * (size.x + size.y) + 12;
    const double longest =
        std::max(longest_in_any_picture_px, longest_share_of_picture * std::max(image.width, image.height));
    return blob.length <= shapeless_px || (is_solid && blob.length <= std::min(longest, most_touching * blob.breadth) &&
                                           blob.area >= least_fill * maths::pi / 4 * blob.length * blob.breadth);
}

/// Coloured lettering falls apart into crumbs. Beside dabs of a brush, they are both smaller and paler.
void remove_crumbs(std::vector<Blob>& blobs) {
    constexpr double most_share_of_strength = 0.85;
    if (blobs.empty()) return;
    const Blob dab = std::ranges::max(blobs, {}, &Blob::strength);
    if (dab.breadth < least_dab_px || dab.strength < clear_mark_strength) return;
    std::erase_if(blobs, [&](const Blob& blob) {
        return 2 * blob.area < dab.area && blob.strength < most_share_of_strength * dab.strength;
    });
}

std::vector<Blob> blobs_of(const std::vector<ColorMark>& marks, Hue hue, const Image& image) {
    std::vector<Blob> blobs;
    for (const ColorMark& mark : marks)
        if (mark.hue == hue)
            if (const Blob blob = blob_of(mark); is_dot(blob, mark.shape, image)) blobs.push_back(blob);
    remove_crumbs(blobs);
    return blobs;
}

/// If some were made with the brush of the waypoints, the others are part of the map under them.
void keep_dabs(std::vector<Blob>& blobs, double brush) {
    const auto is_unlike = [&](const Blob& blob) { return blob.area > 2 * brush || 2 * blob.area < brush; };
    if (!std::ranges::all_of(blobs, is_unlike)) std::erase_if(blobs, is_unlike);
}

/// The area of one dot, or 0 where they were not all made with one brush.
double brush_area(const std::vector<Blob>& blobs) {
    constexpr double most_variation = 1.3;
    std::vector<double> areas;
    for (const Blob& blob : blobs)
        if (blob.strength >= clear_mark_strength) areas.push_back(blob.area);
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
        dots.push_back({.hue = hue, .centre = blob.centre + (index - (count - 1) / 2.0) * spacing * blob.axis});
}

} // namespace

std::vector<Vec2> Dots::centres_of(Hue hue) const {
    std::vector<Vec2> centres;
    for (const Dot& dot : all)
        if (dot.hue == hue) centres.push_back(dot.centre);
    return centres;
}

Dots find_dots(const Image& image) {
    constexpr std::size_t fewest_dabs = 4;
    constexpr int pure = 250;
    const std::vector<ColorMark> marks = find_color_marks(image);
    Dots dots;
    double lead_of_dots = 0; // their area, less that of all other colour
    for (const ColorMark& mark : marks) lead_of_dots -= static_cast<double>(mark.shape.area);
    double brush = 0;
    for (const Hue hue : {Hue::green, Hue::blue, Hue::red, Hue::magenta}) {
        std::vector<Blob> blobs = blobs_of(marks, hue, image);
        if (hue == Hue::green && !blobs.empty()) {
            brush = brush_area(blobs);
            const int weakest = std::ranges::min(blobs, {}, &Blob::strength).strength;
            const bool many = blobs.size() >= fewest_dabs;
            dots.deliberate = many && brush > 0 && (brush >= maths::square(least_dab_px) || weakest >= pure);
            dots.pure = weakest >= pure;
            dots.unmistakable = many || dots.pure;
        }
        if (dots.deliberate && hue != Hue::green) keep_dabs(blobs, brush);
        for (const Blob& blob : blobs) {
            add_dots(dots.all, blob, hue, hue == Hue::green || hue == Hue::magenta ? brush : 0);
            lead_of_dots += 2 * blob.area;
            dots.faint = dots.faint || blob.strength < clear_mark_strength;
        }
    }
    dots.deliberate = dots.deliberate || lead_of_dots > 0;
    return dots;
}

} // namespace diorama::extract
