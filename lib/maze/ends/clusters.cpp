#include "maze/ends/clusters.hpp"

#include <algorithm>

namespace diorama::maze {

std::vector<Cluster> clusters_of(const std::vector<const Region*>& pieces,
                                 const std::function<bool(const Region&, const Region&)>& are_near) {
    std::vector<Cluster> clusters;
    if (pieces.size() > most_pieces) return clusters;
    for (const Region* piece : pieces) {
        Cluster joined{bounds(*piece), {piece}};
        std::erase_if(clusters, [&](const Cluster& other) {
            if (std::ranges::none_of(other.pieces, [&](const Region* one) { return are_near(*piece, *one); }))
                return false;
            joined.box.add(other.box);
            joined.pieces.insert(joined.pieces.end(), other.pieces.begin(), other.pieces.end());
            return true;
        });
        std::ranges::stable_sort(joined.pieces, {}, [](const Region* one) { return one->low.x; });
        clusters.push_back(std::move(joined));
    }
    return clusters;
}

} // namespace diorama::maze
