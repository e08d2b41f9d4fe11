#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace diorama {

/// A file held in memory, under the name that messages use for it.
struct Document {
    std::string name;
    std::string bytes;
};

/// A file or stdin, read from front to back. No call waits for more bytes than it needs. Failures throw Error.
class Input {
public:
    /// `-` is stdin.
    explicit Input(const std::string& path);
    /// Reads from memory.
    explicit Input(Document document);
    Input(Input&& other) noexcept;
    Input& operator=(Input&&) = delete;
    ~Input();

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The next `count` bytes, left unread; fewer only at the end.
    [[nodiscard]] std::string_view peek(std::size_t count);

    /// Appends up to `most` bytes to `bytes`, waiting only for the first. False at the end.
    bool read_some(std::string& bytes, std::size_t most);

    /// All that is left, up to `limits::file_bytes`.
    [[nodiscard]] Document read_all();

private:
    bool read_file(std::string& bytes, std::size_t most);

    std::string name_;
    std::string peeked_;
    int descriptor_ = -1; ///< Negative once the end was met.
};

} // namespace diorama
