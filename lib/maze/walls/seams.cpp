#include "maze/walls/seams.hpp"

#include "base/maths.hpp"
#include "geometry/vector.hpp"
#include "maze/walls/inks.hpp"
#include "vision/flood.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace diorama::maze {
namespace {

/// In grey levels: more than JPEG and the grain of a scan change a flat colour.
constexpr int least_step = 24;
constexpr int smallest_tile_px = 7;
constexpr int fewest_tiles = 5;
constexpr double most_tiles = 400; ///< Along one side.

/// The lines between the tiles, across one axis.
struct Lines {
    std::vector<int> at; ///< The first pixel of each tile, and the pixel after the last tile.
    int reach = 0;       ///< So many pixels on either side may belong to the seam.
};

using Grid = std::array<Lines, 2>; ///< Columns and rows.

/// The pixel at `across` on the axis, and at `along` on the other.
Pixel pixel_at(int axis, int across, int along) {
    return axis == 0 ? Pixel(across, along) : Pixel(along, across);
}

int level_at(const Image& grey, Pixel at) {
    return grey.row(std::clamp(at.y, 0, grey.height - 1))[std::clamp(at.x, 0, grey.width - 1)];
}

/// For each place on the axis, how much the picture changes just before it. The greatest is 1, and slight ones are 0.
std::vector<double> changes_across(const Image& grey, int axis) {
    constexpr int samples = 150;
    constexpr double slight = 0.08;
    const Pixel size(grey.width, grey.height);
    std::vector<double> changes(static_cast<std::size_t>(size[axis]) + 1);
    for (int along = 0; along < size[1 - axis]; along += size[1 - axis] / samples | 1)
        for (int at = 1; at < size[axis]; ++at) {
            const int step = level_at(grey, pixel_at(axis, at, along)) - level_at(grey, pixel_at(axis, at - 1, along));
            if (std::abs(step) > least_step) changes[at] += std::abs(step);
        }
    const double greatest = std::ranges::max(changes);
    for (double& change : changes) change = change > slight * greatest ? change / greatest : 0;
    return changes;
}

/// The longest period at which the changes keep time, and the first place at which they fall; none if there is none.
std::optional<std::pair<double, double>> find_rhythm(const std::vector<double>& changes) {
    constexpr double least_agreement = 0.72;
    constexpr int tries_per_tile = 16;
    const auto length = static_cast<double>(changes.size());
    // Each change is a hand on a dial, which turns on by its own angle with each try.
    struct Hand {
        Vec2 tip;
        maths::SinCos turn;
    };
    std::vector<Hand> hands;
    double total = 0;
    for (std::size_t at = 0; at < changes.size(); ++at) {
        if (changes[at] == 0) continue;
        hands.push_back(
            {{changes[at], 0}, maths::sin_cos_deg(360 * static_cast<double>(at) / length / tries_per_tile)});
        total += changes[at];
    }
    std::optional<std::pair<double, double>> best;
    double best_agreement = least_agreement;
    for (int count = 1; count < std::min(length / smallest_tile_px, most_tiles) * tries_per_tile; ++count) {
        Vec2 sum{0};
        for (auto& [tip, turn] : hands) sum += tip = tip * turn.cos + Vec2(-tip.y, tip.x) * turn.sin;
        if (count < fewest_tiles * tries_per_tile) continue;
        const double period = length * tries_per_tile / count;
        if (glm::length(sum) > best_agreement * total) {
            best_agreement = glm::length(sum) / total;
            best = {period, period * (maths::atan2(sum.y, sum.x) / (2 * maths::pi) - 1)};
        } else if (best) {
            break;
        }
    }
    return best;
}

/// The longest row of evenly spaced lines at which the picture changes or ends.
std::optional<Lines> find_lines(const Image& grey, int axis) {
    const std::vector<double> changes = changes_across(grey, axis);
    const auto rhythm = find_rhythm(changes);
    if (!rhythm) return {};
    const auto [period, first] = *rhythm;
    const int size = static_cast<int>(changes.size()) - 1;
    Lines lines{.reach = static_cast<int>(period / 7 + 1.5)};
    std::vector<int> row;
    for (int index = 0; first + index * period < size + lines.reach; ++index) {
        const int at = static_cast<int>(std::round(first + index * period));
        const auto is_change = [](double change) { return change > 0; };
        if (std::abs(at) < lines.reach || at > size - lines.reach ||
            (at > 0 && std::any_of(&changes[at - lines.reach], &changes[at + lines.reach], is_change))) {
            row.push_back(at);
        } else {
            row.clear();
        }
        if (row.size() > lines.at.size()) lines.at = row;
    }
    return std::ssize(lines.at) > fewest_tiles ? std::optional(lines) : std::nullopt;
}

/// What lies between two tiles.
struct Seam {
    int level = 0; ///< Of the first tile.
    int step = 0;  ///< From that to the second.
    int ink = 0;   ///< How far the pixels between them stand out from both, in all.
};

Seam seam_at(const Image& grey, int axis, Pixel at, int reach) {
    const auto level = [&](int offset) { return level_at(grey, at + pixel_at(axis, offset, 0)); };
    Seam seam{level(-reach - 1), level(reach) - level(-reach - 1)};
    for (int offset = -reach; offset < reach; ++offset) seam.ink += level(offset) - seam.level - seam.step / 2;
    return {seam.level, std::abs(seam.step), std::abs(seam.ink)};
}

/// The seams before each tile, by its column and row.
std::vector<std::pair<Pixel, Seam>> seams_of(const Image& grey, const Grid& grid) {
    std::vector<std::pair<Pixel, Seam>> all;
    for (const int axis : {0, 1}) {
        const std::vector<int>& across = grid[axis].at;
        const std::vector<int>& along = grid[1 - axis].at;
        for (int line = 1; line + 1 < std::ssize(across); ++line)
            for (int tile = 0; tile + 1 < std::ssize(along); ++tile) {
                // A drawn route may hide the seam at one place.
                std::array<Seam, 3> seams;
                for (int place = 0; place < 3; ++place) {
                    const int at = along[tile] + (along[tile + 1] - along[tile]) * (3 + 2 * place) / 10;
                    seams[place] = seam_at(grey, axis, pixel_at(axis, across[line], at), grid[axis].reach);
                }
                std::ranges::sort(seams, {}, &Seam::ink);
                all.emplace_back(pixel_at(axis, line, tile), seams[1]);
            }
    }
    return all;
}

/// The tiles whose seam is unlike the usual one between two of their colour. Nothing if the tiles hardly differ.
std::optional<std::vector<Pixel>> odd_tiles(const Image& grey, const Grid& grid) {
    constexpr int levels_alike = 32;
    std::vector<std::pair<Pixel, Seam>> seams = seams_of(grey, grid);
    std::ranges::stable_sort(seams, {}, [](const auto& one) { return one.second.step; });
    const int contrast = seams[seams.size() * 7 / 8].second.step;
    if (contrast <= least_step) return {};
    std::erase_if(seams, [](const auto& one) { return one.second.step > least_step; });
    std::map<int, std::vector<int>> inks; // by the level of the tiles
    for (const auto& [tile, seam] : seams) inks[seam.level / levels_alike].push_back(seam.ink);
    for (auto& [level, all] : inks) std::ranges::sort(all);
    std::vector<Pixel> odd;
    for (const auto& [tile, seam] : seams) {
        const std::vector<int>& all = inks[seam.level / levels_alike];
        const auto [least, most] = std::minmax({seam.ink, all[all.size() / 2]});
        if (most - 2 * least >= contrast / 3) odd.push_back(tile);
    }
    return odd;
}

/// Takes the bars of a window off the sides of the grid. Returns whether the rest is tiles whose seams are all alike.
bool trim_to_tiles(const Image& grey, Grid& grid) {
    constexpr int most_trimmed = 8;
    constexpr int broadest_bar = 3; // in tiles
    for (int trimmed = 0; trimmed <= most_trimmed; ++trimmed) {
        const std::optional<std::vector<Pixel>> odd = odd_tiles(grey, grid);
        if (!odd || odd->empty()) return odd.has_value();
        const Pixel last = Pixel(grid[0].at.size(), grid[1].at.size()) - 2;
        const auto odd_beside = [&](Pixel way) {
            const int axis = way.x != 0 ? 0 : 1;
            return std::ranges::count_if(*odd, [&](Pixel tile) {
                return (way[axis] < 0 ? tile[axis] : last[axis] - tile[axis]) < broadest_bar;
            });
        };
        const Pixel way = std::ranges::max(four_ways, {}, odd_beside);
        std::vector<int>& lines = grid[way.x != 0 ? 0 : 1].at;
        if (3 * odd_beside(way) < std::ssize(*odd) || std::ssize(lines) <= 2 * fewest_tiles) return false;
        lines.erase(way.x + way.y < 0 ? lines.begin() : lines.end() - 1);
    }
    return false;
}

/// Gives `tile` the colour of its `core`, but for what is drawn on that, which runs on to the edges.
void fill_tile(Image& tiles, const Image& image, const PixelBox& tile, const PixelBox& core) {
    constexpr int samples = 5;
    std::vector<Color> colors;
    for (int index = 0; index < samples * samples; ++index) {
        const Pixel at = core.low + (core.size() - 1) * Pixel(index % samples, index / samples) / (samples - 1);
        colors.push_back(image.at(at.x, at.y));
    }
    const Color usual = median_color(std::move(colors));
    for (int y = tile.low.y; y <= tile.high.y; ++y)
        for (int x = tile.low.x; x <= tile.high.x; ++x) {
            const Pixel from = glm::clamp({x, y}, core.low, core.high);
            const Color own = image.at(from.x, from.y);
            const Color color = glm::length(difference(own, usual)) > 4 * least_step ? own : usual;
            std::ranges::copy(std::array{color.red, color.green, color.blue}, tiles.row(y) + std::ptrdiff_t{3} * x);
        }
}

} // namespace

std::optional<Image> without_seams(const Image& image) {
    if (image.layout == Layout::palette1) return {};
    const Image grey = to_grey(image);
    Grid grid;
    for (const int axis : {0, 1}) {
        std::optional<Lines> lines = find_lines(grey, axis);
        if (!lines) return {};
        grid[axis] = std::move(*lines);
    }
    if (!trim_to_tiles(grey, grid)) return {};
    const auto& [columns, rows] = grid;
    Image tiles = to_rgb(image);
    const Pixel reach(columns.reach, rows.reach);
    const Pixel last(image.width - 1, image.height - 1);
    // The outermost lines may be a frame, unless the tiles fill the picture.
    PixelBox inside{Pixel(columns.at.front(), rows.at.front()) + reach,
                    Pixel(columns.at.back(), rows.at.back()) - reach - 1};
    if (inside.surrounds(PixelBox{2 * reach, last - 2 * reach})) inside = {{0, 0}, last};
    for (std::size_t row = 1; row < rows.at.size(); ++row)
        for (std::size_t column = 1; column < columns.at.size(); ++column) {
            const Pixel low(columns.at[column - 1], rows.at[row - 1]);
            const Pixel high = Pixel(columns.at[column], rows.at[row]) - 1;
            const PixelBox tile{{column == 1 ? inside.low.x : low.x, row == 1 ? inside.low.y : low.y},
                                {column + 1 == columns.at.size() ? inside.high.x : high.x,
                                 row + 1 == rows.at.size() ? inside.high.y : high.y}};
            fill_tile(tiles, image, tile, {low + reach, high - reach});
        }
    return tiles;
}

} // namespace diorama::maze
