#include "maze/second_look.hpp"
#include "sheet.hpp"

using namespace diorama;
using namespace diorama::maze;
using namespace diorama::maze::sheets;

namespace {

Solution doubtful(int seed) {
    Solution solution = solve_image(Sheet(seed).image, {});
    solution.answers.front().doubt = 1;
    return solution;
}

Solution refused(Solution solution) {
    solution.verified = false;
    return solution;
}

/// What comes of a picture that gives `first`, and whose copies give `soft` and `sharp`.
Solution outcome(const Solution& first, const Solution& soft, const Solution& sharp) {
    // The pixel beside an edge tells the three apart.
    const Image edge = Image::filled(9, 9, Layout::grey, 100);
    as_matrix(edge).colRange(5, 9).setTo(200);
    return solve_with_second_look(edge, [&](const Image& copy, std::optional<WallTone>) {
        const int level = copy.at(4, 4).red;
        return level == 100 ? first : level > 100 ? soft : sharp;
    });
}

} // namespace

TEST_CASE("a doubtful answer stands if a copy of the picture bears it out, and none has another") {
    const Solution one = doubtful(1);
    const Solution other = doubtful(2);
    CHECK(outcome(one, one, one).verified);
    CHECK(outcome(one, one, refused(other)).verified);
    CHECK(outcome(one, refused(one), refused(one)).verified);
    CHECK_FALSE(outcome(one, refused(one), refused(other)).verified);
    const Solution vetoed = outcome(one, one, other);
    CHECK_FALSE(vetoed.verified);
    CHECK(vetoed.answers.at(1).name == "a sharper copy");
    CHECK_FALSE(outcome(one, other, one).verified);
}

TEST_CASE("a refusal stands unless both copies have the same answer") {
    const Solution one = doubtful(1);
    CHECK(outcome(refused(one), one, one).verified);
    CHECK_FALSE(outcome(refused(one), one, refused(one)).verified);
    CHECK_FALSE(outcome(refused(one), one, doubtful(2)).verified);
}

TEST_CASE("another route between the same ends is a rival if it is likelier, and wins if both copies verify it") {
    const Solution one = doubtful(1);
    Solution likelier = doubtful(2);
    likelier.answers.front().score = one.answers.front().score + 2;
    CHECK_FALSE(outcome(one, one, refused(likelier)).verified);
    const Solution replaced = outcome(one, likelier, likelier);
    CHECK(replaced.verified);
    CHECK(replaced.answers.front().route.path == likelier.answers.front().route.path);
}
