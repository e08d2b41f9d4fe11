#include "envsim/trace/logs/decompress.hpp"

#include <bzlib.h>
#include <lz4frame.h>
#include <zstd.h>

#include <memory>
#include <span>
#include <vector>

namespace diorama::envsim {
namespace {

/// What one call of a library did.
struct Step {
    std::size_t taken = 0;
    std::size_t written = 0;
    Ending ending = Ending::cut_short; ///< If the input ended here.
};

class Bz2Stream {
public:
    Bz2Stream() { BZ2_bzDecompressInit(&stream_, 0, 0); }
    Bz2Stream(const Bz2Stream&) = delete;
    Bz2Stream& operator=(const Bz2Stream&) = delete;
    ~Bz2Stream() { BZ2_bzDecompressEnd(&stream_); }

    Step step(std::string_view input, std::span<char> output) {
        stream_.next_in = const_cast<char*>(input.data());
        stream_.avail_in = static_cast<unsigned>(input.size());
        stream_.next_out = output.data();
        stream_.avail_out = static_cast<unsigned>(output.size());
        const int status = BZ2_bzDecompress(&stream_);
        Step step{input.size() - stream_.avail_in, output.size() - stream_.avail_out};
        if (status != BZ_OK) step.ending = status == BZ_STREAM_END ? Ending::whole : Ending::damaged;
        if (status == BZ_STREAM_END) {
            BZ2_bzDecompressEnd(&stream_);
            BZ2_bzDecompressInit(&stream_, 0, 0);
        }
        return step;
    }

private:
    bz_stream stream_{};
};

/// Both lz4 and zstd return how many more bytes they expect, or an error.
Ending ending_of(std::size_t expected, bool is_error) {
    if (is_error) return Ending::damaged;
    return expected == 0 ? Ending::whole : Ending::cut_short;
}

struct FreeContext {
    void operator()(LZ4F_dctx* context) const { LZ4F_freeDecompressionContext(context); }
    void operator()(ZSTD_DCtx* context) const { ZSTD_freeDCtx(context); }
};

class Lz4Stream {
public:
    Lz4Stream() {
        LZ4F_dctx* context = nullptr;
        if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0) throw std::bad_alloc();
        context_.reset(context);
    }

    Step step(std::string_view input, std::span<char> output) {
        Step step{input.size(), output.size()};
        const std::size_t result =
            LZ4F_decompress(context_.get(), output.data(), &step.written, input.data(), &step.taken, nullptr);
        step.ending = ending_of(result, LZ4F_isError(result) != 0);
        return step;
    }

private:
    std::unique_ptr<LZ4F_dctx, FreeContext> context_;
};

class ZstdStream {
public:
    ZstdStream() { ZSTD_DCtx_reset(context(), ZSTD_reset_session_only); }

    static Step step(std::string_view input, std::span<char> output) {
        ZSTD_inBuffer from{input.data(), input.size(), 0};
        ZSTD_outBuffer to{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(context(), &to, &from);
        return {from.pos, to.pos, ending_of(result, ZSTD_isError(result) != 0)};
    }

private:
    /// Kept, since a recording may compress each small message by itself.
    static ZSTD_DCtx* context() {
        thread_local const std::unique_ptr<ZSTD_DCtx, FreeContext> kept(ZSTD_createDCtx());
        if (!kept) throw std::bad_alloc();
        return kept.get();
    }
};

template <class Stream>
Ending drain(const std::function<std::string_view()>& next, const std::function<void(std::string_view)>& write) {
    constexpr std::size_t buffer_bytes = 1 << 20;
    thread_local const std::unique_ptr<char[]> buffer(new char[buffer_bytes]);
    Stream stream;
    Step step;
    for (std::string_view input = next(); !input.empty(); input = next()) {
        do {
            step = stream.step(input, {buffer.get(), buffer_bytes});
            if (step.ending == Ending::damaged) return step.ending;
            write({buffer.get(), step.written});
            input.remove_prefix(step.taken);
        } while (!input.empty() || (step.written == buffer_bytes && step.ending != Ending::whole));
    }
    return step.ending;
}

} // namespace

extern "C" Ending diorama_decompress(Codec codec, const std::function<std::string_view()>& next,
                                     const std::function<void(std::string_view)>& write) {
    if (codec == Codec::bz2) return drain<Bz2Stream>(next, write);
    return codec == Codec::lz4 ? drain<Lz4Stream>(next, write) : drain<ZstdStream>(next, write);
}

} // namespace diorama::envsim
