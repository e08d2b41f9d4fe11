// course_markers IMAGE: prints pure blue, green and red pixels in nearest-neighbour order, the usual way on OpenCV.
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include <iostream>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    std::vector<cv::Point> route;
    std::vector<cv::Point> waypoints;
    std::vector<cv::Point> goals;
    const cv::Mat image = cv::imread(argv[1], cv::IMREAD_COLOR);
    for (int row = 0; row < image.rows; ++row) {
        const auto* pixel = image.ptr<cv::Vec3b>(row);
        for (int column = 0; column < image.cols; ++column, ++pixel) {
            if ((*pixel)[0] + (*pixel)[1] + (*pixel)[2] != 255) continue;
            if ((*pixel)[0] == 255) route.emplace_back(column, row);
            if ((*pixel)[1] == 255) waypoints.emplace_back(column, row);
            if ((*pixel)[2] == 255) goals.emplace_back(column, row);
        }
    }
    if (route.size() != 1) return 1;

    for (; !waypoints.empty(); waypoints.pop_back()) {
        for (cv::Point& other : waypoints)
            if (cv::norm(other - route.back()) < cv::norm(waypoints.back() - route.back()))
                std::swap(other, waypoints.back());
        route.push_back(waypoints.back());
    }
    route.insert(route.end(), goals.begin(), goals.end());
    for (const cv::Point& point : route) std::cout << point.x << ',' << point.y << '\n';
}
