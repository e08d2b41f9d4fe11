#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace diorama::wire {

/// Items filed under numbers, such as those of vertices, by a counting sort: within a bucket they keep their order.
template <class Item>
class Buckets {
public:
    /// `for_each(file)` calls `file(bucket, item)` for every item. It is run twice.
    template <class ForEach>
    Buckets(std::size_t bucket_count, const ForEach& for_each) : starts_(bucket_count + 2) {
        for_each([&](std::size_t bucket, const Item&) { ++starts_[bucket + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for_each([&](std::size_t bucket, const Item& item) { items_[starts_[bucket + 1]++] = item; });
    }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 2); }
    [[nodiscard]] std::span<Item> operator[](std::size_t bucket) {
        return {items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]};
    }
    [[nodiscard]] std::span<const Item> operator[](std::size_t bucket) const {
        return {items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]};
    }

    /// The items of the buckets from `first` up to but not `end`.
    [[nodiscard]] std::span<const Item> between(std::size_t first, std::size_t end) const {
        return {items_.data() + starts_[first], items_.data() + starts_[end]};
    }

    /// One bucket after another. Nothing may follow.
    [[nodiscard]] std::vector<Item> take() { return std::move(items_); }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Item> items_;
};

} // namespace diorama::wire
