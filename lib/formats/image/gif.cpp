#include "formats/image/gif.hpp"

#include "base/error.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <memory>
#include <utility>

namespace diorama {
namespace {

constexpr int index_bits = 8;
constexpr int palette_size = 1 << index_bits;
constexpr std::string_view trailer = ";";

bool is_transparent(Color color) {
    return color.alpha < 128;
}

int transparent_index(const Image& image) {
    const auto found = std::ranges::find_if(image.palette, is_transparent);
    return found == image.palette.end() ? NO_TRANSPARENT_COLOR : static_cast<int>(found - image.palette.begin());
}

void check(int result) {
    if (result == GIF_ERROR) throw Error("cannot encode the GIF");
}

/// A giflib file in memory with its head written. Each part of an animation is cut from one of its own.
class Encoder {
public:
    explicit Encoder(const Image& like) : file_(EGifOpen(&bytes_, append, nullptr)) {
        assert(like.layout == Layout::palette8);
        check(file_ ? GIF_OK : GIF_ERROR);
        std::array<GifColorType, palette_size> colors{};
        std::ranges::transform(like.palette, colors.begin(), [](Color color) {
            return GifColorType{color.red, color.green, color.blue};
        });
        const ColorMapObject palette{.ColorCount = palette_size, .BitsPerPixel = index_bits, .Colors = colors.data()};
        EGifSetGifVersion(file(), true);
        check(EGifPutScreenDesc(file(), like.width, like.height, index_bits, 0, &palette));
    }

    [[nodiscard]] GifFileType* file() const { return file_.get(); }
    /// The bytes written since the last call.
    std::string take() { return std::exchange(bytes_, {}); }

private:
    static int append(GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
        return count;
    }
    struct Close {
        void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
    };

    std::string bytes_;
    std::unique_ptr<GifFileType, Close> file_;
};

} // namespace

std::string compress_gif_pixels(const Image& image) {
    // GIF has one transparent index, which must stand for all the faint colours.
    const int transparent = transparent_index(image);
    std::array<GifPixelType, palette_size> stored{};
    for (std::size_t index = 0; index < image.palette.size(); ++index)
        stored[index] = static_cast<GifPixelType>(is_transparent(image.palette[index]) ? transparent : index);

    Encoder encoder(image);
    encoder.take();
    check(EGifPutImageDesc(encoder.file(), 0, 0, image.width, image.height, false, nullptr));
    std::vector<GifPixelType> row(image.row_bytes());
    for (int y = 0; y < image.height; ++y) {
        std::transform(image.row(y), image.row(y) + image.width, row.begin(),
                       [&](auto index) { return stored[index]; });
        check(EGifPutLine(encoder.file(), row.data(), image.width));
    }
    return encoder.take();
}

GifWriter::GifWriter(Sink sink, const Image& like, std::size_t frame_count, double frames_per_second)
    : sink_(std::move(sink)), frame_count_(frame_count), frames_per_second_(frames_per_second),
      transparent_index_(transparent_index(like)) {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    Encoder encoder(like);
    check(EGifPutExtensionLeader(encoder.file(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(encoder.file(), application.size(), application.data()));
    check(EGifPutExtensionBlock(encoder.file(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(encoder.file()));
    sink_(encoder.take());
}

void GifWriter::add(std::string_view compressed_pixels) {
    // Times are in hundredths of a second. Rounding each frame's start, not its length, keeps the rate true.
    const auto start_of = [&](std::size_t number) {
        return std::llround(100 * static_cast<double>(number) / frames_per_second_);
    };
    const GraphicsControlBlock control{
        .DisposalMode = transparent_index_ == NO_TRANSPARENT_COLOR ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = static_cast<int>(start_of(frames_written_ + 1) - start_of(frames_written_)),
        .TransparentColor = transparent_index_};
    std::array<GifByteType, 8> extension{'!', GRAPHICS_EXT_FUNC_CODE, 4}; // four bytes follow, then an empty block
    EGifGCBToExtension(&control, &extension[3]);

    std::string bytes(extension.begin(), extension.end());
    bytes += compressed_pixels;
    if (++frames_written_ == frame_count_) bytes += trailer;
    sink_(bytes);
}

} // namespace diorama
