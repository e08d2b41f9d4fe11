#include "plant/garden/garden.hpp"

#include "base/parallel.hpp"
#include "plant/growth/year.hpp"

namespace diorama::plant {
namespace {

/// Time goes with the segments that live through each year. The default tree has 400,000, and 130 million at age 1000.
constexpr Limit work_limit{"segments summed over the years of growth", 400'000'000};
constexpr Limit stand_limit{"segments in a stand", 12'000'000};

void refuse_enclosed_seed(const Planting& planting) {
    const double room = planting.species.shoot.internode_m / 4;
    const auto is_blocked = [&](glm::ivec2 point) {
        return planting.obstacles.blocks_ray(Vec3(0), glm::normalize(Vec3(point, 1)));
    };
    if (planting.obstacles.nearest(Vec3(0), room) || std::ranges::all_of(sky_points, is_blocked))
        throw Error(planting.source, "the seed touches an obstacle, or is inside one and sees no sky",
                    "move the tree, check the model's unit and up axis, or give terrain as --ground");
}

void live_one_year(Plant& plant, const Planting& planting, Nutrients& fertilizer, Surroundings& surroundings) {
    const std::span<const Event> events = planting.schedule ? *planting.schedule : std::span<const Event>();
    for (const Event& event : events)
        if (event.fertilizer && event.falls_in(plant.year + 1)) fertilizer = *event.fertilizer;
    grow_one_year(plant, planting.species, fertilizer, surroundings);
    for (const Event& event : events) {
        try {
            if (event.pruning && event.falls_in(plant.year))
                plant.pruned += prune(plant, planting.species, *event.pruning, planting.obstacles);
        } catch (const Error& error) {
            throw error.at(event.place);
        }
    }
    if (planting.cuts_faults && plant.year == planting.species.years)
        plant.pruned += prune(plant, planting.species, {.faults = all_fault_kinds()}, planting.obstacles);
}

/// The plants as they stand at the start of a year, which is what each feels of the others all through it.
class StandAtYearStart {
public:
    StandAtYearStart(std::span<const Planting> plantings, std::span<const Plant> plants)
        : plantings_(plantings), presences_(plants.size()) {
        if (plants.size() == 1) return;
        parallel_for(plants.size(), 1, [&](std::size_t index, std::size_t) {
            presences_[index] = presence_of(plants[index], plantings[index].species);
        });
        for (std::size_t index = 0; index < plants.size(); ++index) {
            Box<Vec3f> bounds = plants[index].shoot.bounds;
            bounds.add(plants[index].root.bounds);
            boxes_.push_back(in_world(bounds, index));
            tallest_ = std::max(tallest_, bounds.high.z);
        }
        tree_ = BoxTree(boxes_);
    }

    void update_surroundings(std::size_t index, const Plant& plant, Surroundings& surroundings) const {
        Box<Vec3f> reach = shading_range(plant.shoot.bounds, tallest_);
        reach.add(plant.root.bounds);
        const Box3 range = in_world(reach, index);
        const Vec3& place = plantings_[index].place;
        std::vector<std::uint32_t> near;
        tree_.search([&](const Box3& box) { return box.overlaps(range); },
                     [&](std::uint32_t other) {
                         if (other != index) near.push_back(other);
                         return true;
                     });
        std::ranges::sort(near);
        std::vector<Neighbour> neighbours;
        float top = 0;
        for (const std::uint32_t other : near) {
            neighbours.push_back({&presences_[other], plantings_[other].place - place});
            top = std::max(top, static_cast<float>(boxes_[other].high.z - place.z));
        }
        surroundings.start_year(plant, std::move(neighbours), top);
    }

private:
    [[nodiscard]] Box3 in_world(const Box<Vec3f>& box, std::size_t index) const {
        return {Vec3(box.low) + plantings_[index].place, Vec3(box.high) + plantings_[index].place};
    }

    std::span<const Planting> plantings_;
    std::vector<ShadeAndRoots> presences_;
    std::vector<Box3> boxes_;
    BoxTree tree_;
    float tallest_ = 0;
};

} // namespace

int years_of(std::span<const Planting> plantings) {
    int years = 0;
    for (const Planting& planting : plantings) years = std::max(years, planting.delay_years + planting.species.years);
    return years;
}

std::vector<Plant> grow(std::span<const Planting> plantings, const YearWatcher& each_year) {
    std::vector<Plant> plants;
    std::vector<Nutrients> fertilizers;
    std::vector<Surroundings> surroundings;
    for (const Planting& planting : plantings) {
        refuse_enclosed_seed(planting);
        plants.push_back(sow(planting.species, planting.seed));
        fertilizers.push_back(planting.fertilizer);
        surroundings.emplace_back(planting.species, planting.obstacles);
    }
    const int years = years_of(plantings);
    double work = 0;
    for (int year = 1; year <= years; ++year) {
        const StandAtYearStart stand(plantings, plants);
        parallel_for(plants.size(), 1, [&](std::size_t index, std::size_t) {
            if (const int age = year - plantings[index].delay_years; age < 1 || age > plantings[index].species.years)
                return;
            stand.update_surroundings(index, plants[index], surroundings[index]);
            live_one_year(plants[index], plantings[index], fertilizers[index], surroundings[index]);
            surroundings[index].end_year();
        });
        double size = 0;
        for (const Plant& plant : plants)
            size += static_cast<double>(plant.shoot.nodes.size() + plant.root.nodes.size());
        stand_limit.enforce(size, "grow fewer trees at a time");
        // The years to come are counted at today's size, so that a vast job is refused early.
        work += size;
        work_limit.enforce(work + size * (years - year), "use fewer years or less fertiliser");
        if (each_year) each_year(year, plants);
    }
    return plants;
}

} // namespace diorama::plant
