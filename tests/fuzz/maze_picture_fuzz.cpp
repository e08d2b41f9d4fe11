// seeds: data/mazes/*.txt
#include "fuzz/fuzz.hpp"
#include "maze/output/picture.hpp"
#include "maze/solve.hpp"

/// The first byte is the width of a grey picture, and the others are its pixels.
void diorama::testing::fuzz(Document document) {
    if (document.bytes.empty()) return;
    const int width = static_cast<unsigned char>(document.bytes.front()) % 64 + 1;
    const int height = static_cast<int>(document.bytes.size() - 1) / width;
    if (height == 0) return;
    Image picture = Image::filled(width, height, Layout::grey);
    std::copy_n(document.bytes.begin() + 1, picture.bytes.size(), picture.bytes.begin());
    const maze::Solution solution = maze::solve_image(picture, {});
    for (const maze::Answer& answer : solution.answers)
        if (answer.has_route()) static_cast<void>(maze::route_line(answer, maze::PathStyle::centered));
}
