#include "envsim/search/face_tree.hpp"

#include <algorithm>

namespace diorama::envsim {
namespace {

double volume_of(const Vec3& size) {
    return size.x * size.y * size.z;
}

/// Into how many pieces, along and across, a face is cut so that none strays from an axis by more than `slant_m`.
Vec2 piece_counts(const Face& face, double slant_m) {
    const auto slant = [](const Vec3& direction) {
        const Vec3 size = glm::abs(direction);
        return size.x + size.y + size.z - std::max({size.x, size.y, size.z});
    };
    return glm::max(glm::ceil(2.0 * face.half_size * Vec2(slant(face.along), slant(face.across)) / slant_m), 1.0);
}

Vec3 half_box_of_piece(const Face& face, Vec2 counts) {
    return glm::abs(face.along) * (face.half_size.x / counts.x) + glm::abs(face.across) * (face.half_size.y / counts.y);
}

/// Small enough that a point lies in few boxes, if that takes no more than a fair number of pieces.
/// Infinite where no face needs cutting.
double choose_slant(std::span<const Face> faces, std::span<const Box3> boxes) {
    Box3 filled;
    double volume = 0;
    for (const Box3& box : boxes) {
        const double own = volume_of(box.size() - 2 * search_margin_m);
        if (own > 1) filled.add(box);
        volume += own;
    }
    constexpr double boxes_at_a_point = 4;
    const auto count = static_cast<double>(faces.size());
    const double most_pieces = std::max(2 * count, std::min(32 * count, 4e5));
    double chosen_m = std::numeric_limits<double>::infinity();
    if (filled.empty()) return chosen_m;
    for (double slant_m = glm::length(filled.size()) / 4; volume > boxes_at_a_point * volume_of(filled.size());
         slant_m /= 1.5) {
        double pieces = 0;
        volume = 0;
        for (const Face& face : faces) {
            const Vec2 counts = piece_counts(face, slant_m);
            pieces += counts.x * counts.y;
            volume += counts.x * counts.y * volume_of(2.0 * half_box_of_piece(face, counts));
        }
        if (pieces > most_pieces || slant_m < search_margin_m) break;
        chosen_m = slant_m;
    }
    return chosen_m;
}

} // namespace

FaceTree::FaceTree(std::span<const Face> faces) {
    std::vector<Box3> boxes;
    boxes.reserve(faces.size());
    for (const Face& face : faces) boxes.push_back(face.box().grown(search_margin_m));
    const double slant_m = choose_slant(faces, boxes);
    std::vector<Box3> pieces;
    for (std::uint32_t i = 0; i < faces.size() && std::isfinite(slant_m); ++i) {
        const Face& face = faces[i];
        const Vec2 counts = piece_counts(face, slant_m);
        const Vec2 half = face.half_size / counts;
        const Vec3 half_box = half_box_of_piece(face, counts) + search_margin_m;
        for (int x = 0; x < counts.x; ++x) {
            for (int y = 0; y < counts.y; ++y) {
                const Vec2 foot = half * Vec2(2 * x + 1, 2 * y + 1) - face.half_size;
                if (glm::distance(foot, face.nearest_foot(foot)) > glm::length(half) + search_margin_m) continue;
                const Vec3 centre = face.point_at(foot);
                pieces.push_back({glm::clamp(centre - half_box, boxes[i].low, boxes[i].high),
                                  glm::clamp(centre + half_box, boxes[i].low, boxes[i].high)});
                faces_.push_back(i);
            }
        }
    }
    tree_ = BoxTree(pieces.empty() ? boxes : pieces);
}

FaceTree::Sweep::Sweep(const Box3& box, const Vec3& shift) : box_(box) {
    // An axis along which nothing moves gets a huge finite rate, which spares it a case of its own.
    constexpr double hardly_m = 1e-200;
    for (int axis = 0; axis < 3; ++axis) rate_[axis] = 1 / (std::abs(shift[axis]) < hardly_m ? hardly_m : shift[axis]);
}

bool FaceTree::gather(const Box3& box, const Vec3& shift, std::size_t most, std::vector<std::uint32_t>& faces) const {
    const Sweep sweep(box, shift);
    faces.clear();
    const auto keep = [&](std::uint32_t piece) {
        faces.push_back(face_of(piece));
        return faces.size() <= most;
    };
    if (!tree_.search([&](const Box3& node) { return sweep.meets(node); }, keep)) return false;
    if (faces_.empty()) return true;
    std::ranges::sort(faces);
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    return true;
}

} // namespace diorama::envsim
