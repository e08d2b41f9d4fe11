#include "formats/image/decode.hpp"

#include "formats/image/jpeg.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"

#include <leptonica/allheaders.h>
#include <png.h>

#include <array>
#include <cstdlib>

using namespace diorama;
using doctest::Contains;
using testing::error_of;

namespace {

constexpr int width = 21;
constexpr int height = 13;

unsigned sample_at(int x, int y, int channel, int depth) {
    return static_cast<unsigned>(x * 7919 + y * y * 4507 + channel * 21011) % (1U << depth);
}

/// Written by libpng, with every filter allowed. Index i of a palette is (i, 255 - i, 9), and index 0 is transparent.
std::string png_file(int type, int depth, int interlace, int filters) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
    };
    png_set_write_fn(png, &file, append, nullptr);
    png_set_compression_buffer_size(png, 16); // many data chunks
    png_set_filter(png, 0, filters);
    png_set_IHDR(png, info, width, height, depth, type, interlace, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        std::vector<png_color> palette;
        palette.reserve(256);
        for (int index = 0; index < 1 << depth; ++index) palette.push_back({png_byte(index), png_byte(255 - index), 9});
        png_set_PLTE(png, info, palette.data(), 1 << depth);
        const png_byte clear = 0;
        png_set_tRNS(png, info, &clear, 1, nullptr);
    }
    std::vector<std::vector<png_byte>> rows(height);
    std::vector<png_bytep> pointers;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            for (int channel = 0; channel < png_get_channels(png, info); ++channel) {
                if (depth == 16) rows[y].push_back(png_byte(sample_at(x, y, channel, depth) >> 8));
                rows[y].push_back(png_byte(sample_at(x, y, channel, depth)));
            }
        pointers.push_back(rows[y].data());
    }
    png_set_rows(png, info, pointers.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

double expected_green(int type, int depth, int x, int y) {
    if (type == PNG_COLOR_TYPE_PALETTE) return 255 - sample_at(x, y, 0, depth);
    const auto share = [&](int channel) { return sample_at(x, y, channel, depth) / double((1 << depth) - 1); };
    const bool colored = (type & PNG_COLOR_MASK_COLOR) != 0;
    const double alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 ? share(colored ? 3 : 1) : 1;
    return 255 * (share(colored ? 1 : 0) * alpha + 1 - alpha);
}

/// White, 32 by 16, with a black square at the top left.
std::string jpeg_file(char orientation) {
    Image picture = Image::filled(32, 16, Layout::grey, 255);
    for (int y = 0; y < 8; ++y) std::fill_n(picture.row(y), 8, 0);
    std::string file;
    write_jpeg(picture, append_to(file));
    std::string exif("\xff\xe1\0\x22"
                     "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0",
                     36);
    exif[exif.find('?')] = orientation;
    return file.insert(2, exif);
}

/// White, with one black pixel at 3,2.
std::string leptonica_file(int format, int depth) {
    PIX* pix = pixCreate(width, height, depth);
    pixSetBlackOrWhite(pix, L_SET_WHITE);
    pixSetPixel(pix, 3, 2, depth == 1 ? 1 : 0);
    l_uint8* bytes = nullptr;
    std::size_t size = 0;
    REQUIRE((format == IFF_WEBP ? pixWriteMemWebP(&bytes, &size, pix, 100, 1)
                                : pixWriteMem(&bytes, &size, pix, format)) == 0);
    std::string file(bytes, bytes + size);
    lept_free(bytes);
    pixDestroy(&pix);
    return file;
}

} // namespace

TEST_CASE("every kind of PNG gives its pixels, on white") {
    const std::vector<std::pair<int, std::vector<int>>> kinds{
        {0, {1, 2, 4, 8, 16}}, {2, {8, 16}}, {3, {1, 2, 4, 8}}, {4, {8, 16}}, {6, {8, 16}}};
    for (const auto& kind : kinds)
        for (const int depth : kind.second)
            for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7})
                for (const int filter :
                     {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH}) {
                    INFO(kind.first, " ", depth, " ", interlace, " ", filter);
                    const Image image = decode_image({"a", png_file(kind.first, depth, interlace, filter)});
                    double worst = 0;
                    for (int at = 0; at < width * height; ++at) {
                        const double green = expected_green(kind.first, depth, at % width, at / width);
                        const Color decoded = image.at(at % width, at / width);
                        worst = std::max(worst, std::abs(decoded.green - green));
                    }
                    CHECK(worst <= (depth == 16 ? 2.5 : 0.51));
                }
}

TEST_CASE("a transparent palette entry is white, and one bit stays one bit") {
    const Image image = decode_image({"a", png_file(PNG_COLOR_TYPE_PALETTE, 1, 0, PNG_FILTER_NONE)});
    CHECK(image.layout == Layout::palette1);
    CHECK(image.palette == std::vector{colors::white, Color{1, 254, 9}});
}

TEST_CASE("all eight EXIF orientations are turned upright") {
    const std::array<std::array<int, 2>, 8> corners{
        {{2, 2}, {29, 2}, {29, 13}, {2, 13}, {2, 2}, {13, 2}, {13, 29}, {2, 29}}};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        const Image image = decode_image({"a", jpeg_file(orientation)});
        CHECK(image.width == (orientation <= 4 ? 32 : 16));
        CHECK(image.at(corners.at(orientation - 1)[0], corners.at(orientation - 1)[1]).green < 20);
    }
}

// Other programs wrote these: 16 by 32 pixels with a black corner, the turned ones stored in orientation 8.
TEST_CASE("the orientation is read from every format that has one") {
    for (const std::string name :
         {"turned.jpg", "turned.png", "turned.tif", "turned.webp", "upright.bmp", "upright.gif"}) {
        CAPTURE(name);
        const Image image = decode_image(Input(testing::source_path("tests/formats/samples/" + name)).read_all());
        REQUIRE(image.width == 16);
        CHECK(image.at(2, 29).green < 20);
        CHECK(image.at(13, 2).green > 235);
    }
}

TEST_CASE("the other formats give their pixels") {
    for (const int format : {IFF_BMP, IFF_GIF, IFF_TIFF, IFF_TIFF_LZW, IFF_PNM, IFF_WEBP})
        for (const int depth : {1, 8, 32}) {
            INFO(format, " ", depth);
            const Image image = decode_image({"a", leptonica_file(format, depth)});
            CHECK(image.at(3, 2).green < 10);
            CHECK(image.at(4, 2).green > 245);
        }
}

TEST_CASE("a BMP with alpha is laid on white, its last row first") {
    // From byte 10: where the pixels begin, the header's size, 1 by 2, 32 bits with masks, five unused words, the
    // masks.
    const std::array<std::uint32_t, 17> words{70, 56, 1,        2,      0x200001, 3,          0,          0, 0,
                                              0,  0,  0xff0000, 0xff00, 0xff,     0xff000000, 0xff102030, 0};
    const std::string file =
        std::string("BM\0\0\0\0\0\0\0\0", 10) + std::string(reinterpret_cast<const char*>(words.data()), sizeof words);
    const Image image = decode_image({"a", file});
    CHECK(image.at(0, 0) == colors::white);
    CHECK(image.at(0, 1) == Color{0x10, 0x20, 0x30});
}

TEST_CASE("damaged, vast and foreign files are refused by name") {
    const auto refusal = [](std::string bytes, std::optional<int> page = {}) {
        return error_of([&] { return decode_image({"in.png", bytes}, page); });
    };
    std::string png = png_file(2, 8, 0, PNG_FILTER_NONE);
    CHECK(refusal(png, 2) == Contains("--page"));
    CHECK(refusal(png.substr(0, png.size() / 2)) == Contains("in.png: the PNG image is damaged: it is cut short"));
    png[45] ^= 1;
    CHECK(refusal(png) == Contains("checksum"));
    const std::string jpeg = jpeg_file(1);
    CHECK(refusal(jpeg.substr(0, jpeg.size() - 12)) == Contains("damaged"));
    CHECK(refusal("P5 90000 90000 255\n0000") == Contains("pixels"));
    CHECK(refusal("") == Contains("empty"));
    CHECK(refusal("Dear reader, this is a letter.") == Contains("not an image"));
}
