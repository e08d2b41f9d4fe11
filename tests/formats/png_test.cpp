#include "formats/image/png.hpp"

#include "base/random.hpp"
#include "formats/image/gif.hpp"
#include "formats/image/png_reader.hpp"
#include "support/shell.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

using namespace diorama;

namespace {

/// Every third row repeats the one above, since those are stored differently.
Image speckled(int width, int height, Layout layout, std::uint64_t seed = 1) {
    Image image = Image::filled(width, height, layout);
    Random random(seed);
    for (std::uint8_t& byte : image.bytes) byte = static_cast<std::uint8_t>(random.bits());
    for (int y = 2; y < height; y += 3) std::memcpy(image.row(y), image.row(y - 1), image.row_bytes());
    for (int index = 0; image.has_palette() && index < 1 << bits_per_pixel(layout); ++index)
        image.palette.push_back({static_cast<std::uint8_t>(index), 7, static_cast<std::uint8_t>(255 - index)});
    return image;
}

/// Adds the file as it comes out at this depth of the stack, and at `deeper` more that lie 64 KB apart.
void encode_down_the_stack(const Image& image, int deeper, std::set<std::string>& files) {
    std::array<volatile char, 1 << 16> spacer;
    files.insert(encode_png(image));
    if (deeper > 0) encode_down_the_stack(image, deeper - 1, files);
    spacer.back() = 1;
}

} // namespace

TEST_CASE("a PNG in any layout reads back as it was, in one band or several") {
    for (const Layout layout :
         {Layout::grey, Layout::rgb, Layout::palette8, Layout::palette4, Layout::palette2, Layout::palette1}) {
        for (const Image& image : {speckled(1, 1, layout), speckled(13, 7, layout), speckled(901, 700, layout)})
            CHECK(pixel_hash(read_png(encode_png(image)).image) == pixel_hash(image));
    }
}

TEST_CASE("the bytes of a PNG do not depend on where in memory it is compressed") {
    // ISA-L's slip shows about once in 8,000 tries, on a picture whose first pixels come again.
    std::size_t unsteady = 0;
    for (std::uint64_t seed = 1; seed <= 1500; ++seed) {
        Image image = Image::filled(600, 1, Layout::grey);
        std::copy_n(speckled(16, 1, Layout::grey, seed).row(0), 16, image.row(0));
        std::copy_n(image.row(0) + 1, 8, image.row(0) + 30);
        std::set<std::string> files;
        encode_down_the_stack(image, 30, files);
        unsteady += files.size() - 1;
    }
    CHECK(unsteady == 0);
}

TEST_CASE("transparency is kept, in a palette and in RGBA") {
    Image indexed = Image::filled(1, 1, Layout::palette8);
    indexed.palette = {colors::black.with_alpha(0), colors::black};
    CHECK(read_png(encode_png(indexed)).image.at(0, 0) == colors::black.with_alpha(0));
    CHECK(read_png(encode_png(Image::filled(1, 1, Layout::rgba, 9))).image.at(0, 0) == Color{9, 9, 9, 9});
}

TEST_CASE("an APNG counts its frames, numbers its chunks, and shows its first frame to a plain reader") {
    using namespace std::string_view_literals;
    const Image first = speckled(20, 10, Layout::palette8);
    std::string file;
    ApngWriter writer(append_to(file), first, 2, 12.5);
    writer.add(compress_png_pixels(first));
    writer.add(compress_png_pixels(speckled(20, 10, Layout::palette8, 2)));

    CHECK(pixel_hash(read_png(file).image) == pixel_hash(first));
    for (const std::string_view part :
         {"acTL\0\0\0\2\0\0\0\0"sv, "fcTL\0\0\0\0"sv, "fcTL\0\0\0\1"sv, "fdAT\0\0\0\2"sv, "IEND"sv})
        CHECK(file.find(part) != std::string::npos);
    CHECK(file.substr(file.find("fcTL") + 24, 4) == "\0\x64\x04\xe2"sv); // 100 / 1250 of a second
}

TEST_CASE("a GIF holds its frames, at a rate that rounding does not shift") {
    const std::vector frames{speckled(90, 70, Layout::palette8, 1), speckled(90, 70, Layout::palette8, 2),
                             speckled(90, 70, Layout::palette8, 3)};
    std::string file;
    GifWriter writer(append_to(file), frames[0], frames.size(), 30);
    for (const Image& frame : frames) writer.add(compress_gif_pixels(frame));
    const testing::Shell shell;
    shell.write("a.gif", file);

    GifFileType* const gif = DGifOpenFileName(shell.path("a.gif").c_str(), nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    REQUIRE(gif->ImageCount == 3);
    int hundredths = 0;
    for (int index = 0; index < 3; ++index) {
        const std::vector<std::uint8_t>& pixels = frames[static_cast<std::size_t>(index)].bytes;
        CHECK(std::equal(pixels.begin(), pixels.end(), gif->SavedImages[index].RasterBits));
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, index, &control);
        hundredths += control.DelayTime;
    }
    CHECK(hundredths == 10);
    CHECK(file.find("NETSCAPE2.0") != std::string::npos);
    DGifCloseFile(gif, nullptr);
}
