#pragma once

#include <algorithm>
#include <vector>

namespace diorama {

/// The value below which lies `share` of them; 0 if there are none.
[[nodiscard]] inline double quantile(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

[[nodiscard]] inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

/// The share of some items that pass a test; 0 if there are none.
template <class Item, class Test>
[[nodiscard]] double share_of(const std::vector<Item>& items, Test test) {
    return static_cast<double>(std::ranges::count_if(items, test)) / std::max(static_cast<double>(items.size()), 1.0);
}

} // namespace diorama
