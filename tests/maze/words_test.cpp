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
