// seeds: data/mazes/*.txt
#include "fuzz/fuzz.hpp"
#include "maze/text_grid.hpp"

void diorama::testing::fuzz(Document document) {
    const maze::TextGrid grid = maze::parse_grid(std::move(document));
    const maze::Solution solution = maze::solve_grid(grid, {});
    if (solution.verdict == maze::Verdict::solved) maze::write_grid([](std::string_view) {}, grid, solution);
}
