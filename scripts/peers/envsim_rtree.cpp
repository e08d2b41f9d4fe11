// The job of envsim-query as one would write it on Boost's packed R-tree, nlohmann/json and <charconv>.
// Usage: envsim_rtree SCENE < POSES.csv > ANSWERS.csv, for a scene in drone-core's dialect that has boundaries.

#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS

#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cstdio>
#include <fstream>
#include <unordered_map>

namespace {

namespace geometry = boost::geometry;
using Corner = geometry::model::point<double, 3, geometry::cs::cartesian>;
using Bounds = geometry::model::box<Corner>;
using Leaf = std::pair<Bounds, std::size_t>;
using RTree = geometry::index::rtree<Leaf, geometry::index::quadratic<16>>;
using Vec3 = glm::dvec3;

struct Air {
    std::string area;
    Vec3 wind{0};
    double temperature = 15;
    double pressure = 1;
};

struct Face {
    std::string name;
    Vec3 centre;
    Vec3 half_size;
    glm::dmat3 turn;

    [[nodiscard]] Vec3 nearest_to(const Vec3& point) const {
        return centre + turn * glm::clamp((point - centre) * turn, -half_size, half_size);
    }
};

struct Scene {
    std::vector<Air> airs;
    std::vector<Face> faces;
    RTree area_tree;
    RTree face_tree;
};

Bounds around(const Vec3& centre, const Vec3& reach) {
    const Vec3 low = centre - reach;
    const Vec3 high = centre + reach;
    return {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

Vec3 vector_of(const nlohmann::json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

Corner corner_of(const nlohmann::json& object) {
    return {object.at("x").get<double>(), object.at("y").get<double>(), object.at("z").get<double>()};
}

void load_areas(const std::string& folder, Scene& scene) {
    const auto areas = nlohmann::json::parse(std::ifstream(folder + "/area.json"));
    std::unordered_map<std::string, std::size_t> numbers;
    std::vector<Leaf> leaves;
    for (const auto& area : areas.at("space_areas")) {
        scene.airs.push_back({.area = area.at("area_id")});
        numbers.emplace(scene.airs.back().area, leaves.size());
        const auto& bounds = area.at("bounds");
        leaves.emplace_back(Bounds(corner_of(bounds.at("min")), corner_of(bounds.at("max"))), leaves.size());
    }
    scene.area_tree = RTree(leaves);
    const auto sets = nlohmann::json::parse(std::ifstream(folder + "/area_property.json"));
    for (const auto& set : sets.at("area_properties")) {
        Air& air = scene.airs[numbers.at(set.at("area_id"))];
        air.wind = vector_of(set.at("properties").at("wind_velocity"));
        air.temperature = set.at("properties").at("temperature");
        air.pressure = set.at("properties").at("sea_level_atm");
    }
}

void load_faces(const std::string& folder, Scene& scene) {
    std::vector<Leaf> leaves;
    for (const auto& entry : nlohmann::json::parse(std::ifstream(folder + "/boundary.json"))) {
        const Vec3 angles = glm::radians(vector_of(entry.at("rotation")));
        const Vec3 size{entry.at("size").at(0).get<double>(), entry.at("size").at(1).get<double>(), 0};
        const Face& face = scene.faces.emplace_back(Face{entry.at("name"), vector_of(entry.at("position")), size / 2.0,
                                                         glm::eulerAngleZYX(angles.z, angles.y, angles.x)});
        const Vec3 reach = (glm::abs(face.turn[0] * size.x) + glm::abs(face.turn[1] * size.y)) / 2.0;
        leaves.emplace_back(around(face.centre, reach), leaves.size());
    }
    scene.face_tree = RTree(leaves);
}

class Answerer {
public:
    explicit Answerer(const Scene& scene) : scene_(scene), face_(&scene.faces.at(0)) {}

    const std::string& answer(std::string_view time, const Vec3& point) {
        row_.assign(time);
        put(point);
        const Air& air = air_at(point);
        row_.append(",").append(air.area);
        put(air.wind);
        put(air.temperature);
        put(air.pressure);
        const double distance = move_to_nearest_face(point);
        row_.append(",").append(face_->name);
        put(face_->nearest_to(point));
        put(glm::dot(point - face_->centre, face_->turn[2]) < 0 ? -face_->turn[2] : face_->turn[2]);
        put(distance);
        return row_ += '\n';
    }

private:
    const Air& air_at(const Vec3& point) {
        hits_.clear();
        scene_.area_tree.query(geometry::index::intersects(around(point, Vec3(0))), std::back_inserter(hits_));
        return hits_.empty() ? outside_ : scene_.airs[std::ranges::min(hits_, {}, &Leaf::second).second];
    }

    /// Only a face within the distance of the previous one can be nearer, which is far quicker than a nearest query.
    double move_to_nearest_face(const Vec3& point) {
        double least = glm::distance(point, face_->nearest_to(point));
        hits_.clear();
        scene_.face_tree.query(geometry::index::intersects(around(point, Vec3(least))), std::back_inserter(hits_));
        for (const Leaf& hit : hits_) {
            const double distance = glm::distance(point, scene_.faces[hit.second].nearest_to(point));
            if (distance >= least) continue;
            least = distance;
            face_ = &scene_.faces[hit.second];
        }
        return least;
    }

    void put(double value) {
        std::array<char, 64> text{','};
        row_.append(text.data(), std::to_chars(&text[1], &text.back(), value, std::chars_format::fixed, 6).ptr);
    }
    void put(const Vec3& vector) {
        for (int axis = 0; axis < 3; ++axis) put(vector[axis]);
    }

    const Scene& scene_;
    const Face* face_;
    Air outside_;
    std::vector<Leaf> hits_;
    std::string row_;
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    Scene scene;
    load_areas(argv[1], scene);
    load_faces(argv[1], scene);
    Answerer answerer(scene);

    std::array<char, 256> line{};
    if (std::fgets(line.data(), line.size(), stdin) == nullptr) return 2;
    std::puts("t,x,y,z,area_id,wind_x,wind_y,wind_z,temperature,sea_level_atm,boundary,"
              "boundary_x,boundary_y,boundary_z,normal_x,normal_y,normal_z,boundary_distance");
    while (std::fgets(line.data(), line.size(), stdin) != nullptr) {
        const std::string_view text = line.data();
        const std::string_view time = text.substr(0, text.find(','));
        Vec3 point;
        const char* comma = time.end();
        for (int axis = 0; axis < 3; ++axis) comma = std::from_chars(comma + 1, text.end(), point[axis]).ptr;
        const std::string& row = answerer.answer(time, point);
        std::fwrite(row.data(), 1, row.size(), stdout);
    }
    return std::fflush(stdout) == 0 ? 0 : 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
