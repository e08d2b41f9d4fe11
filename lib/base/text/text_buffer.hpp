#pragma once

#include "base/io/sink.hpp"
#include "base/text/number_text.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

namespace diorama {

/// Output that grows at its end, with none of a string's cost for each append.
class TextBuffer {
public:
    TextBuffer() = default;
    TextBuffer(TextBuffer&& other) noexcept { *this = std::move(other); }
    TextBuffer& operator=(TextBuffer&& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(end_, other.end_);
        std::swap(limit_, other.limit_);
        return *this;
    }

    TextBuffer& put(char letter) {
        *room(1) = letter;
        return advance_to(end_ + 1);
    }
    TextBuffer& put(std::string_view text) {
        return advance_to(std::copy(text.begin(), text.end(), room(text.size())));
    }
    TextBuffer& integer(std::int64_t value) { return advance_to(write_integer(room(number_room), value)); }
    TextBuffer& fixed(double value, int decimals) {
        return advance_to(write_fixed(room(number_room), value, decimals));
    }
    TextBuffer& trimmed(double value, int decimals) {
        return advance_to(write_trimmed(room(number_room), value, decimals));
    }

    /// The bytes of `value` as they lie in memory, which is little-endian.
    template <class Plain>
    TextBuffer& binary(const Plain& value) {
        return put({reinterpret_cast<const char*>(&value), sizeof value});
    }

    /// For the hottest loops: write up to `count` bytes at the pointer returned, then `advance_to` their end.
    [[nodiscard]] char* room(std::size_t count) {
        if (static_cast<std::size_t>(limit_ - end_) < count) [[unlikely]]
            grow(count);
        return end_;
    }
    TextBuffer& advance_to(char* end) {
        end_ = end;
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - storage_.get()); }
    [[nodiscard]] std::string_view view() const { return {storage_.get(), size()}; }
    void clear() { end_ = storage_.get(); }

    /// Sends the text on and forgets it.
    void flush(const Sink& sink) {
        sink(view());
        clear();
    }

    /// The same, once there is enough to be worth a system call.
    void flush_if_full(const Sink& sink) {
        if (size() >= 1 << 16) flush(sink);
    }

private:
    void grow(std::size_t count);

    std::unique_ptr<char[]> storage_;
    char* end_ = nullptr;
    char* limit_ = nullptr;
};

} // namespace diorama
