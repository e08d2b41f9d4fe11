// maze_flood IMAGE OUT START_X START_Y GOAL_X GOAL_Y: a fixed threshold and a breadth-first search, on OpenCV.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <string>

int main(int argc, char** argv) {
    if (argc != 7) return 2;
    const cv::Mat grey = cv::imread(argv[1], cv::IMREAD_GRAYSCALE);
    // A cell is wall, unvisited floor, or the number of the move that leads from it towards the goal.
    constexpr std::uint8_t unvisited = 255;
    cv::Mat_<std::uint8_t> cells;
    cv::copyMakeBorder(grey > 127, cells, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    const cv::Point border(1, 1);
    const cv::Point start = cv::Point(std::stoi(argv[3]), std::stoi(argv[4])) + border;
    const cv::Point goal = cv::Point(std::stoi(argv[5]), std::stoi(argv[6])) + border;
    const std::array<cv::Point, 4> moves{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

    cells(goal) = 0;
    for (std::deque<cv::Point> waiting{goal}; cells(start) == unvisited; waiting.pop_front()) {
        if (waiting.empty()) return 1;
        for (std::size_t move = 0; move < moves.size(); ++move) {
            const cv::Point from = waiting.front() - moves[move];
            if (cells(from) != unvisited) continue;
            cells(from) = static_cast<std::uint8_t>(move);
            waiting.push_back(from);
        }
    }

    cv::Mat_<cv::Vec3b> picture;
    cv::cvtColor(grey, picture, cv::COLOR_GRAY2BGR);
    for (cv::Point at = start; at != goal; at += moves[cells(at)]) picture(at - border) = {160, 0, 230};
    return cv::imwrite(argv[2], picture) ? 0 : 2;
}
