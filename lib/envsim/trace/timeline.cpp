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
    if (trace_has_times_ && (times_ || options_.rate_hz || options_.speed_m_s))
        throw Error(Place{.file = trace_name_}, "it has times of its own",
                    times_ ? "leave out --times" : (options_.rate_hz ? "leave out --rate" : "leave out --speed"));
}

void Timeline::give_times(Poses& poses) {
    if (trace_has_times_) return;
    for (Pose& pose : poses.list) {
        give_time(poses, pose);
        ++timed_;
    }
}

void Timeline::follow(Poses& poses, bool with_motion, Poses* earlier) {
    for (Pose& pose : poses.list) {
        pose.number = count_++;
        if (pose.number == 0 || pose.seconds < last_seconds_) check_time(poses, pose);
        last_seconds_ = pose.seconds;
        const bool is_kept = in_range(pose.seconds);
        kept_any_ = kept_any_ || is_kept;
        if (!with_motion) continue;
        if (is_kept && pose.valid && !take_off_.located()) take_off_ = pose;
        Motion motion = move_to(pose);
        if (pose.located()) motion.is_leg = std::exchange(last_was_in_range_, is_kept);
        if (pose.located() && motion.is_leg != is_kept) check_cut(pose, motion);
        if (is_kept) poses.motion.push_back(motion);
        if (kept_any_ || earlier == nullptr) continue;
        earlier->list.push_back(pose);
        earlier->motion.push_back(motion);
    }
    poses.first_seconds = first_seconds_;
    poses.take_off = take_off_;
    if (std::isfinite(options_.range.from.seconds) || std::isfinite(options_.range.to.seconds))
        std::erase_if(poses.list, [&](const Pose& pose) { return !in_range(pose.seconds); });
}

void Timeline::give_time(Poses& poses, Pose& pose) {
    if (options_.speed_m_s) {
        if (pose.located() && !std::isnan(last_timed_.x)) flown_m_ += glm::distance(last_timed_, pose.position);
        if (pose.located()) last_timed_ = pose.position;
        return poses.set_seconds(pose, flown_m_ / *options_.speed_m_s);
    }
    if (options_.rate_hz) return poses.set_seconds(pose, static_cast<double>(timed_) / *options_.rate_hz);
    if (!times_) return poses.set_ticks(pose, static_cast<std::int64_t>(timed_), 0);
    const std::optional<std::string_view> time = next_time();
    if (!time)
        throw Error(Place{.file = times_->name()}, fmt::format("it ends after {} times, and the trace goes on", timed_),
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
    return {before.position, velocity_, before.located() ? pose.seconds - before.seconds : 0, before.seconds};
}

void Timeline::check_cut(const Pose& pose, const Motion& motion) {
    constexpr double longest_m = 1;
    const double longest_s = trace_has_times_ ? 1 : 0;
    const auto seconds_of = [&](const TimeRange::End& end) {
        return end.seconds + (end.after_first_pose ? first_seconds_ : 0);
    };
    const double within_s = std::min(pose.seconds, seconds_of(options_.range.to)) -
                            std::max(motion.from_seconds, seconds_of(options_.range.from));
    if (within_s > longest_s && glm::distance(motion.from, pose.position) * within_s > longest_m * motion.step_s)
        cuts_long_leg_ = true;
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
                    fmt::format("it goes on after the trace's {} poses", timed_), "give one time for each pose");
    if (!kept_any_)
        throw Error(
            trace, "no pose is within --time-range",
            fmt::format("the trace runs from {} to {}", number_text(first_seconds_), number_text(last_seconds_)));
}

} // namespace diorama::envsim
