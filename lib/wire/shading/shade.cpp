#include "wire/shading/shade.hpp"

#include "base/parallel.hpp"
#include "wire/shading/tile_painter.hpp"

#include <atomic>

namespace diorama::wire {
namespace {

/// What may show in one tile, in the order of drawing.
struct Bin {
    /// The facets of one patch.
    struct Run {
        const Patch* patch = nullptr;
        std::size_t end = 0;
    };

    std::vector<std::uint32_t> opaque;
    std::vector<Run> runs;
    std::vector<std::pair<Vec3, Color>> dots;
    std::vector<std::uint32_t> blended;

    [[nodiscard]] bool is_empty() const { return opaque.empty() && dots.empty() && blended.empty(); }
};

/// A bin for each tile of the picture, row by row.
class Bins {
public:
    Bins(const Screen& screen, const ShadeOptions& options)
        : screen_(screen), count_((options.size + (Tile::side - 1)) / Tile::side),
          bins_(static_cast<std::size_t>(count_.x * count_.y)), patches_(screen.patches_from_the_front()) {
        add_facets();
        for (const auto& [vertex, color] : screen.subject().surface.dots) {
            screen.with_segment({vertex, vertex}, [&, ink = color](const Segment& point) {
                for_each_bin(Box2{point.from, point.from}.grown(options.dot_size_px / 2),
                             [&](Bin& bin) { bin.dots.emplace_back(point.from, ink); });
            });
        }
    }

    [[nodiscard]] glm::ivec2 count() const { return count_; }
    [[nodiscard]] const Bin& at(int column, int row) const {
        return bins_[static_cast<std::size_t>(row) * count_.x + column];
    }

private:
    template <class Visit>
    void for_each_bin(const Box2& box, const Visit& visit) {
        const glm::ivec2 first = glm::max(glm::ivec2(box.low), 0) / Tile::side;
        const glm::ivec2 last = glm::min(glm::max(glm::ivec2(box.high), 0) / Tile::side, count_ - 1);
        for (int row = first.y; row <= last.y; ++row)
            for (int column = first.x; column <= last.x; ++column)
                visit(bins_[static_cast<std::size_t>(row) * count_.x + column]);
    }

    void add_facets() {
        const Surface& surface = screen_.subject().surface;
        const auto is_blended = [](const FaceMaterial& material) { return material.opacity == Opacity::blended; };
        const bool any_blended = std::ranges::any_of(surface.materials, is_blended);
        const auto box_of = [](const Facet& facet) { return Box2{bounds_of(facet).low, bounds_of(facet).high}; };
        std::vector<std::pair<double, std::uint32_t>> blended;
        for (const Patch& patch : patches_) {
            screen_.for_each_facet(patch.begin, patch.end, [&](std::uint32_t number, const Facet& facet) {
                if (any_blended && is_blended(surface.material_of(screen_.triangle_of(number))))
                    return void(blended.emplace_back(facet[0].z + facet[1].z + facet[2].z, number));
                for_each_bin(box_of(facet), [&](Bin& bin) {
                    if (bin.runs.empty() || bin.runs.back().patch != &patch) bin.runs.push_back({&patch});
                    bin.opaque.push_back(number);
                    bin.runs.back().end = bin.opaque.size();
                });
            });
        }
        std::ranges::sort(blended, std::greater());
        for (const auto& entry : blended)
            for_each_bin(box_of(screen_.facet(entry.second)), [&](Bin& bin) { bin.blended.push_back(entry.second); });
    }

    const Screen& screen_;
    glm::ivec2 count_;
    std::vector<Bin> bins_;
    std::vector<Patch> patches_;
};

void paint_bin(Tile& tile, const Bin& bin, const Screen& screen, double dot_size_px) {
    const Lighting lighting(screen.camera());
    std::size_t begin = 0;
    for (const auto& [patch, end] : bin.runs) {
        if (!tile.hides(patch->bounds))
            paint_facets(tile, screen, lighting, std::span(bin.opaque).subspan(begin, end - begin));
        begin = end;
    }
    for (const auto& [centre, color] : bin.dots) paint_dot(tile, centre, dot_size_px, color);
    paint_blended_facets(tile, screen, lighting, bin.blended);
}

Image blank_picture(const ShadeOptions& options) {
    Image picture = Image::filled(options.size.x, options.size.y, options.layout, options.background.red);
    if (chroma(options.background) == 0 && options.layout != Layout::rgba) return picture;
    write_pixels(picture, {0, 0},
                 std::vector(static_cast<std::size_t>(picture.width), premultiplied(options.background)));
    for (int y = 1; y < picture.height; ++y) std::copy_n(picture.row(0), picture.row_bytes(), picture.row(y));
    return picture;
}

} // namespace

Shading shade(const Screen& screen, const ShadeOptions& options) {
    const Bins bins(screen, options);
    Image picture = blank_picture(options);
    std::atomic<bool> has_marks = false;
    parallel_for(static_cast<std::size_t>(bins.count().y), 1, [&](std::size_t row, std::size_t) {
        const auto tile = std::make_unique_for_overwrite<Tile>();
        for (int column = 0; column < bins.count().x; ++column) {
            const Bin& bin = bins.at(column, static_cast<int>(row));
            if (bin.is_empty()) continue;
            const glm::ivec2 low = glm::ivec2(column, row) * Tile::side;
            tile->reset(low, glm::min(low + Tile::side, options.size), premultiplied(options.background));
            paint_bin(*tile, bin, screen, options.dot_size_px);
            tile->resolve(picture);
            if (!has_marks && tile->has_marks()) has_marks = true;
        }
    });
    return {std::move(picture), !has_marks};
}

bool is_grey(const Surface& surface) {
    const auto is_plain_grey = [](const FaceMaterial& material) {
        return !material.texture && chroma(material.color) == 0;
    };
    return surface.colors.empty() && surface.dots.empty() && std::ranges::all_of(surface.materials, is_plain_grey);
}

} // namespace diorama::wire
