#pragma once

#include "geometry/scene.hpp"

namespace diorama {

/// A thing in a file's tree of parts. It may stand in many places, and so may all below it.
struct TreeNode {
    struct Child {
        std::size_t node = 0;
        Transform transform{1}; ///< From the child's frame to its parent's.
    };

    std::string name; ///< If empty, the nearest name above it serves.
    std::optional<std::size_t> mesh;
    std::vector<Child> children;
};

/// A node of a scene for each place where `root`, or one below it, stands and has a mesh or a name of its own.
/// Throws Error, before any is made, for a node that contains itself and past a limit.
[[nodiscard]] std::vector<Node> flatten_tree(std::span<const TreeNode> tree, const TreeNode& root);

} // namespace diorama
