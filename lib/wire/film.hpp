#pragma once

#include "formats/file_format.hpp"
#include "wire/sheet.hpp"
#include "wire/shot.hpp"

#include <functional>

namespace diorama::wire {

struct FilmOptions {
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

/// Draws and encodes the frames of a shot.
class Film {
public:
    /// The scene must outlive the film. Throws Error for a style that the format cannot hold, and as Shot does.
    Film(const Subject& scene, ShotOptions shot, Style style, const FilmOptions& options);

    /// Safe to call from several threads.
    [[nodiscard]] Frame frame(std::size_t number) const;

    /// A function that takes `count` frames in order, and writes them to `sink` as one stream or animation.
    [[nodiscard]] std::function<void(const Frame&)> reel(const Sink& sink, std::size_t count) const;

private:
    const Subject& scene_;
    Style style_;
    FilmOptions options_;
    Shot shot_;
};

} // namespace diorama::wire
