#include "wire/visibility/depth_map.hpp"

namespace diorama::wire {
namespace {

/// The map's pixels round the screen's bounds: room for the facets that reach past them, and for a line's neighbours.
constexpr double border_px = 5;

/// A facet seen nearly edge on is set back no further than this behind its farthest corner, in pixels' widths.
/// Further, and lines would show through it; less, and facets smaller than a pixel would hide their neighbours' edges.
constexpr double greatest_setback_px = 4;

/// A gap between hidden stretches that is shorter than this comes from facets that no pixel recorded.
constexpr double shortest_gap_px = 0.5;

constexpr int short_line_samples = 8;

/// The map's pixels to one of the picture. Where most facets are large, a quarter as many still record them all.
double scale_for(const Screen& screen, std::span<const Patch> patches) {
    constexpr std::size_t few_facets = 2000; // quickly drawn at any scale
    if (screen.facet_count() <= few_facets) return 1;
    constexpr double large_area_px = 8;
    std::ptrdiff_t more_large_than_small = 0;
    for (const Patch& patch : patches) {
        screen.for_each_facet(patch.begin, patch.begin + 1, [&](std::uint32_t, const Facet& facet) {
            const double area = std::abs(cross(Vec2(facet[1] - facet[0]), Vec2(facet[2] - facet[0]))) / 2;
            more_large_than_small += area >= large_area_px ? 1 : -1;
        });
    }
    return more_large_than_small > 0 ? 0.5 : 1;
}

} // namespace

DepthMap::DepthMap(const Screen& screen) : screen_(screen) {
    const std::vector<Patch> patches = screen.patches_from_the_front();
    scale_ = {Vec2(scale_for(screen, patches)), 1};
    origin_ = {glm::floor(screen.bounds().low * scale_.x) - border_px + 0.5, 0};
    const Vec2 size = glm::ceil(Vec2(on_map({screen.bounds().high, 0})) + border_px) + 1.0;
    setback_limit_ = 1 / (1 + greatest_setback_px / scale_.x * screen.pixel_depth());
    width_ = static_cast<std::ptrdiff_t>(size.x);
    nearness_.resize(static_cast<std::size_t>(size.x * size.y) + lanes::count);
    facets_ = std::make_unique_for_overwrite<std::uint32_t[]>(nearness_.size());
    sights_.resize(screen.subject().positions.size());
    for (const std::uint32_t vertex : screen.subject().line_ends)
        sights_[vertex] = static_cast<std::uint8_t>(Sight::unknown);
    lanes::for_this_processor([&] { fill_all(patches); });
    for (std::uint8_t& sight : sights_) sight = sight == 0 ? static_cast<std::uint8_t>(Sight::unknown) : sight;
}

void DepthMap::fill_all(std::span<const Patch> patches) {
    FacetScans scans;
    for (const Patch& patch : patches) {
        if (hides(patch.bounds)) {
            screen_.for_each_facet(patch.begin, patch.end,
                                   [&](std::uint32_t number, const Facet&) { note(number, Sight::hidden); });
            continue;
        }
        scans.clear();
        screen_.for_each_facet(patch.begin, patch.end,
                               [&](std::uint32_t number, const Facet& facet) { scans.add(number, facet); });
        scans.set_up(scale_.x, Vec2(origin_), setback_limit_);
        for (std::size_t at = 0; at < scans.size(); ++at) note(scans.numbers[at], fill(scans, at));
    }
}

inline void DepthMap::note(std::uint32_t facet, Sight sight) {
    const Triangle corners = screen_.subject().triangles[screen_.triangle_of(facet)];
    for (const std::uint32_t vertex : corners) sights_[vertex] |= static_cast<std::uint8_t>(sight);
}

void DepthMap::note_overdrawn(lanes::Ints facets, unsigned which) {
    for (; which != 0; which &= which - 1)
        note(static_cast<std::uint32_t>(facets[std::countr_zero(which)]), Sight::unknown);
}

bool DepthMap::hides(const Box3& box) const {
    const glm::ivec2 first = glm::floor(Vec2(on_map(box.low)));
    const glm::ivec2 end = glm::ceil(Vec2(on_map(box.high))) + 1.0;
    // A patch in scattered pieces may be quicker drawn than searched for.
    constexpr int most_pixels = 1 << 14;
    if ((end.x - first.x) * (end.y - first.y) > most_pixels) return false;
    const auto nearest = static_cast<float>(box.high.z * (1 + screen_.tolerance()));
    for (int y = first.y; y < end.y; ++y) {
        lanes::Ints behind{};
        for (int x = first.x; x < end.x; x += lanes::count)
            behind |= lanes::load<lanes::Floats>(nearness_.data() + y * width_ + x) < nearest;
        if (lanes::any(behind)) return false;
    }
    return true;
}

inline Sight DepthMap::fill(const FacetScans& scans, std::size_t at) {
    using lanes::Floats, lanes::Ints;
    constexpr int rows_ahead = 4; // within the border
    const Floats well_before = lanes::all(scans.nearest[at] * static_cast<float>(1 + screen_.tolerance()));
    const Ints numbers = Ints{} + static_cast<std::int32_t>(scans.numbers[at]);
    const std::ptrdiff_t width = width_;
    float* row = nearness_.data() + scans.first_rows[at] * width;
    std::uint32_t* facet_row = facets_.get() + scans.first_rows[at] * width;
    Ints loses{};
    Ints may_show{};
    scans.for_each_row(at, [&](std::int64_t x, std::int64_t end, const auto& nearness_from) {
        __builtin_prefetch(row + x + rows_ahead * width);
        __builtin_prefetch(facet_row + x + rows_ahead * width);
        do {
            const Floats fresh = nearness_from(x);
            const auto old = lanes::load<Floats>(row + x);
            const auto old_numbers = lanes::load<Ints>(facet_row + x);
            const Ints is_inside = Ints{0, 1, 2, 3} < static_cast<std::int32_t>(end - x);
            const Ints wins = (fresh > old) & is_inside;
            loses |= is_inside ^ wins;
            may_show |= is_inside & (old < well_before);
            if (const unsigned overdrawn = lanes::bits(wins & (old > 0)); overdrawn != 0) [[unlikely]]
                note_overdrawn(old_numbers, overdrawn);
            lanes::store(row + x, wins ? fresh : old);
            lanes::store(facet_row + x, wins ? numbers : old_numbers);
            x += lanes::count;
        } while (x < end);
        row += width;
        facet_row += width;
    });
    const auto bit = [](Sight sight, bool holds) { return static_cast<int>(sight) * static_cast<int>(holds); };
    return static_cast<Sight>(bit(Sight::visible, lanes::any(may_show)) | bit(Sight::hidden, lanes::any(loses)) |
                              bit(Sight::unknown, scans.is_sliver(at)));
}

/// Points along a segment, a pixel or less apart. Each has two pixels: in the nearest row or column along the segment,
/// those that it passes between.
class DepthMap::Samples {
public:
    Samples(const Segment& segment, const DepthMap& map) : width_(map.width_) {
        const Vec3 way = (segment.to - segment.from) * map.scale_;
        const int is_steep = std::abs(way.y) > std::abs(way.x) ? 1 : 0;
        count_ = 1 + static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)));
        across_ = width_ - is_steep * (width_ - 1);
        const Vec3 step = way * (1.0 / count_);
        const Vec3 first = map.on_map(segment.from) + step / 2.0;
        place_ = (Vec2(first) + Vec2(1 - is_steep, is_steep) / 2.0) * one;
        step_ = Vec2(step) * one;
        limit_ = first.z * (1 + map.screen_.tolerance());
        limit_step_ = step.z * (1 + map.screen_.tolerance());
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] std::array<std::size_t, 2> pixels() const {
        const auto first = static_cast<std::size_t>((place_.y >> 32) * width_ + (place_.x >> 32));
        return {first, first + static_cast<std::size_t>(across_)};
    }
    /// What is nearer than this is in front of the point.
    [[nodiscard]] double limit() const { return limit_; }

    void advance() {
        place_ += step_;
        limit_ += limit_step_;
    }

private:
    static constexpr double one = 0x1p32; ///< Places have 32 bits of fraction.

    std::ptrdiff_t width_;
    std::ptrdiff_t across_;
    int count_;
    glm::vec<2, std::int64_t> place_;
    glm::vec<2, std::int64_t> step_;
    double limit_;
    double limit_step_;
};

void DepthMap::find_hidden(const Segment& segment, Cover& hidden) const {
    const Samples samples(segment, *this);
    hidden.reset(shortest_gap_px / samples.count());
    // Many lines are wholly hidden, which a pass without branches finds out.
    int pixels_in_front = 0;
    Samples sample = samples;
    for (int left = samples.count(); left > 0; --left, sample.advance())
        for (const std::size_t pixel : sample.pixels()) pixels_in_front += nearness_[pixel] > sample.limit() ? 1 : 0;
    if (pixels_in_front == 2 * samples.count()) return hidden.add({0, 1});
    if (pixels_in_front == 0 && samples.count() <= short_line_samples) {
        // Only a wall that is thinner than the setback can hide it, and that would lie at its middle too.
        sample = samples;
        for (int left = samples.count() / 2; left > 0; --left) sample.advance();
        std::array<std::uint32_t, 2> facets{};
        std::size_t count = 0;
        for (const std::size_t pixel : sample.pixels())
            if (nearness_[pixel] > 0) facets[count++] = facets_[pixel];
        add_hidden_spans(segment, screen_, std::span(facets).first(count), hidden);
        if (hidden.is_empty()) return;
    }
    test_facets(segment, samples, hidden);
}

void DepthMap::test_facets(const Segment& segment, Samples samples, Cover& hidden) const {
    const double share = 1.0 / samples.count();
    std::array<std::uint32_t, 32> facets; // those to test; not cleared
    std::size_t count = 0;
    std::array<std::uint32_t, 2> last{UINT32_MAX, UINT32_MAX};
    int run_start = 0; // of samples that are behind both their pixels
    for (int index = 0; index < samples.count(); ++index, samples.advance()) {
        const std::array<std::size_t, 2> pixels = samples.pixels();
        if (std::min(nearness_[pixels[0]], nearness_[pixels[1]]) > samples.limit()) continue;
        if (run_start < index) hidden.add({run_start * share, index * share});
        run_start = index + 1;
        for (const std::size_t pixel : pixels) {
            const std::uint32_t facet = nearness_[pixel] > 0 ? facets_[pixel] : last[0];
            const unsigned is_new = static_cast<unsigned>(facet != last[0]) & static_cast<unsigned>(facet != last[1]);
            const std::uint32_t if_new = 0 - is_new; // a mask, since the compiler would otherwise branch
            last = {last[0] ^ ((last[0] ^ facet) & if_new), last[1] ^ ((last[1] ^ last[0]) & if_new)};
            facets[count] = facet;
            count += is_new;
        }
        if (count + pixels.size() > facets.size())
            add_hidden_spans(segment, screen_, std::span(facets).first(std::exchange(count, 0)), hidden);
    }
    if (run_start < samples.count()) hidden.add({run_start * share, 1});
    add_hidden_spans(segment, screen_, std::span(facets).first(count), hidden);
}

} // namespace diorama::wire
