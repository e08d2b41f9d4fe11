// The typefaces here are OpenCV's, which the reader has not seen.
#include "maze/ends/words.hpp"
#include "sheet.hpp"

using namespace diorama;
using namespace diorama::maze;
using namespace diorama::maze::sheets;

namespace {

Meaning meaning_of(const std::string& text, int face, double scale) {
    const Image page = Image::filled(300, 80, Layout::grey, 255);
    cv::putText(as_matrix(page), text, {10, 55}, face, scale, black, scale < 1 ? 1 : 2);
    const std::vector<Region> pieces = find_regions(at_or_below(page, 127), Connectivity::eight);
    std::vector<const Region*> glyphs;
    for (const Region& piece : pieces)
        if (piece.high.y > 50) glyphs.push_back(&piece); // not the dot of an i
    std::ranges::sort(glyphs, {}, [](const Region* glyph) { return glyph->low.x; });
    return read_word(glyphs);
}

} // namespace

TEST_CASE("the words for the ends are read with serifs and without") {
    for (const int face : {cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_DUPLEX, cv::FONT_HERSHEY_COMPLEX})
        for (const double scale : {0.7, 1.2}) {
            CAPTURE(face);
            CAPTURE(scale);
            for (const std::string word : {"START", "Start", "start", "Enter", "ENTER", "Begin"})
                CHECK_MESSAGE(meaning_of(word, face, scale) == Meaning::start, word);
            for (const std::string word : {"FINISH", "Finish", "END", "Exit", "goal", "OUT"})
                CHECK_MESSAGE(meaning_of(word, face, scale) == Meaning::goal, word);
        }
}

TEST_CASE("digits and other words name no end") {
    for (const std::string text : {"3", "6", "8", "9", "Name", "Level", "Maze", "HOME", "DOG"}) {
        const Meaning meaning = meaning_of(text, cv::FONT_HERSHEY_SIMPLEX, 1.2);
        CHECK_MESSAGE((meaning == Meaning::unknown || meaning == Meaning::no_text), text);
    }
}

TEST_CASE("an S is the start, whatever figure is the goal") {
    const Sheet sheet(3, false);
    const Image large = enlarged(sheet.image, 2);
    const Vec2 start = 2.0 * sheet.way.back();
    const Vec2 goal = 2.0 * sheet.way.front();
    cv::putText(as_matrix(large), "S", cv::Point2d(start.x - 8, start.y + 10), cv::FONT_HERSHEY_SIMPLEX, 0.85, black,
                2);
    cv::circle(as_matrix(large), cv::Point2d(goal.x, goal.y), 8, black, cv::FILLED);
    const EndPair ends = solved(large).ends.value();
    CHECK(glm::distance(Vec2(ends.start.at), start) < pitch);
    CHECK(glm::distance(Vec2(ends.goal.at), goal) < pitch);
}

TEST_CASE("a word is read although a letter of it touches the outer wall") {
    const Sheet sheet(1);
    sheet.paint_between({0, 5}, {-1, 5}, white);
    const Pixel corner = Pixel(side - margin) + Pixel(-2 * pitch, 2);
    sheet.fill(corner, {4, 20}, black);
    const std::vector<cv::Point> letter{{corner.x + 11, corner.y + 19},
                                        {corner.x + 11, corner.y + 3},
                                        {corner.x + 23, corner.y + 19},
                                        {corner.x + 23, corner.y + 3}};
    cv::polylines(as_matrix(sheet.image), letter, false, black, 2);
    cv::putText(as_matrix(sheet.image), "OUT", {margin - 10, margin - 10}, cv::FONT_HERSHEY_SIMPLEX, 0.7, black, 2);
    CHECK(check_solved(sheet).ends.value().start.at.y > side / 2);
}
