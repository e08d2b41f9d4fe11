#pragma once

#include <numeric>
#include <vector>

namespace diorama {

/// Items numbered from 0 in groups that can be merged (union-find).
class Groups {
public:
    explicit Groups(std::size_t items) : parents_(items) { std::iota(parents_.begin(), parents_.end(), 0); }

    /// The item that stands for the group.
    [[nodiscard]] std::size_t leader(std::size_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    void merge(std::size_t a, std::size_t b) {
        const std::size_t joined = leader(a);
        parents_[leader(b)] = joined;
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace diorama
