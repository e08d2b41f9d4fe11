#include "formats/model/read/ply/ply_reader.hpp"

#include "base/text/number_text.hpp"
#include "base/text/text_input.hpp"
#include "formats/model/read/ply/ply_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace diorama {
namespace {

using ply::Type;

enum class Kind { vertex, face, strips, edge, other };

/// The places in a Record. An edge's two ends go to `x` and `y`.
enum Slot : std::size_t { x, y, z, red, green, blue, u, v, index_list, uv_list, nowhere };

/// One element's wanted values.
struct Record {
    std::array<double, index_list> scalars{};
    std::array<std::vector<double>, nowhere - index_list> lists;
};

/// Where an element's properties go.
struct Plan {
    Kind kind = Kind::other;
    std::vector<Slot> slots;
    std::size_t wanted_properties = 0; ///< Up to the last that goes anywhere.
    double full_color = 0;             ///< The value that stands for it; 0 where there are no colours.
    bool has_uvs = false;

    /// Sends the first property that has one of the `names` to `slot`. Null if there is none.
    const PlyHeader::Property* want(const PlyHeader::Element& element, Slot slot,
                                    std::initializer_list<std::string_view> names) {
        const auto found = std::ranges::find_first_of(element.properties, names, {}, &PlyHeader::Property::name);
        if (found == element.properties.end() || found->count_type.has_value() != (slot >= index_list)) return nullptr;
        const auto property = static_cast<std::size_t>(found - element.properties.begin());
        slots[property] = slot;
        wanted_properties = std::max(wanted_properties, property + 1);
        return &*found;
    }
};

void plan_appearance(Plan& plan, const PlyHeader::Element& element) {
    const auto want = [&](Slot slot, std::initializer_list<std::string_view> names) {
        return plan.want(element, slot, names);
    };
    const PlyHeader::Property* const first = want(red, {"red", "diffuse_red", "r"});
    if (first != nullptr && want(green, {"green", "diffuse_green", "g"}) != nullptr &&
        want(blue, {"blue", "diffuse_blue", "b"}) != nullptr)
        plan.full_color = first->type >= Type::float32 ? 1 : first->type == Type::uint16 ? 65535 : 255;
    plan.has_uvs = plan.kind == Kind::face
                       ? want(uv_list, {"texcoord"}) != nullptr
                       : want(u, {"u", "s", "texture_u"}) != nullptr && want(v, {"v", "t", "texture_v"}) != nullptr;
}

Plan plan_for(const PlyHeader::Element& element, bool with_appearance) {
    Plan plan{.slots = std::vector(element.properties.size(), nowhere)};
    const auto want = [&](Slot slot, std::initializer_list<std::string_view> names) {
        return plan.want(element, slot, names) != nullptr;
    };
    const auto require = [&](bool present, std::string_view what) {
        if (!present && element.count > 0)
            throw Error(Place{.line = element.line}, fmt::format("this element has no {}", what));
    };
    if (element.name == "vertex") {
        plan.kind = Kind::vertex;
        require(want(x, {"x"}) && want(y, {"y"}), "x and y");
        want(z, {"z"});
    } else if (element.name == "face" || element.name == "tristrips") {
        plan.kind = element.name == "face" ? Kind::face : Kind::strips;
        require(want(index_list, {"vertex_indices", "vertex_index"}), "vertex_indices");
    } else if (element.name == "edge" && want(x, {"vertex1"}) && want(y, {"vertex2"})) {
        plan.kind = Kind::edge;
    }
    if (with_appearance && (plan.kind == Kind::vertex || plan.kind == Kind::face)) plan_appearance(plan, element);
    return plan;
}

template <class Values>
void read_record(Values& values, const PlyHeader::Element& element, const Plan& plan, Record& record) {
    for (std::vector<double>& list : record.lists) list.clear();
    const std::size_t count = Values::can_skip_to_next_element ? plan.wanted_properties : plan.slots.size();
    for (std::size_t at = 0; at < count; ++at) {
        const PlyHeader::Property& property = element.properties[at];
        const Slot slot = plan.slots[at];
        const double length = property.count_type ? values.take(*property.count_type) : 1;
        if (!(length >= 0 && length <= UINT32_MAX)) throw Error("the length of a list is not a count");
        for (auto left = static_cast<std::uint32_t>(length); left > 0; --left) {
            const double value = values.take(property.type);
            if (slot < index_list)
                record.scalars[slot] = value;
            else if (slot != nowhere)
                record.lists[slot - index_list].push_back(value);
        }
    }
}

/// Gathers records into a mesh.
class PlyMesh {
public:
    explicit PlyMesh(const PlyHeader& header) {
        for (const PlyHeader::Element& element : header.elements)
            if (element.name == "vertex") vertex_count_ += static_cast<double>(element.count);
        limits::model_vertices.enforce(vertex_count_);
    }

    void add(const Plan& plan, const Record& record, std::size_t line) {
        if (plan.kind == Kind::vertex) add_vertex(plan, record, line);
        if (plan.kind == Kind::edge) add_corners(std::span(record.scalars).first(2));
        if (plan.kind == Kind::strips) add_strips(record.lists[0]);
        if (plan.kind != Kind::face) return;
        if (plan.full_color > 0 && record.lists[0].size() >= 3) color_next_face(color_of(plan, record));
        add_corners(record.lists[0]);
        if (plan.has_uvs) add_face_uvs(record.lists[1]);
    }

    /// Whether one digit more on the last number would have left the file valid.
    [[nodiscard]] bool could_go_on() const {
        return corners_.empty() || (corners_.back() > 0 && 10.0 * corners_.back() < vertex_count_);
    }

    void finish(Scene& scene, const std::string& file) {
        settle_bad_vertices(mesh_, bad_vertices_, file, scene.warnings);
        // Colours and UVs serve only where every element of their kind has them.
        if (mesh_.colors.size() != mesh_.positions.size()) mesh_.colors.clear();
        if (vertex_uvs_.size() == mesh_.positions.size() && mesh_.uvs.empty()) {
            mesh_.uvs = std::move(vertex_uvs_);
        } else if (mesh_.uv_triangles.size() != mesh_.triangles.size() ||
                   mesh_.polygons.uv_corners.size() != mesh_.polygons.corners.size()) {
            mesh_.uvs.clear();
        }
        if (!scene.materials.empty())
            mesh_.parts = {{.material = scene.materials.front().name}};
        else
            for (const auto& [name, color] : face_colors_)
                scene.materials.push_back({.name = name, .color = color, .double_sided = true});
        scene.add({}, std::move(mesh_));
    }

private:
    static Color color_of(const Plan& plan, const Record& record) {
        const auto level = [&](Slot slot) { return level_of(record.scalars[slot] / plan.full_color); };
        return {level(red), level(green), level(blue)};
    }

    void add_vertex(const Plan& plan, const Record& record, std::size_t line) {
        const Vec3 position(record.scalars[x], record.scalars[y], record.scalars[z]);
        const bool fits = is_usable(position);
        if (!fits) bad_vertices_.push_back({mesh_.positions.size(), line, "a coordinate is not a finite number"});
        mesh_.positions.push_back(fits ? position : no_position);
        if (plan.full_color > 0) mesh_.colors.push_back(color_of(plan, record));
        if (plan.has_uvs) vertex_uvs_.emplace_back(record.scalars[u], record.scalars[v]);
    }

    void add_corners(std::span<const double> indices) {
        corners_.clear();
        for (const double index : indices) corners_.push_back(checked(index));
        add_face(mesh_, corners_);
        enforce_limits(mesh_);
    }

    /// Each colour is a material.
    void color_next_face(Color color) {
        const std::string name = hex_code(color);
        if (!mesh_.parts.empty() && mesh_.parts.back().material == name) return;
        begin_part(mesh_, {}, name);
        face_colors_.emplace(name, color);
    }

    void add_face_uvs(std::span<const double> values) {
        const auto first = static_cast<std::uint32_t>(mesh_.uvs.size());
        for (std::uint32_t at = 0; at < corners_.size(); ++at) {
            const std::span<const double> pair =
                values.subspan(std::min<std::size_t>(2 * std::size_t{at}, values.size()));
            mesh_.uvs.push_back(pair.size() >= 2 ? Vec2(pair[0], pair[1]) : Vec2(0));
            if (corners_.size() > 3) mesh_.polygons.uv_corners.push_back(first + at);
        }
        if (corners_.size() == 3) mesh_.uv_triangles.push_back({first, first + 1, first + 2});
    }

    /// Every three in a row make a triangle, every other one of them wound backwards. -1 begins a new strip, and a
    /// repeated vertex only turns a corner.
    void add_strips(std::span<const double> indices) {
        bool is_backwards = false;
        for (std::size_t at = 0; at + 3 <= indices.size(); ++at) {
            const std::array three{indices[at], indices[at + (is_backwards ? 2 : 1)],
                                   indices[at + (is_backwards ? 1 : 2)]};
            const bool repeats = three[0] == three[1] || three[1] == three[2] || three[0] == three[2];
            const bool breaks = std::ranges::count(three, -1) > 0;
            if (!repeats && !breaks) add_corners(three);
            is_backwards = !breaks && !is_backwards;
        }
    }

    [[nodiscard]] std::uint32_t checked(double index) const {
        if (index >= 0 && index < vertex_count_ && index == std::floor(index)) return static_cast<std::uint32_t>(index);
        if (!std::isfinite(index)) throw Error("a vertex number cannot be read");
        throw Error("there is no vertex " + number_text(index),
                    fmt::format("the file has {}, counted from 0", vertex_count_));
    }

    Mesh mesh_;
    std::vector<Vec2> vertex_uvs_;
    std::map<std::string, Color> face_colors_;
    std::vector<std::uint32_t> corners_; ///< Of the latest face.
    std::vector<BadVertex> bad_vertices_;
    double vertex_count_ = 0;
};

void add_texture(Scene& scene, const std::string& link, const ModelLinks& links, const std::string& file) {
    try {
        scene.materials.push_back({.name = "texture",
                                   .texture = std::make_shared<const std::string>(links.read(link).bytes),
                                   .double_sided = true});
    } catch (const Error& error) {
        scene.warnings.emplace_back(error.at({file}).what());
    }
}

template <class Values>
Scene read_elements(Values values, const PlyHeader& header, const ModelOptions& options, const std::string& file) {
    PlyMesh mesh(header);
    for (const PlyHeader::Element& element : header.elements) {
        const Plan plan = plan_for(element, options.appearance);
        Record record;
        std::size_t number = 0;
        try {
            for (; number < element.count && !element.properties.empty(); ++number) {
                values.begin_element();
                read_record(values, element, plan, record);
                mesh.add(plan, record, values.line());
                values.end_element();
            }
        } catch (const Error& error) {
            throw error.at({.line = values.line(), .entry = fmt::format("{} {}", printable(element.name), number)});
        }
    }
    Scene scene{.up = UpAxis::y};
    if (values.stops_at_a_value() && mesh.could_go_on())
        scene.warnings.push_back(unended_line_warning({file, values.line() - 1}));
    if (options.appearance && !header.texture_file.empty())
        add_texture(scene, header.texture_file, options.links, file);
    mesh.finish(scene, file);
    return scene;
}

} // namespace

Scene read_ply(Document document, const ModelOptions& options) {
    const std::string file = document.name;
    // A byte-order mark may stand before a text file, which is then decoded before its header can be read.
    if (is_keyword(std::string_view(document.bytes).substr(0, 3), "ply")) {
        const PlyHeader header = read_ply_header(document.bytes);
        const std::string_view data = std::string_view(document.bytes).substr(header.data_offset);
        if (header.encoding != PlyHeader::Encoding::text)
            return read_elements(ply::BinaryValues(data, header.encoding == PlyHeader::Encoding::big_endian), header,
                                 options, file);
    }
    const std::string text = decode_text(std::move(document)).bytes;
    const PlyHeader header = read_ply_header(text);
    return read_elements(ply::TextValues(std::string_view(text).substr(header.data_offset), header.data_line), header,
                         options, file);
}

} // namespace diorama
