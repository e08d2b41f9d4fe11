// seeds: data/mazes/*.txt
#include "extract/read_course.hpp"
#include "fuzz/fuzz.hpp"

/// The first byte is the width of a picture, and each of the others is a square of three pixels in one of six colours.
void diorama::testing::fuzz(Document document) {
    constexpr int side = 3;
    if (document.bytes.empty()) return;
    const int width = static_cast<unsigned char>(document.bytes.front()) % 64 + 1;
    const int height = static_cast<int>(document.bytes.size() - 1) / width;
    if (height == 0) return;
    Image picture = Image::filled(side * width, side * height, Layout::palette8);
    picture.palette = {colors::white, colors::black, {205, 205, 205}, {0, 0, 255}, {0, 255, 0}, {255, 0, 0}};
    picture.palette.resize(256, colors::black);
    picture.palette[' '] = colors::white;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.row(y)[x] = static_cast<std::uint8_t>(document.bytes[1 + y / side * width + x / side]);
    static_cast<void>(extract::read_course(extract::drawing_of(std::move(picture)), {}));
}
