// turntable_opencv MODEL.obj show|remove FOLDER: one turn in 60 PNG frames of 1920x1080, as one would write it on
// tinyobjloader and OpenCV. The eye is at (0, 0, 3), and a depth buffer finds the hidden lines.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>

namespace {

constexpr int frames = 60;
constexpr int width = 1920;
constexpr int height = 1080;

/// x and y in pixels, and z as 1 / depth.
using ScreenPoint = cv::Point3f;

std::vector<ScreenPoint> project(const std::vector<float>& coordinates, double angle) {
    const auto focal = static_cast<float>(height / 2.0 / std::tan(20 * CV_PI / 180));
    const auto sine = static_cast<float>(std::sin(angle));
    const auto cosine = static_cast<float>(std::cos(angle));
    std::vector<ScreenPoint> points;
    points.reserve(coordinates.size() / 3);
    for (std::size_t at = 0; at < coordinates.size(); at += 3) {
        const float right = cosine * coordinates[at] + sine * coordinates[at + 2];
        const float nearness = 1 / (3 + sine * coordinates[at] - cosine * coordinates[at + 2]);
        points.emplace_back(width / 2.0F + focal * right * nearness,
                            height / 2.0F - focal * coordinates[at + 1] * nearness, nearness);
    }
    return points;
}

void add_depth(cv::Mat1f& depths, const std::array<ScreenPoint, 3>& corners) {
    const auto& [a, b, c] = corners;
    const cv::Point3f normal = (b - a).cross(c - a);
    if (normal.z == 0) return;
    const cv::Point2f slope(-normal.x / normal.z, -normal.y / normal.z);
    const float setback = std::min(std::abs(slope.x) + std::abs(slope.y), 0.01F) + 1e-4F;
    const auto [left, right] = std::minmax({a.x, b.x, c.x});
    const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
    for (int row = std::max(cvCeil(top), 0); row <= std::min(cvFloor(bottom), height - 1); ++row) {
        for (int column = std::max(cvCeil(left), 0); column <= std::min(cvFloor(right), width - 1); ++column) {
            const cv::Point2f pixel = cv::Point(column, row);
            const auto is_inside = [&](const ScreenPoint& from, const ScreenPoint& to) {
                return ((to.x - from.x) * (pixel.y - from.y) - (to.y - from.y) * (pixel.x - from.x)) * normal.z >= 0;
            };
            if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
                depths(row, column) =
                    std::max(depths(row, column), a.z + slope.dot(pixel - cv::Point2f(a.x, a.y)) - setback);
        }
    }
}

void draw(cv::Mat& picture, const ScreenPoint& from, const ScreenPoint& to) {
    constexpr int fraction_bits = 4;
    const auto fixed = [](const ScreenPoint& point) {
        return cv::Point(cv::Point2f(point.x, point.y) * (1 << fraction_bits));
    };
    cv::line(picture, fixed(from), fixed(to), cv::Scalar::all(0), 1, cv::LINE_AA, fraction_bits);
}

void draw_unhidden(cv::Mat& picture, const cv::Mat1f& depths, const ScreenPoint& from, const ScreenPoint& to) {
    const int steps = cvCeil(std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1.0F}));
    const cv::Point3f step = (to - from) / steps;
    const auto is_seen = [&](int index) {
        const ScreenPoint point = from + step * (index + 0.5);
        return point.z >=
               depths(std::clamp(cvRound(point.y), 0, height - 1), std::clamp(cvRound(point.x), 0, width - 1));
    };
    for (int index = 0; index < steps; ++index) {
        const int start = index;
        while (index < steps && is_seen(index)) ++index;
        if (index > start) draw(picture, from + step * start, from + step * index);
    }
}

} // namespace

int main(int argc, char** argv) {
    tinyobj::ObjReader reader;
    if (argc != 4 || !reader.ParseFromFile(argv[1])) return 2;
    std::vector<int> corners;
    for (const tinyobj::shape_t& shape : reader.GetShapes())
        for (const tinyobj::index_t& index : shape.mesh.indices) corners.push_back(index.vertex_index);
    std::vector<std::pair<int, int>> edges;
    for (std::size_t at = 0; at < corners.size(); ++at)
        edges.emplace_back(std::minmax(corners[at], corners[at % 3 == 2 ? at - 2 : at + 1]));
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

    const bool removes = std::string(argv[2]) == "remove";
    cv::Mat picture(height, width, CV_8UC3);
    cv::Mat1f depths(height, width);
    for (int frame = 0; frame < frames; ++frame) {
        const std::vector<ScreenPoint> points = project(reader.GetAttrib().vertices, 2 * CV_PI * frame / frames);
        std::fill_n(picture.data, picture.total() * picture.elemSize(), 255);
        if (removes) {
            depths = 0;
            for (std::size_t at = 0; at < corners.size(); at += 3)
                add_depth(depths, {points[corners[at]], points[corners[at + 1]], points[corners[at + 2]]});
            for (const auto& [from, to] : edges) draw_unhidden(picture, depths, points[from], points[to]);
        } else {
            for (const auto& [from, to] : edges) draw(picture, points[from], points[to]);
        }
        cv::imwrite(cv::format("%s/%04d.png", argv[3], frame), picture);
    }
}
