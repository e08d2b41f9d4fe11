#include "vision/decision.hpp"

#include <doctest/doctest.h>

using namespace diorama;

namespace {

struct Guess : Rival {
    int value = 0;
};

Guess guess(int value, double score, const std::string& flaw = {}) {
    return {{"a guess", "--value " + std::to_string(value), score, flaw}, value};
}

Decision<Guess> decided(std::vector<Guess> guesses) {
    return decide(std::move(guesses), 1.0, [](const Guess& a, const Guess& b) { return a.value == b.value; });
}

} // namespace

TEST_CASE("answers that agree are one, and a distant rival does no harm") {
    const Decision decision = decided({guess(7, 2), guess(3, 4.5), guess(3, 5)});
    REQUIRE(decision.answers.size() == 2);
    CHECK(decision.verified);
    CHECK(decision.chosen(false)->score == 5);
}

TEST_CASE("a near rival leaves only a best effort, and both are offered") {
    const Decision decision = decided({guess(7, 4.5), guess(3, 5)});
    CHECK(decision.chosen(false) == nullptr);
    CHECK(decision.chosen(true)->value == 3);
    CHECK(suggest_options(decision.rivals()) == "try --value 3 (a guess), or --value 7 (a guess)");
}

TEST_CASE("a likely answer with a flaw casts doubt on an unlikely one without") {
    const Decision decision = decided({guess(7, 9, "it is blocked"), guess(3, 2)});
    CHECK_FALSE(decision.verified);
    CHECK(describe_doubt(decision.rivals()) == "it is blocked");
}

TEST_CASE("nothing is verified without an answer that passed") {
    CHECK(decided({}).chosen(true) == nullptr);
    CHECK_FALSE(decided({guess(1, 9, "it is blocked")}).verified);
}
