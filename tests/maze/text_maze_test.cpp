#include "maze/output/text.hpp"

#include "support/errors.hpp"

using namespace diorama;
using doctest::Contains;

namespace {

/// The text with its route, or why there is none.
std::string solved(const std::string& text, const maze::GivenEnds& given = {},
                   const std::optional<std::string>& walls = {}) {
    const maze::TextMaze maze = maze::read_text_maze({"grid.txt", text}, walls);
    const maze::Solution solution = maze::solve_text(maze, given);
    return solution.verified ? maze::text_with_route(maze, solution.answers.front())
                             : describe_doubt(solution.rivals());
}

doctest::String refusal(const std::string& text) {
    return testing::error_of([&] { return solved(text); });
}

const std::string no_route = "no route joins the ends";
const std::string in_doubt = "the picture can be read in more than one way";

} // namespace

TEST_CASE("a grid gets its shortest route, however it was saved") {
    const std::string answer = "S#G.\nooo.\n....\n";
    CHECK(solved("S#G.\n....\n....") == answer);
    CHECK(solved("\xef\xbb\xbfMy maze\r\n\r\ns#g. \r\n....\r\n\r\n....\r\n") == "My maze\n\ns#g. \nooo.\n\n....\n");
    CHECK(solved(answer) == answer);
}

TEST_CASE("without letters, the ends are the gaps in the edge or those given") {
    CHECK(solved("# ###\n#   #\n### #\n") == "#S###\n#ooo#\n###G#\n");
    CHECK(solved("S..G\n", {.goal = Pixel(2, 0)}) == "SoG.\n");
}

TEST_CASE("other letters and symbols are understood") {
    CHECK(solved("*****\n*B A*\n*****\n") == "*****\n*BoA*\n*****\n");
    CHECK(solved("XXXXX\nXs.fX\nX...X\nXXXXX\n") == "XXXXX\nXsofX\nX...X\nXXXXX\n");
    CHECK(solved("⬛⬜⬛⬛\n⬛⬜⬜⬛\n⬛⬛⬜⬛\n") == "⬛S⬛⬛\n⬛oo⬛\n⬛⬛G⬛\n");
    CHECK(solved("#G..S.G#\n") == "#G..SoG#\n");
}

TEST_CASE("either digit may be the wall, with any separator") {
    CHECK(solved("10111\n10001\n11101\n") == "1S111\n1ooo1\n111G1\n");
    CHECK(solved("0,1,0,0\n0,1,1,0\n0,0,1,0\n") == "0,S,0,0\n0,o,o,0\n0,0,G,0\n");
    CHECK(solved("3 4\n1 0 1 1\n1 0 0 1\n1 1 0 1\n") == "3 4\n1 S 1 1\n1 o o 1\n1 1 G 1\n");
    CHECK(solved("-1\t0\t-1\t-1\n-1\t0\t0\t-1\n-1\t-1\t0\t-1\n") == "-1\tS\t-1\t-1\n-1\to\to\t-1\n-1\t-1\tG\t-1\n");
    CHECK(solved("#   # #\n#     #\n# #   #\n") == "# S # #\n# o o #\n# # G #\n");
}

TEST_CASE("the rows may be those of an array") {
    CHECK(solved("[[1,0,1,1],[1,0,0,1],[1,1,0,1]]") == "[[1,S,1,1],[1,o,o,1],[1,1,G,1]]\n");
    CHECK(solved(R"({"maze": ["# ##", "#  #", "## #"]})") == R"({"maze": ["#S##", "#oo#", "##G#"]})"
                                                             "\n");
    CHECK(solved("[['#',' ','#'],\n ['#',' ','#'],\n ['#',' ','#']]") ==
          "[['#','S','#'],\n ['#','o','#'],\n ['#','G','#']]\n");
}

TEST_CASE("a maze may be drawn in lines") {
    CHECK(solved("+ +-+\n|   |\n+-+ +\n") == "+S+-+\n|ooo|\n+-+G+\n");
    CHECK(solved("o o-o\n|   |\no-o o\n") == "oSo-o\n|***|\no-oGo\n");
    CHECK(solved("╷ ┌─┐\n│ │ │\n│ ╵ │\n│   │\n└─╴ ╵\n") == "╷S┌─┐\n│o│ │\n│o╵ │\n│ooo│\n└─╴G╵\n");
    CHECK(solved(" - - \n|S  |\n - - \n|  G|\n - - \n") == no_route);
}

TEST_CASE("an underscore is a wall below its cell") {
    CHECK(solved(" _ _ _\n|S _  |\n|_|G _|\n|_ _ _|\n") == " _ _ _\n|Soo\u0332oo|\n|_|Goo\u0332|\n|_ _ _|\n");
    CHECK(solved(" _ _\n|S _|\n|_|G|\n|_|_|\n") == no_route);
}

TEST_CASE("box drawing with no rows to spare has its corridors between the rows") {
    const maze::TextMaze maze = maze::read_text_maze({"grid.txt", "╷ ┌───┐\n│ ╵ ╷ │\n├─╴ │ │\n└───┘ ╵\n"}, {});
    const maze::Solution solution = maze::solve_text(maze, {});
    REQUIRE(solution.verified);
    // In halves of cells: down 3, up 2, down 5, and 8 across.
    CHECK(solution.answers.front().route.path.size() - 1 == 18);
}

TEST_CASE("ragged rows open no way round the outside") {
    CHECK(solved("#####\n#S\n#####  #\n#G\n#####\n#####\n") == no_route);
    CHECK(solved("# ###\n#\n#####\n") == "#S###\n#oooG\n#####\n");
}

TEST_CASE("a symbol that may be a wall is a doubt only if it changes the route") {
    CHECK(solved("######\n#S..G#\n#.~~.#\n######\n") == "######\n#SooG#\n#.~~.#\n######\n");
    const std::string pond = "######\n#S~~G#\n#....#\n######\n";
    CHECK(solved(pond) == in_doubt);
    CHECK(solved(pond, {}, "#~") == "######\n#S~~G#\n#oooo#\n######\n");
}

TEST_CASE("a symbol that stands once is not crossed on a guess") {
    CHECK(solved("#######\n#S.X.G#\n#.....#\n#######\n").find("may be a wall") != std::string::npos);
    CHECK(solved("SFFH\nHHFH\nHHFG\n") == "SooH\nHHoH\nHHoG\n");
}

TEST_CASE("a table without an outer wall needs its ends, and they say which digit is floor") {
    const std::string table = "0 0 1\n1 0 1\n0 0 0\n";
    CHECK(solved(table) == "no ends were found");
    CHECK(solved(table, {Pixel(0, 0), Pixel(2, 2)}) == "S o 1\n1 o 1\n0 o G\n");
}

TEST_CASE("a blocked maze is not solved along its walls") {
    CHECK(solved("S#\n#G\n") == no_route);
    CHECK(solved("1111111\n1S010G1\n1001001\n1111111\n") == no_route);
}

TEST_CASE("a faulty grid is refused with its line") {
    CHECK(refusal("S..\n..\n..G\n") == Contains("grid.txt:2: the row has 2 cells"));
    CHECK(refusal("S..\n...\nS.G\n") == Contains("grid.txt:3: there is a second S"));
    CHECK(refusal("Dear reader\n") == Contains("neither an image nor a maze"));
}
