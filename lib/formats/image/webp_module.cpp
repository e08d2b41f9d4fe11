// Reads WebP directly through libwebp, since GraphicsMagick refuses an animation.
#include "formats/image/raster_module.hpp"

#include <webp/demux.h>

#include <memory>

namespace diorama {

void diorama_read_raster(const RasterRequest& request, RasterResult& result) {
    const WebPData file{reinterpret_cast<const std::uint8_t*>(request.bytes.data()), request.bytes.size()};
    WebPBitstreamFeatures size{};
    if (WebPGetFeatures(file.bytes, file.size, &size) != VP8_STATUS_OK) {
        result.fault = "its header cannot be read";
        return;
    }
    request.check_size(size.width, size.height);
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&file, nullptr),
                                                                               WebPAnimDecoderDelete);
    std::uint8_t* pixels = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) == 0) {
        result.fault = "it has too few pixels";
        return;
    }
    result.image = {
        size.width, size.height, Layout::rgba, {pixels, pixels + std::size_t{4} * size.width * size.height}};
    WebPChunkIterator exif{};
    if (WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder.get()), "EXIF", 1, &exif) != 0)
        result.exif.assign(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
}

} // namespace diorama
