#include "base/groups.hpp"
#include "base/statistics.hpp"

#include <doctest/doctest.h>

using namespace diorama;

TEST_CASE("quantiles and shares of a few values") {
    const std::vector<double> values{50, 10, 40, 20, 30};
    CHECK(quantile(values, 0) == 10);
    CHECK(median(values) == 30);
    CHECK(quantile(values, 1) == 50);
    CHECK(median({}) == 0);
    CHECK(share_of(values, [](double value) { return value > 35; }) == 0.4);
}

TEST_CASE("items are in one group if a chain of merges joins them") {
    Groups groups(5);
    groups.merge(0, 1);
    groups.merge(3, 2);
    CHECK(groups.leader(1) != groups.leader(2));
    groups.merge(1, 2);
    CHECK(groups.leader(0) == groups.leader(3));
    CHECK(groups.leader(4) == 4);
}
