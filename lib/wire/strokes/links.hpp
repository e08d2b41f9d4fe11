#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::wire {

/// How pieces of line follow each other. The ends of piece n are numbered 2n and 2n + 1.
class Links {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    explicit Links(std::size_t pieces) : partners_(2 * pieces, none) {}

    /// The end with which a line goes on from this one; `none` at a loose end.
    [[nodiscard]] std::uint32_t partner(std::uint32_t end) const { return partners_[end]; }

    /// One of the two may be `none`.
    void join(std::uint32_t a, std::uint32_t b) {
        if (a != none) partners_[a] = b;
        if (b != none) partners_[b] = a;
    }

    /// Calls `visit(starts)` for each chain, with the end at which it enters each of its pieces.
    template <class Visit>
    void for_each_chain(const Visit& visit) const {
        std::vector<std::uint8_t> is_done(partners_.size() / 2);
        std::vector<std::uint32_t> starts;
        for (const bool loops : {false, true}) { // what is left after the chains with loose ends are loops
            for (std::uint32_t first = 0; first < partners_.size(); ++first) {
                if (is_done[first / 2] != 0 || (!loops && partners_[first] != none)) continue;
                starts.clear();
                for (std::uint32_t end = first; end != none && is_done[end / 2] == 0; end = partners_[end ^ 1]) {
                    is_done[end / 2] = 1;
                    starts.push_back(end);
                }
                visit(std::span<const std::uint32_t>(starts));
            }
        }
    }

private:
    std::vector<std::uint32_t> partners_;
};

} // namespace diorama::wire
