#pragma once

#include <string>

namespace diorama {

/// A hidden file that is removed unless it is renamed, even when a signal ends the program.
class ScratchFile {
public:
    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    /// Creates the file in the folder of `path`, and that folder if need be. Returns a descriptor that the caller
    /// closes. Throws std::system_error.
    [[nodiscard]] int create_beside(const std::string& path);

    [[nodiscard]] const std::string& path() const { return path_; }

    /// False, with errno set, on failure.
    [[nodiscard]] bool rename_to(const std::string& path);

    /// The same, and an old file is replaced just as atomically. But ext4 does not take it as a reason to write the new
    /// one to disk at once, which for each of many small files takes far longer than making it.
    [[nodiscard]] bool swap_with(const std::string& path);

private:
    std::string path_;
};

/// From now on SIGINT, SIGTERM and SIGHUP remove the scratch files, and a closed pipe or a file size limit fails the
/// write instead of ending the program. Call it before any thread starts.
void remove_scratch_files_on_signals();

/// Removes the scratch files, and ends the program as that signal would have.
[[noreturn]] void end_by_signal(int signal_number);

} // namespace diorama
