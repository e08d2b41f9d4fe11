// The two compressors that are made for line drawings, judged by independent decoders.
#include "base/random.hpp"
#include "formats/image/decode.hpp"
#include "formats/image/gif.hpp"
#include "formats/image/png.hpp"

#include <doctest/doctest.h>
#include <png.h>

using namespace diorama;

TEST_CASE("drawings of any width and density come back whole from PNG and from GIF") {
    Random random(4);
    for (const int width : {1, 7, 8, 33, 259, 1500}) {
        for (const double ink : {0.0, 0.002, 0.2, 1.0}) {
            Image image = Image::filled(width, 150, Layout::palette8);
            for (std::uint8_t& byte : image.bytes)
                byte = random.chance(ink) ? static_cast<std::uint8_t>(random.bits()) : 0;
            for (int level = 0; level < 256; ++level) image.palette.push_back({static_cast<std::uint8_t>(level), 0, 9});

            const std::string png = encode_png(image, PixelContent::lines);
            png_image reader{.version = PNG_IMAGE_VERSION};
            Image back = Image::filled(image.width, image.height, Layout::rgb);
            REQUIRE(png_image_begin_read_from_memory(&reader, png.data(), png.size()) != 0);
            reader.format = PNG_FORMAT_RGB;
            REQUIRE(png_image_finish_read(&reader, nullptr, back.bytes.data(), 0, nullptr) != 0);
            CHECK(reader.warning_or_error == 0);
            CHECK(pixel_hash(back) == pixel_hash(image));

            for (const PixelContent content : {PixelContent::any, PixelContent::lines}) {
                std::string gif;
                GifWriter(append_to(gif), image, 1, 25).add(compress_gif_pixels(image, content));
                CHECK(pixel_hash(decode_image({"a.gif", gif})) == pixel_hash(image));
            }
        }
    }
}
