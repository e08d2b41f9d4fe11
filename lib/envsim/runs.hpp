#pragma once

// A drone moves little between two poses, so one search of a tree can serve a whole run of them: it gathers the few
// candidates that could matter anywhere in the run's box, and each pose is then tested against those alone. Where
// poses are scattered and the candidates many, the run is cut up. Answers never depend on how the poses were grouped.

#include "envsim/poses.hpp"
#include "geometry/box.hpp"

#include <algorithm>
#include <span>

namespace diorama::envsim {

/// The poses from `begin` up to `end`, all located.
struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
    Box3 box;

    [[nodiscard]] bool single() const { return end - begin == 1; }
};

namespace detail {

inline constexpr std::size_t longest_run = 64;
inline constexpr std::size_t pieces_of_a_run = 4;

template <class Answer>
void answer_in_runs(std::span<const Pose> poses, std::size_t length, std::size_t begin, std::size_t end, // NOLINT
                    const Answer& answer) {
    for (; begin < end; begin += length) {
        Run run{.begin = begin, .end = std::min(end, begin + length)};
        bool located = true;
        for (std::size_t row = run.begin; row < run.end; ++row) {
            run.box.add(poses[row].position);
            located = located && poses[row].located();
        }
        if ((located && answer(run)) || run.single()) continue;
        answer_in_runs(poses, length / pieces_of_a_run, run.begin, run.end, answer);
    }
}

} // namespace detail

/// Calls `answer(run)` until every located pose has been in a run, in order, for which it returned true.
/// It may decline a run, unless that is a single pose.
template <class Answer>
void for_each_run(std::span<const Pose> poses, const Answer& answer) {
    detail::answer_in_runs(poses, detail::longest_run, 0, poses.size(), answer);
}

} // namespace diorama::envsim
