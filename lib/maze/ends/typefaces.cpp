#include "maze/ends/typefaces.hpp"

#include "draw/font.hpp"
#include "geometry/box.hpp"

namespace diorama::maze {
namespace {

using Strokes = std::vector<std::vector<Vec2>>;

/// An upright stroke ends in a foot, and an arm of a capital in a beak that points to the middle of the letter.
void add_serif(Strokes& serifs, Vec2 tip, Vec2 before, const Box2& letter, bool is_capital, double reach) {
    const Vec2 way = glm::abs(tip - before);
    if (way.y > way.x)
        serifs.push_back({tip - Vec2(reach, 0), tip + Vec2(reach, 0)});
    else if (way.y == 0 && is_capital && tip.x > letter.low.x)
        serifs.push_back({tip, tip + Vec2(0, glm::sign(letter.centre().y - tip.y) * 2 * reach)});
}

} // namespace

cv::Mat written(std::string_view text, Typeface face) {
    constexpr int size = 40;
    cv::Mat sheet = cv::Mat::zeros(3 * size / 2, size * static_cast<int>(text.size() + 1), CV_8UC1);
    double left = size / 4.0;
    for (const char letter : text) {
        // In print, a letter takes only the room that it needs, and capitals are broad.
        const bool is_capital = letter >= 'A' && letter <= 'Z';
        Strokes strokes = label_strokes({&letter, 1}, {0, size}, size);
        Box2 box;
        for (std::vector<Vec2>& stroke : strokes)
            for (Vec2& at : stroke) box.add(at *= Vec2(is_capital ? 1.5 : 1.1, 1));
        Strokes serifs;
        for (const std::vector<Vec2>& stroke : strokes)
            if (stroke.size() > 1) {
                add_serif(serifs, stroke.front(), stroke[1], box, is_capital, face.serif_px);
                add_serif(serifs, stroke.back(), stroke[stroke.size() - 2], box, is_capital, face.serif_px);
            }
        strokes.insert(strokes.end(), serifs.begin(), serifs.end());
        const auto place = [&](Vec2 at) { return cv::Point2d(left + at.x - box.low.x, at.y); };
        for (const std::vector<Vec2>& stroke : strokes)
            for (std::size_t index = 1; index < stroke.size(); ++index)
                cv::line(sheet, place(stroke[index - 1]), place(stroke[index]), 255);
        left += box.size().x + face.stem_px + face.serif_px + 1;
    }
    cv::dilate(sheet, sheet, cv::Mat::ones(face.bar_px, face.stem_px, CV_8UC1));
    return sheet(cv::boundingRect(sheet));
}

} // namespace diorama::maze
