#include "wire/output/fading.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace diorama::wire {
namespace {

/// The share of the paper that lines cover, counted in a coarse grid. It is above 1 where they lie on each other.
class InkDensity {
public:
    InkDensity(const Image& plane, std::span<const Stroke> strokes, double width_px)
        : cell_px_(static_cast<float>(8 * std::max(width_px, 1.0))),
          last_(glm::vec2(plane.width, plane.height) / cell_px_), columns_(static_cast<std::size_t>(last_.x) + 2),
          cells_(columns_ * (static_cast<std::size_t>(last_.y) + 2)) {
        const float share_per_px = static_cast<float>(width_px) / (cell_px_ * cell_px_);
        for (const Stroke& stroke : strokes) {
            for_each_piece(stroke, 1, [&](const Stroke& piece) {
                const float ink = glm::distance(piece.from, piece.to) * share_per_px;
                for_each_cell(piece, [&](std::size_t cell, float weight) { cells_[cell] += ink * weight; });
            });
        }
    }

    /// Calls `visit(piece)` for equal pieces of a stroke, none longer than so many cells.
    template <class Visit>
    void for_each_piece(const Stroke& stroke, float cells, const Visit& visit) const {
        const int count = 1 + static_cast<int>(glm::distance(stroke.from, stroke.to) / (cells * cell_px_));
        const glm::vec2 step = (stroke.to - stroke.from) / static_cast<float>(count);
        glm::vec2 from = stroke.from;
        for (int done = 1; done <= count; ++done) {
            const glm::vec2 to = done == count ? stroke.to : stroke.from + step * static_cast<float>(done);
            visit(Stroke{std::exchange(from, to), to});
        }
    }

    [[nodiscard]] float round(const Stroke& piece) const {
        float density = 0;
        for_each_cell(piece, [&](std::size_t cell, float weight) { density += cells_[cell] * weight; });
        return density;
    }

private:
    /// The four round the middle of a piece, with weights that change smoothly as it moves.
    template <class Visit>
    void for_each_cell(const Stroke& piece, const Visit& visit) const {
        const glm::vec2 place = glm::clamp((piece.from + piece.to) / (2 * cell_px_), glm::vec2(0), last_);
        const glm::uvec2 cell(place);
        const glm::vec2 far = place - glm::vec2(cell);
        const std::size_t first = cell.y * columns_ + cell.x;
        visit(first, (1 - far.x) * (1 - far.y));
        visit(first + 1, far.x * (1 - far.y));
        visit(first + columns_, (1 - far.x) * far.y);
        visit(first + columns_ + 1, far.x * far.y);
    }

    float cell_px_;
    glm::vec2 last_;
    std::size_t columns_;
    std::vector<float> cells_;
};

} // namespace

void cover_fading_lines(Image& plane, std::span<const Stroke> strokes, const Pen& pen, const Fading& fading) {
    constexpr std::size_t steps = 32;
    const InkDensity density(plane, strokes, pen.width_px);
    std::array<std::vector<Stroke>, steps + 1> by_strength;
    for (const Stroke& stroke : strokes) {
        density.for_each_piece(stroke, 2, [&](const Stroke& piece) {
            const double strength = fading.most_ink / std::max<double>(density.round(piece), fading.most_ink);
            by_strength[static_cast<std::size_t>(std::max(strength, fading.least_strength) * steps)].push_back(piece);
        });
    }
    for (std::size_t step = 1; step <= steps; ++step)
        cover_lines(plane, by_strength[step], {pen.width_px, static_cast<std::uint8_t>(pen.strength * step / steps)});
}

} // namespace diorama::wire
