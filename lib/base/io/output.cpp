#include "base/io/output.hpp"

#include "base/error.hpp"
#include "base/text/parse_number.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// The descriptor that `path` stands for. Opening it again by name would truncate a file held under `>>`.
std::optional<int> inherited_descriptor(std::string_view path) {
    if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"})
        if (path.starts_with(folder)) return parse_number<int>(path.substr(folder.size()));
    return std::nullopt;
}

/// Follows links to their end, even where no file lies there yet.
fs::path behind_links(fs::path path) {
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

} // namespace

Output::Output(const std::string& path) : name_(path == "-" ? "stdout" : path) {
    struct stat old {};
    if (const std::optional<int> inherited = inherited_descriptor(path)) {
        descriptor_ = dup(*inherited);
    } else if (const bool exists = stat(path.c_str(), &old) == 0; exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY);
    } else if (exists || errno == ENOENT) {
        try {
            final_path_ = behind_links(path);
            descriptor_ = scratch_.emplace().create_beside(final_path_);
        } catch (const std::system_error& error) {
            fail(error.code().value());
        }
        if (exists) fchmod(descriptor_, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    if (descriptor_ < 0) fail(errno);
}

Output::~Output() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool Output::is_terminal() const {
    return isatty(descriptor_) != 0;
}

void Output::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0 && errno == EPIPE) end_by_signal(SIGPIPE); // the reader has seen enough, as `head` has
        if (count < 0) fail(errno);
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void Output::close() {
    if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void Output::commit() {
    close();
    if (scratch_ && !scratch_->rename_to(final_path_)) fail(errno);
}

void Output::commit_lazily() {
    close();
    if (scratch_ && !scratch_->swap_with(final_path_)) fail(errno);
}

void Output::fail(int error_number) const {
    throw Error({.file = name_}, "cannot write it: " + std::generic_category().message(error_number));
}

void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

} // namespace diorama
