#pragma once

#include "base/io/sink.hpp"
#include "formats/file_format.hpp"
#include "wire/camera/shot.hpp"
#include "wire/output/palette.hpp"
#include "wire/output/svg_page.hpp"
#include "wire/strokes/dashes.hpp"

#include <functional>

namespace diorama::wire {

struct OutputOptions {
    Format format = Format::png; ///< PNG, SVG, APNG, GIF or raw.
    double frames_per_second = 25;
    std::optional<Paper> paper;
    bool hashes_pixels = false;
};

struct Frame {
    std::string bytes; ///< A whole PNG or SVG file, rows of RGB, or what an animation stores of the frame.
    std::string pixel_hash;
    bool is_blank = false;
};

/// Takes a subject through the stages of each frame: camera, visibility, strokes, shading and output.
class Renderer {
public:
    /// The subject must outlive the renderer. Throws Error for a style that the format cannot hold, and as Shot does.
    Renderer(const Subject& subject, ShotOptions shot, Style style, const OutputOptions& output);

    /// Safe to call from several threads.
    [[nodiscard]] Frame frame(std::size_t number) const;

    /// A function that takes `count` frames in order, and writes them to `sink` as one stream or animation.
    [[nodiscard]] std::function<void(const Frame&)> frame_writer(const Sink& sink, std::size_t count) const;

private:
    struct Drawing {
        Image picture;
        bool is_blank = false;
    };

    [[nodiscard]] bool is_vector() const { return output_.format == Format::svg; }
    [[nodiscard]] Screen screen_of(std::size_t number, Size size) const;
    [[nodiscard]] std::vector<Linework> lines_on(const Screen& screen) const;
    [[nodiscard]] Drawing draw(std::size_t number, Size size) const;
    void fix_dashes();
    void choose_palette();

    const Subject& subject_;
    Style style_;
    OutputOptions output_;
    Shot shot_;
    Image layout_;                          ///< The size, layout and palette of every frame, without pixels.
    std::vector<FixedDashes> fixed_dashes_; ///< In an animation, for each layer.
    std::optional<Palette> palette_;        ///< For a shaded GIF.
};

} // namespace diorama::wire
