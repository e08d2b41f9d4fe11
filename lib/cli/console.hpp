#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace diorama::cli {

/// Whether to use colour on this descriptor: it is a terminal that can, and NO_COLOR is not set.
[[nodiscard]] bool shows_color(int descriptor);

/// All that a tool says on stderr: one line a message, after the tool's name, and a progress bar on a terminal.
class Console {
public:
    enum class Verbosity { quiet, normal, verbose };

    Console(std::string tool, std::string usage);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    void set_verbosity(Verbosity verbosity);
    [[nodiscard]] const std::string& usage() const { return usage_; }

    void error(std::string_view message);
    void warn(std::string_view message);
    void note(std::string_view message);

    /// Draws the bar once the run is half a second old. The next message, or the end of the run, wipes it.
    void progress(std::size_t done, std::size_t total, std::string_view unit);
    /// For a run whose output goes to the terminal, where a bar would garble it.
    void forgo_progress();

private:
    struct State;

    std::string usage_;
    std::unique_ptr<State> state_;
};

} // namespace diorama::cli
