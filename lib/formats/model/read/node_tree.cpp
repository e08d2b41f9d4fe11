#include "formats/model/read/node_tree.hpp"

#include "base/error.hpp"
#include "formats/model/read/mesh_building.hpp"

namespace diorama {
namespace {

class Flattener {
public:
    explicit Flattener(std::span<const TreeNode> tree) : tree_(tree), sizes_(tree.size()) {}

    std::vector<Node> flatten(const TreeNode& root) {
        limits::model_nodes.enforce(size_of(root, 0));
        place(root, Transform(1), root.name, 0);
        return std::move(nodes_);
    }

private:
    static constexpr double being_counted = -1;
    static constexpr std::size_t longest_name = 256; ///< Each place has its own copy.

    /// How many places the node and those below it make. Each is counted once, however often it is used.
    double size_of(const TreeNode& node, int depth) {
        limits::model_depth.enforce(depth);
        double size = 1;
        for (const TreeNode::Child& child : node.children) {
            double& known = sizes_[child.node];
            if (known == being_counted) throw Error("a part of the model contains itself");
            if (known == 0) {
                known = being_counted;
                known = size_of(tree_[child.node], depth + 1);
            }
            size += known;
        }
        return size;
    }

    void place(const TreeNode& node, const Transform& transform, std::string_view name, int depth) {
        limits::model_depth.enforce(depth);
        if (!node.name.empty()) name = std::string_view(node.name).substr(0, longest_name);
        if (node.mesh || !node.name.empty()) nodes_.push_back({std::string(name), transform, node.mesh});
        for (const TreeNode::Child& child : node.children)
            place(tree_[child.node], transform * child.transform, name, depth + 1);
    }

    std::span<const TreeNode> tree_;
    std::vector<double> sizes_;
    std::vector<Node> nodes_;
};

} // namespace

std::vector<Node> flatten_tree(std::span<const TreeNode> tree, const TreeNode& root) {
    return Flattener(tree).flatten(root);
}

} // namespace diorama
