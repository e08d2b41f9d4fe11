#include "formats/model/read/3mf/3mf_reader.hpp"

#include "formats/model/read/3mf/properties.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/read/node_tree.hpp"

#include <glm/mat3x3.hpp>

#include <deque>

namespace diorama {
namespace three_mf {
namespace {

double metres_per_unit(const ModelPart& part) {
    constexpr std::array<std::pair<std::string_view, double>, 7> units{{{"", 1e-3},
                                                                        {"micron", 1e-6},
                                                                        {"millimeter", 1e-3},
                                                                        {"centimeter", 1e-2},
                                                                        {"inch", 0.0254},
                                                                        {"foot", 0.3048},
                                                                        {"meter", 1}}};
    const std::string_view unit = text_of(part.model(), "unit");
    for (const auto& [name, metres] : units)
        if (name == unit) return metres;
    throw Error(in_quotes(unit) + " is not a unit of 3MF");
}

/// Twelve numbers: where the three axes go, and then the origin.
Transform transform_of(const pugi::xml_node& element) {
    const std::string_view text = text_of(element, "transform");
    Transform transform(1);
    Words words(text, 0);
    for (int column = 0; column < 4 && !text.empty(); ++column) {
        const std::optional<Vec3> values = words.position();
        if (!values) throw Error(in_quotes(text) + " is not a transform of 12 numbers");
        transform[column] = glm::dvec4(*values, column == 3 ? 1 : 0);
    }
    return transform;
}

/// Reads the objects that the build uses, each once.
class BuildReader {
public:
    BuildReader(const Document& document, bool with_appearance) : file_(document.name), package_(document.bytes) {
        if (with_appearance) properties_.emplace(package_, scene_, file_);
    }

    Scene read() {
        const ModelPart& root = package_.root();
        scene_.metres_per_unit = metres_per_unit(root);
        const TreeNode build{.children = children_of(child(root.model(), "build"), root)};
        if (build.children.empty())
            throw Error("its build has no items", "place an object on the plate, and save it again");
        std::vector<TreeNode> tree;
        while (tree.size() < objects_.size()) tree.push_back(read_object(objects_[tree.size()]));
        scene_.nodes = flatten_tree(tree, build);
        if (has_beams_)
            scene_.warnings.push_back(
                describe({file_}, "the beams of a lattice are read as lines, without their thickness"));
        return std::move(scene_);
    }

private:
    struct Object {
        pugi::xml_node element;
        const ModelPart* part;
    };

    /// Of a list of items or of components. New objects are queued for reading.
    std::vector<TreeNode::Child> children_of(const pugi::xml_node& list, const ModelPart& part) {
        std::vector<TreeNode::Child> children;
        for (const pugi::xml_node& reference : list) {
            const std::string_view kind = local_name(reference.name());
            if (kind != "item" && kind != "component") continue;
            const std::string_view path = text_of(reference, "path");
            const ModelPart& home = path.empty() ? part : package_.part(path);
            const pugi::xml_node object = home.resource(text_of(reference, "objectid"));
            const auto [entry, is_new] = numbers_.try_emplace(object, objects_.size());
            if (is_new) objects_.push_back({object, &home});
            const Transform to_unit(glm::dmat3(metres_per_unit(home) / metres_per_unit(part)));
            children.push_back({entry->second, transform_of(reference) * to_unit});
        }
        return children;
    }

    TreeNode read_object(const Object& object) {
        try {
            TreeNode node{.name = std::string(text_of(object.element, "name")),
                          .children = children_of(child(object.element, "components"), *object.part)};
            if (const pugi::xml_node mesh = child(object.element, "mesh"); !mesh.empty()) {
                node.mesh = scene_.meshes.size();
                scene_.meshes.emplace_back(read_mesh(mesh, object));
            } else if (node.children.empty()) {
                scene_.warnings.push_back(describe(
                    {file_}, "object " + in_quotes(text_of(object.element, "id")) + " has no mesh", "it is left out"));
            }
            return node;
        } catch (const Error& error) {
            throw error.at({.entry = "object " + printable(text_of(object.element, "id"))});
        }
    }

    Mesh read_mesh(const pugi::xml_node& element, const Object& object) {
        Mesh mesh;
        for (const pugi::xml_node& vertex : child(element, "vertices"))
            if (local_name(vertex.name()) == "vertex")
                mesh.positions.push_back({number_of(vertex, "x"), number_of(vertex, "y"), number_of(vertex, "z")});
        const std::size_t count = mesh.positions.size();
        for (const pugi::xml_node& triangle : child(element, "triangles")) {
            if (local_name(triangle.name()) != "triangle") continue;
            const Triangle corners{index_of(triangle, "v1", count), index_of(triangle, "v2", count),
                                   index_of(triangle, "v3", count)};
            if (properties_)
                properties_->add_triangle(mesh, corners, triangle, object.element, *object.part);
            else
                mesh.triangles.push_back(corners);
        }
        for (const pugi::xml_node& beam : child(child(element, "beamlattice"), "beams"))
            mesh.lines.push_back({index_of(beam, "v1", count), index_of(beam, "v2", count)});
        has_beams_ |= !mesh.lines.empty();
        return mesh;
    }

    std::string file_;
    Package package_;
    Scene scene_;
    std::optional<Properties> properties_;
    std::deque<Object> objects_;
    std::map<pugi::xml_node, std::size_t> numbers_; ///< In `objects_`.
    bool has_beams_ = false;
};

} // namespace
} // namespace three_mf

Scene read_3mf(const Document& document, const ModelOptions& options) {
    return three_mf::BuildReader(document, options.appearance).read();
}

} // namespace diorama
