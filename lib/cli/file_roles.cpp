#include "cli/file_roles.hpp"

#include "base/error.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>

namespace diorama::cli {
namespace {

/// Nothing unless `path` is a regular file; `-` stands for `stream`.
std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of(const std::string& path, int stream) {
    struct stat file {};
    const int failure = path == "-" ? fstat(stream, &file) : stat(path.c_str(), &file);
    if (failure != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
    return std::pair(file.st_dev, file.st_ino);
}

[[noreturn]] void refuse_both_roles(const std::string& path) {
    throw Error({.file = path}, "it is both an input and an output", "write to another file");
}

} // namespace

void FileRoles::add_input(const std::string& path) {
    if (path == "-" && std::exchange(reads_stdin_, true))
        throw Error("two inputs would be read from stdin", "name a file for one of them");
    const auto identity = identity_of(path, STDIN_FILENO);
    if (!identity) return;
    if (outputs_.contains(*identity)) refuse_both_roles(path);
    inputs_.insert(*identity);
    if (path != "-" && !path.starts_with("/dev/")) input_paths_.insert(path);
}

void FileRoles::add_output(const std::string& path) {
    if (path == "/dev/null") return;
    const bool to_stdout = path == "-" || path == "/dev/stdout";
    if (!output_paths_.insert(to_stdout ? "-" : std::filesystem::absolute(path).lexically_normal()).second) {
        throw Error({.file = to_stdout ? "stdout" : path}, "two outputs would be written to it",
                    to_stdout ? "name a file for the main one with -o" : "give each a name of its own");
    }
    refuse_if_input(path);
    if (const auto identity = identity_of(path, STDOUT_FILENO)) outputs_.insert(*identity);
}

void FileRoles::refuse_if_input(const std::string& path) const {
    const auto identity = identity_of(path, STDOUT_FILENO);
    if (identity && inputs_.contains(*identity)) refuse_both_roles(path == "-" ? "stdout" : path);
}

} // namespace diorama::cli
