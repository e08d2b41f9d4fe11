#include "wire/film.hpp"

#include "base/error.hpp"
#include "formats/image/gif.hpp"
#include "formats/image/png.hpp"
#include "wire/overlaps.hpp"
#include "wire/raster.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::wire {
namespace {

/// How far ink reaches from the middle of a line or a dot.
double reach_px(const Style& style) {
    return std::max(style.line_width_px, style.dot_size_px) / 2 + 1;
}

bool has_faint_lines(const Style& style) {
    return style.hidden == Hidden::dim || std::min(style.line_width_px, style.dot_size_px) < 1 ||
           std::ranges::any_of(style.inks, [](Color ink) { return ink.alpha < 255; });
}

std::string encode(Image image, Format format) {
    switch (format) {
    case Format::apng: return compress_png_pixels(image);
    case Format::gif: return compress_gif_pixels(image);
    case Format::raw: {
        const Image rgb = to_rgb(std::move(image));
        return {reinterpret_cast<const char*>(rgb.bytes.data()), rgb.bytes.size()};
    }
    default: return encode_png(image);
    }
}

template <class Writer>
std::function<void(const Frame&)> reel_on(Writer writer) {
    return [writer](const Frame& frame) mutable { writer.add(frame.bytes); };
}

} // namespace

Film::Film(const Subject& scene, ShotOptions shot, Style style, const FilmOptions& options)
    : scene_(scene), style_(std::move(style)), options_(options), shot_(std::move(shot), scene, reach_px(style_)) {
    if (options.format == Format::raw && style_.background.alpha < 255)
        throw Error("--background: raw frames have no transparency", "give a colour, or write PNG frames");
    if (options.format == Format::gif && style_.background.alpha < 255 && has_faint_lines(style_))
        throw Error("--background: a transparent GIF cannot hold faint lines", "give a colour, or write APNG");
    if (options.format == Format::gif && options.frames_per_second > most_gif_frames_per_second)
        throw Error(fmt::format("--fps: a GIF plays at {} or fewer", most_gif_frames_per_second), "write APNG instead");
}

Frame Film::frame(std::size_t number) const {
    const bool is_vector = options_.format == Format::svg;
    const Camera camera = shot_.camera(number);
    std::vector<Linework> parts = trace(scene_, camera,
                                        {.size = shot_.size(),
                                         .overscan_px = is_vector ? 0 : reach_px(style_),
                                         .hidden = style_.hidden,
                                         .precision = is_vector ? Precision::exact : Precision::pixel});
    // In pixels, a line drawn twice does no harm unless it is dashed; and in perspective, lines seldom coincide.
    if (is_vector || (style_.hidden == Hidden::dash && camera.orthographic)) parts = remove_overlaps(std::move(parts));

    Frame frame{.is_blank = is_blank(parts)};
    if (is_vector) {
        write_sheet(parts, style_, shot_.size(), options_.paper, append_to(frame.bytes));
        return frame;
    }
    Image image = rasterise(parts, style_, shot_.size());
    if (options_.hashes_pixels) frame.pixel_hash = pixel_hash(image);
    frame.bytes = encode(std::move(image), options_.format);
    return frame;
}

std::function<void(const Frame&)> Film::reel(const Sink& sink, std::size_t count) const {
    if (options_.format == Format::apng)
        return reel_on(ApngWriter(sink, frame_layout(style_, shot_.size()), count, options_.frames_per_second));
    if (options_.format == Format::gif)
        return reel_on(GifWriter(sink, frame_layout(style_, shot_.size()), count, options_.frames_per_second));
    return [sink](const Frame& frame) { sink(frame.bytes); };
}

} // namespace diorama::wire
