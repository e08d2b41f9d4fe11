// seeds: data/mazes/*.txt
#include "fuzz/fuzz.hpp"
#include "maze/output/text.hpp"

void diorama::testing::fuzz(Document document) {
    const maze::TextMaze text = maze::read_text_maze(std::move(document), {});
    for (const maze::Answer& answer : maze::solve_text(text, {}).answers)
        if (answer.has_route()) static_cast<void>(maze::text_with_route(text, answer));
}
