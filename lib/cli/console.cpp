#include "cli/console.hpp"

#include "base/text/text.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <mutex>

namespace diorama::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto first_bar_after = 500ms;
constexpr auto between_bars = 100ms;
constexpr std::string_view wipe_line = "\r\033[K";

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

bool is_capable_terminal(int descriptor) {
    return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

std::size_t terminal_columns() {
    winsize window{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

std::string bar_text(std::size_t done, std::size_t total, std::string_view unit) {
    if (total == 0) return fmt::format("{} {}", done, unit);
    constexpr std::size_t cells = 24;
    const std::string filled(std::min(done, total) * cells / total, '#');
    return fmt::format("[{:.<{}}] {}/{} {}", filled, cells, done, total, unit);
}

} // namespace

bool shows_color(int descriptor) {
    return is_capable_terminal(descriptor) && environment("NO_COLOR").empty();
}

struct Console::State {
    explicit State(std::string tool) : log(std::move(tool), std::make_shared<spdlog::sinks::stderr_sink_st>()) {}

    void say(spdlog::level::level_enum level, std::string_view color, std::string_view label,
             std::string_view message) {
        const std::lock_guard lock(guard);
        if (!log.should_log(level)) return;
        wipe_bar();
        if (shows_color(STDERR_FILENO)) {
            log.log(level, "\033[{}m{}:{}\033[0m {}", color, log.name(), label, printable(message));
        } else {
            log.log(level, "{}:{} {}", log.name(), label, printable(message));
        }
    }

    void wipe_bar() {
        if (std::exchange(bar_shown, false)) std::fputs(wipe_line.data(), stderr);
    }

    spdlog::logger log;
    std::mutex guard;
    std::atomic<bool> bar_wanted = is_capable_terminal(STDERR_FILENO);
    bool bar_shown = false;
    Clock::time_point next_bar = Clock::now() + first_bar_after;
};

Console::Console(std::string tool, std::string usage)
    : usage_(std::move(usage)), state_(std::make_unique<State>(std::move(tool))) {
    state_->log.set_pattern("%v");
    set_verbosity(Verbosity::normal);
}

Console::~Console() {
    state_->wipe_bar();
}

void Console::set_verbosity(Verbosity verbosity) {
    if (verbosity == Verbosity::quiet) forgo_progress();
    const auto talkative = verbosity == Verbosity::verbose ? spdlog::level::info : spdlog::level::warn;
    state_->log.set_level(verbosity == Verbosity::quiet ? spdlog::level::err : talkative);
}

void Console::error(std::string_view message) {
    state_->say(spdlog::level::err, "1;31", "", message);
}

void Console::warn(std::string_view message) {
    state_->say(spdlog::level::warn, "1;33", " warning:", message);
}

void Console::note(std::string_view message) {
    state_->say(spdlog::level::info, "2", "", message);
}

void Console::progress(std::size_t done, std::size_t total, std::string_view unit) {
    if (!state_->bar_wanted) return;
    const std::lock_guard lock(state_->guard);
    if (Clock::now() < state_->next_bar) return;
    state_->next_bar = Clock::now() + between_bars;
    state_->bar_shown = true;
    const std::string bar = state_->log.name() + " " + bar_text(done, total, unit);
    std::fputs((std::string(wipe_line) + bar.substr(0, terminal_columns() - 1)).c_str(), stderr);
}

void Console::forgo_progress() {
    const std::lock_guard lock(state_->guard);
    state_->bar_wanted = false;
    state_->wipe_bar();
}

} // namespace diorama::cli
