#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <string_view>

namespace diorama::testing {

[[nodiscard]] inline bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

struct Outcome {
    int status = 0; ///< 128 + the signal's number if one ended the command.
    std::string out;
    std::string err;

    /// Whether stderr holds `text`.
    [[nodiscard]] bool said(std::string_view text) const { return holds(err, text); }
};

/// A scratch folder in which bash runs with the built tools on PATH, and `data` is the project's sample folder.
/// `$SOURCE` and `$BUILD` name the checkout and the build folder.
class Shell {
public:
    Shell();
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    /// Runs `commands` under `set -e -o pipefail`, with nothing on stdin.
    [[nodiscard]] Outcome run(const std::string& commands) const;

    /// The same, but the test fails unless the status is 0. Returns stdout.
    std::string ok(const std::string& commands) const;

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }
    [[nodiscard]] bool exists(const std::string& name) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    void write(const std::string& name, std::string_view bytes) const;

private:
    std::string folder_;
};

/// False where the libraries come from conda-forge, which has neither Debian's packaging tools nor Snakemake.
[[nodiscard]] bool has_debian_packages();

/// The absolute path of a file of the project, such as `data/mazes/grid.txt`.
[[nodiscard]] std::string source_path(const std::string& name);

} // namespace diorama::testing
