#pragma once

// A drone moves little between two poses, so one search of a tree can serve a whole run of them: it gathers the few
// candidates that could matter anywhere in the run's box, and each pose is then tested against those alone. Where
// poses are scattered and the candidates many, runs get shorter. Answers never depend on how the poses were grouped.

#include "envsim/site/face.hpp"
#include "envsim/trace/poses.hpp"

#include <algorithm>
#include <span>

namespace diorama::envsim {

/// The poses from `begin` up to `end`, all located.
struct Run {
    static constexpr std::size_t longest = 64;

    std::size_t begin = 0;
    std::size_t end = 0;
    Box3 box;
    VectorColumns<const double> points{}; ///< The positions, counted from `begin`.

    [[nodiscard]] std::size_t size() const { return end - begin; }
    [[nodiscard]] bool single() const { return size() == 1; }
};

/// The box round a run and the legs that lead to its poses.
[[nodiscard]] inline Box3 swept_by(const Run& run, const Poses& poses) {
    Box3 swept = run.box;
    swept.add(poses.leg_start(run.begin));
    return swept;
}

/// A place on the leg to a row at which an answer may change, or be at its highest or lowest.
struct LegMark {
    std::size_t row = 0;
    double fraction = 0;

    auto operator<=>(const LegMark&) const = default;
};

/// Marks where a leg enters and leaves something, unless that is at its own ends.
inline void mark_ends(std::size_t row, const LegRange& range, std::vector<LegMark>& marks) {
    if (range.empty()) return;
    for (const double fraction : {range.first, range.last})
        if (fraction > 0 && fraction < 1) marks.push_back({row, fraction});
}

/// Calls `answer(run)` until every located pose has been in a run, in order, for which it returned true.
/// It may decline a run, unless that is a single pose.
template <class Answer>
void for_each_run(std::span<const Pose> poses, const Answer& answer) {
    constexpr std::size_t factor = 4;
    constexpr int successes_before_growing = 12;
    std::array<std::array<double, Run::longest>, 3> coordinates; // not cleared: many calls are for one pose
    const VectorColumns<double> points{coordinates[0].data(), coordinates[1].data(), coordinates[2].data()};
    std::size_t length = Run::longest;
    int successes = 0;
    for (std::size_t begin = 0; begin < poses.size();) {
        std::size_t end = begin;
        Box3 box;
        for (const std::size_t limit = std::min(begin + length, poses.size()); end < limit && poses[end].located();
             ++end) {
            box.add(poses[end].position);
            points.set(end - begin, poses[end].position);
        }
        const Run run{begin, end, box, {points.x, points.y, points.z}};
        if (run.end > begin && !answer(run)) {
            length /= factor;
            successes = 0;
            continue;
        }
        begin = std::max(run.end, begin + 1);
        if (++successes % successes_before_growing == 0) length = std::min(length * factor, Run::longest);
    }
}

} // namespace diorama::envsim
