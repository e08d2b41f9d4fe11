#pragma once

#include "plant/mesh/tube.hpp"

namespace diorama::plant {

/// Shares out the cells of a tube among its side branches. Reusable, so that a twig costs no allocation.
class Openings {
public:
    /// Gives every outlet an opening, as near to its place and its size as the ones before it leave room for.
    void cut(std::span<const Ring> rings, std::span<const Outlet> outlets);

    /// In the order of the outlets.
    [[nodiscard]] std::span<const Opening> all() const { return openings_; }
    [[nodiscard]] bool is_open(std::uint32_t band, std::uint32_t column) const {
        return is_open_[bands_[band].first_cell + column] != 0;
    }

private:
    struct Band {
        std::uint32_t first_cell = 0;
        std::uint32_t cells = 0;
        std::uint32_t spare = 0; ///< Neither taken, nor owed to an outlet that is at home here.
    };

    Opening open(std::span<const Ring> rings, const Outlet& outlet);
    bool take(const Opening& block);

    std::vector<Band> bands_;
    std::vector<std::uint8_t> is_open_;
    std::vector<Opening> openings_;
};

} // namespace diorama::plant
