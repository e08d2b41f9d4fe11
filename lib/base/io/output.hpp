#pragma once

#include "base/io/scratch_file.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace diorama {

/// A file that appears whole at `commit`, or not at all. Missing folders are made and symlinks followed.
/// Stdout (`-`), pipes and devices are written directly. Failures throw Error.
class Output {
public:
    explicit Output(const std::string& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    [[nodiscard]] bool is_terminal() const;
    [[nodiscard]] bool is_regular_file() const { return scratch_.has_value(); }

    /// Unbuffered, so that the reader of a pipe has the bytes at once.
    void write(std::string_view bytes);

    /// Ends the writing. A full disk may show itself only here.
    void close();

    /// Closes the file and puts it in place.
    void commit();
    /// Quicker, for one of many files. A power cut just afterwards may leave it empty, as it may any new file.
    void commit_lazily();

private:
    [[noreturn]] void fail(int error_number) const;

    std::string name_;
    std::string final_path_;
    std::optional<ScratchFile> scratch_;
    int descriptor_ = -1;
};

/// Call it before any file is opened. A file would otherwise get the descriptor of a standard stream that the caller
/// closed, and with it the warnings meant for stderr. Using such a stream still fails.
void occupy_closed_streams();

} // namespace diorama
