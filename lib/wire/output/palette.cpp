// After Heckbert, "Color image quantization for frame buffer display", 1982, but the group with the greatest error is
// the one that is split, and at its mean.
#include "wire/output/palette.hpp"

#include "geometry/vector.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

constexpr std::size_t palette_size = 256;
constexpr std::size_t cell_count = 1 << 18; // six bits of each channel

std::size_t cell_of(Color color) {
    return static_cast<std::size_t>(color.red >> 2 << 12 | color.green >> 2 << 6 | color.blue >> 2);
}

Vec3 centre_of(std::size_t cell) {
    return Vec3(cell >> 12, cell >> 6 & 63, cell & 63) * (255.0 / 63);
}

struct Shade {
    Vec3 color;
    double weight = 0;
};

struct Group {
    explicit Group(std::span<Shade> members) : shades(members) {
        double weight = 0;
        for (const Shade& shade : shades) {
            mean += shade.color * shade.weight;
            weight += shade.weight;
        }
        mean /= weight;
        for (const Shade& shade : shades) error += (shade.color - mean) * (shade.color - mean) * shade.weight;
    }

    [[nodiscard]] double worst_error() const { return shades.size() > 1 ? std::max({error.x, error.y, error.z}) : 0; }

    std::span<Shade> shades;
    Vec3 mean{0};
    Vec3 error{0};
};

std::vector<Shade> shades_in(std::span<const Image> samples, Color background) {
    std::vector<std::uint32_t> counts(cell_count);
    for (const Image& sample : samples) {
        std::vector<Color> row(static_cast<std::size_t>(sample.width));
        for (int y = 0; y < sample.height; ++y) {
            sample.read_row(y, row.data());
            for (const Color color : row) counts[cell_of(color)] += color != background && color.alpha >= 128 ? 1 : 0;
        }
    }
    ++counts[cell_of(background)];
    std::vector<Shade> shades;
    for (std::size_t cell = 0; cell < cell_count; ++cell) // the root keeps a colour for small things
        if (counts[cell] > 0) shades.push_back({centre_of(cell), std::sqrt(counts[cell])});
    return shades;
}

} // namespace

Palette::Palette(std::span<const Image> samples, Color background) {
    if (samples.front().layout == Layout::grey) {
        colors_.resize(palette_size);
        for (std::uint8_t level = 0; Color & color : colors_) {
            color = {level, level, level};
            ++level;
        }
        return;
    }
    std::vector<Shade> shades = shades_in(samples, background);
    std::vector<Group> groups{Group(shades)};
    while (groups.size() + 1 < palette_size) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::worst_error);
        if (worst.worst_error() == 0) break;
        const int axis = worst.error.x == worst.worst_error() ? 0 : worst.error.y == worst.worst_error() ? 1 : 2;
        const std::span<Shade> upper = std::ranges::stable_partition(
            worst.shades, [&](const Shade& shade) { return shade.color[axis] < worst.mean[axis]; });
        worst = Group(worst.shades.first(worst.shades.size() - upper.size()));
        groups.emplace_back(upper);
    }
    colors_ = {background};
    for (const Group& group : groups) {
        const glm::vec<3, std::uint8_t> mean(group.mean + 0.5);
        colors_.push_back({mean.x, mean.y, mean.z});
    }
    nearest_ = std::vector<std::atomic<std::uint8_t>>(cell_count);
}

std::uint8_t Palette::index_of(Color color) const {
    if (color == colors_.front() || color.alpha < 128) return 0;
    std::atomic<std::uint8_t>& known = nearest_[cell_of(color)];
    if (const std::uint8_t index = known.load(std::memory_order_relaxed); index != 0) return index;
    const auto distance = [wanted = centre_of(cell_of(color))](Color entry) {
        return length_squared(Vec3(entry.red, entry.green, entry.blue) - wanted);
    };
    const auto index = static_cast<std::uint8_t>(
        std::ranges::min_element(colors_.begin() + 1, colors_.end(), {}, distance) - colors_.begin());
    known.store(index, std::memory_order_relaxed);
    return index;
}

Image Palette::apply(Image picture) const {
    Image indexed{.width = picture.width, .height = picture.height, .layout = Layout::palette8, .palette = colors_};
    if (picture.layout == Layout::grey) {
        indexed.bytes = std::move(picture.bytes);
        return indexed;
    }
    indexed.bytes.resize(indexed.row_bytes() * static_cast<std::size_t>(indexed.height));
    std::vector<Color> row(indexed.row_bytes());
    for (int y = 0; y < picture.height; ++y) {
        picture.read_row(y, row.data());
        std::ranges::transform(row, indexed.row(y), [&](Color color) { return index_of(color); });
    }
    return indexed;
}

} // namespace diorama::wire
