#include "maze/text_grid.hpp"

#include "support/errors.hpp"

using namespace diorama;
using doctest::Contains;

namespace {

std::string solved(const std::string& text, const maze::GivenEnds& given = {}) {
    const maze::TextGrid grid = maze::parse_grid({"grid.txt", text});
    const maze::Solution solution = maze::solve_grid(grid, given);
    if (solution.verdict != maze::Verdict::solved) return solution.problem;
    std::string out;
    maze::write_grid(append_to(out), grid, solution);
    return out;
}

doctest::String refusal(const std::string& text) {
    return testing::error_of([&] { return solved(text); });
}

} // namespace

TEST_CASE("a grid gets its shortest route, however it was saved") {
    const std::string answer = "S#G.\nooo.\n....\n";
    CHECK(solved("S#G.\n....\n....") == answer);
    CHECK(solved("\xef\xbb\xbfMy maze\r\n\r\ns#g. \r\n....\r\n\r\n....\r\n\r\n") == answer);
    CHECK(solved(answer) == answer);
}

TEST_CASE("without letters, the ends are the gaps in the edge or those given") {
    CHECK(solved("# ###\n#   #\n### #\n") == "#S###\n#ooo#\n###G#\n");
    CHECK(solved("S..G\n", {.goal = Pixel(2, 0)}) == "SoG.\n");
}

TEST_CASE("a diagonal line of cells is a wall") {
    CHECK(solved("S#\n#G\n") == "no route joins the ends");
}

TEST_CASE("a faulty grid is refused with its line") {
    CHECK(refusal("S..\n.x.\n..G\n") == Contains("grid.txt:2: column 2 holds 'x'"));
    CHECK(refusal("S..\n..\n..G\n") == Contains("grid.txt:2: the row has 2 cells"));
    CHECK(refusal("S..\n..G\n..G\n") == Contains("grid.txt:3: there is a second G"));
    CHECK(refusal("Dear reader\n") == Contains("neither an image nor a text grid"));
}
