#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace diorama {

/// Packs codes into bytes from the lowest bit up, as deflate and GIF do. It needs room for 8 bytes beyond the last.
class BitWriter {
public:
    explicit BitWriter(char* out) : out_(out) {}

    /// Up to 56 bits may be added between two flushes.
    void add(std::uint32_t code, std::uint32_t length) {
        bits_ |= std::uint64_t{code} << count_;
        count_ += length;
    }

    void flush() {
        static_assert(std::endian::native == std::endian::little);
        std::memcpy(out_, &bits_, sizeof bits_);
        out_ += count_ / 8;
        bits_ >>= count_ / 8 * 8;
        count_ %= 8;
    }

    void put(std::uint32_t code, std::uint32_t length) {
        add(code, length);
        flush();
    }

    /// Fills the last byte with zeros, and returns the place after it.
    char* end() {
        put(0, (8 - count_ % 8) % 8);
        return out_;
    }

private:
    char* out_;
    std::uint64_t bits_ = 0;
    std::uint32_t count_ = 0;
};

} // namespace diorama
