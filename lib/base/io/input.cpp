#include "base/io/input.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/memory.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace diorama {
namespace {

constexpr std::size_t bytes_in_a_read = 1 << 16;

[[noreturn]] void cannot_read(const std::string& name) {
    throw Error({.file = name}, "cannot read it: " + std::generic_category().message(errno));
}

/// Zero where the size is not known, as of a pipe.
std::size_t size_of(int descriptor) {
    struct stat file {};
    return fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode) ? static_cast<std::size_t>(file.st_size) : 0;
}

} // namespace

Input::Input(const std::string& path)
    : name_(path == "-" ? "stdin" : path), descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
    if (descriptor_ < 0) cannot_read(name_);
}

Input::Input(Document document) : name_(std::move(document.name)), peeked_(std::move(document.bytes)) {}

Input::Input(Input&& other) noexcept
    : name_(std::move(other.name_)), peeked_(std::move(other.peeked_)),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

Input::~Input() {
    if (descriptor_ >= 0) close(descriptor_);
}

std::string_view Input::peek(std::size_t count) {
    while (peeked_.size() < count && read_file(peeked_, bytes_in_a_read)) {
    }
    return std::string_view(peeked_).substr(0, count);
}

bool Input::read_some(std::string& bytes, std::size_t most) {
    if (peeked_.empty()) return read_file(bytes, most);
    bytes.append(peeked_, 0, most);
    peeked_.erase(0, most);
    return true;
}

Document Input::read_all() {
    Document document{.name = name_, .bytes = std::exchange(peeked_, {})};
    std::string& bytes = document.bytes;
    const std::size_t expected = size_of(descriptor_);
    about_file(name_, [&] {
        limits::file_bytes.enforce(static_cast<double>(expected));
        bytes.reserve(expected + bytes_in_a_read);
        prefer_huge_pages(bytes.data(), expected);
        // A string clears its new bytes. In small steps they are still in the cache when the file overwrites them.
        while (read_file(bytes, bytes_in_a_read)) limits::file_bytes.enforce(static_cast<double>(bytes.size()));
    });
    return document;
}

bool Input::read_file(std::string& bytes, std::size_t most) {
    if (descriptor_ < 0) return false;
    const std::size_t before = bytes.size();
    bytes.resize(before + most);
    ssize_t count = 0;
    do count = read(descriptor_, bytes.data() + before, most);
    while (count < 0 && errno == EINTR);
    if (count < 0) cannot_read(name_);
    bytes.resize(before + static_cast<std::size_t>(count));
    if (count == 0) close(std::exchange(descriptor_, -1));
    return count > 0;
}

} // namespace diorama
