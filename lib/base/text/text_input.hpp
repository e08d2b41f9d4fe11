#pragma once

#include "base/io/input.hpp"

#include <memory>
#include <optional>

namespace diorama {

/// Text as every parser sees it: UTF-8 (UTF-16 where a byte-order mark says so), no mark, lines ended by LF alone.
/// Throws Error for broken UTF-16, and for NUL bytes, which no text has.
[[nodiscard]] Document decode_text(Document document);

/// Whole lines of decoded text. Each ends in LF, but for the last of the input, which may not.
struct LineBlock {
    std::string text;
    std::size_t first_line = 1;
};

/// Decodes a stream as `decode_text` does, in bounded memory. On a live pipe it yields each line as it arrives.
class LineReader {
public:
    explicit LineReader(Input input, std::size_t block_bytes = 1 << 16);
    LineReader(LineReader&& other) noexcept;
    LineReader& operator=(LineReader&&) = delete;
    ~LineReader();

    [[nodiscard]] const std::string& name() const { return input_.name(); }

    /// At least one line and about `block_bytes` at most; nothing at the end. Where blocks end depends on timing.
    [[nodiscard]] std::optional<LineBlock> next();

private:
    Input input_;
    std::size_t block_bytes_;
    std::unique_ptr<class TextDecoder> decoder_;
    std::string unfinished_line_;
    std::size_t next_line_ = 1;
};

} // namespace diorama
