#include "envsim/trace/timeline.hpp"

#include "base/error.hpp"
#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

namespace diorama::envsim {

TimeRange parse_time_range(std::string_view text) {
    const auto refuse = [&] { return Error(in_quotes(text) + " is no range of times", "write 10:25, 10: or +0:+5"); };
    const std::vector<std::string_view> words = split(text, ':');
    if (words.size() != 2) throw refuse();
    const auto end_of = [&](std::string_view word, TimeRange::End open) {
        if (word.empty()) return open;
        const std::optional<double> seconds = parse_number(word);
        if (!seconds) throw refuse();
        return TimeRange::End{*seconds, word.starts_with('+')};
    };
    const TimeRange range{end_of(trim(words[0]), TimeRange{}.from), end_of(trim(words[1]), TimeRange{}.to)};
    if (range.from.after_first_pose == range.to.after_first_pose && range.from.seconds >= range.to.seconds)
        throw Error(in_quotes(text) + " does not end after it starts", "put the earlier time first");
    return range;
}

Timeline::Timeline(std::string trace_name, bool trace_has_times, std::optional<LineReader> times,
                   const TimelineOptions& options)
    : trace_name_(std::move(trace_name)), trace_has_times_(trace_has_times), options_(options),
      times_(std::move(times)) {
    if (trace_has_times_ && (times_ || options_.rate_hz))
        throw Error(Place{.file = trace_name_}, "it has times of its own",
                    times_ ? "leave out --times" : "leave out --rate");
}

void Timeline::place(Poses& poses, bool with_motion) {
    for (Pose& pose : poses.list) {
        pose.number = count_++;
        if (!trace_has_times_) give_time(poses, pose);
        if (pose.number == 0 || pose.seconds < last_seconds_) check_time(poses, pose);
        last_seconds_ = pose.seconds;
        if (!with_motion) continue;
        const Motion motion = move_to(pose);
        if (in_range(pose.seconds)) poses.motion.push_back(motion);
    }
    if (std::isfinite(options_.range.from.seconds) || std::isfinite(options_.range.to.seconds))
        std::erase_if(poses.list, [&](const Pose& pose) { return !in_range(pose.seconds); });
    kept_any_ = kept_any_ || !poses.list.empty();
}

void Timeline::give_time(Poses& poses, Pose& pose) {
    if (!times_) {
        constexpr int nanoseconds = 9;
        const double seconds = static_cast<double>(pose.number) / options_.rate_hz.value_or(1);
        std::array<char, number_room> text{};
        char* const end = options_.rate_hz ? write_trimmed(text.data(), seconds, nanoseconds)
                                           : write_integer(text.data(), static_cast<std::int64_t>(pose.number));
        static_cast<void>(poses.set_time(pose, {text.data(), end}));
        return;
    }
    const std::optional<std::string_view> time = next_time();
    if (!time)
        throw Error(Place{.file = times_->name()},
                    fmt::format("it ends after {} times, and the trace goes on", pose.number),
                    "give one time for each pose");
    if (!poses.set_time(pose, *time))
        throw Error(Place{.file = times_->name(), .line = time_line_}, in_quotes(*time) + " is not a time",
                    "give one number of seconds on each line");
}

std::optional<std::string_view> Timeline::next_time() {
    while (times_) {
        if (time_offset_ == time_block_.text.size()) {
            std::optional<LineBlock> block = times_->next();
            if (!block) break;
            time_block_ = std::move(*block);
            time_offset_ = 0;
        }
        std::string_view rest = std::string_view(time_block_.text).substr(time_offset_);
        const std::string_view line = trim(take_until(rest, '\n'));
        time_offset_ = time_block_.text.size() - rest.size();
        ++time_line_;
        if (!line.empty() && !line.starts_with('#')) return line;
    }
    return std::nullopt;
}

void Timeline::check_time(Poses& poses, const Pose& pose) {
    constexpr double year_5000_s = 1e11;
    const auto warn = [&](std::string_view problem, std::string_view remedy) {
        poses.warnings.push_back(describe({.file = trace_name_, .line = pose.line}, problem, remedy));
    };
    if (pose.number == 0) {
        first_seconds_ = pose.seconds;
        if (pose.seconds > year_5000_s) warn("the time is too large to be seconds", "give its unit with --time-unit");
    } else if (!std::exchange(warned_of_order_, true)) {
        warn("the time runs backwards", "such steps count as taking no time");
    }
}

Motion Timeline::move_to(const Pose& pose) {
    if (!pose.located()) return {};
    // Loggers repeat a time stamp now and then; the velocity then stays as it was.
    if (!last_in_time_.located() || pose.seconds != last_in_time_.seconds) {
        const double elapsed_s = pose.seconds - last_in_time_.seconds;
        if (elapsed_s > 0 && has_times()) velocity_ = (pose.position - last_in_time_.position) / elapsed_s;
        last_in_time_ = pose;
    }
    const Pose before = std::exchange(last_located_, pose);
    return {before.position, velocity_, before.located() ? pose.seconds - before.seconds : 0};
}

bool Timeline::in_range(double seconds) const {
    const auto since = [&](const TimeRange::End& end) {
        return (end.after_first_pose ? seconds - first_seconds_ : seconds) - end.seconds;
    };
    return since(options_.range.from) >= 0 && since(options_.range.to) < 0;
}

void Timeline::finish() {
    const Place trace{.file = trace_name_};
    if (count_ == 0) throw Error(trace, "it holds no poses", "check the trace, and --vehicle if you gave it");
    if (times_ && next_time())
        throw Error(Place{.file = times_->name(), .line = time_line_},
                    fmt::format("it goes on after the trace's {} poses", count_), "give one time for each pose");
    if (!kept_any_)
        throw Error(
            trace, "no pose is within --time-range",
            fmt::format("the trace runs from {} to {}", number_text(first_seconds_), number_text(last_seconds_)));
}

} // namespace diorama::envsim
