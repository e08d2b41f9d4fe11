#include "base/text/text_buffer.hpp"

namespace diorama {

void TextBuffer::grow(std::size_t count) {
    const std::string_view text = view();
    const std::size_t capacity = text.size() + std::max(count, text.size() + number_room);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    end_ = std::copy(text.begin(), text.end(), larger.get());
    limit_ = larger.get() + capacity;
    storage_ = std::move(larger);
}

} // namespace diorama
