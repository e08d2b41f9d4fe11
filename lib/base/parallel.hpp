#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

/// Work on all cores whose result does not depend on how many there are. Where several pieces throw, the error of the
/// first in order is the one passed on. A job of one piece starts no thread.
namespace diorama {

/// Runs `work` with at most `threads` threads, and never more than there are cores.
void with_threads(std::optional<int> threads, const std::function<void()>& work);

/// Calls `work(begin, end)` on the consecutive pieces of [0, count), each `piece_size` long but for the last.
void parallel_for(std::size_t count, std::size_t piece_size, const std::function<void(std::size_t, std::size_t)>& work);

/// Runs the tasks side by side.
void parallel_invoke(std::initializer_list<std::function<void()>> tasks);

/// A step of a pipeline: `run(item)` either on all cores, or for one item at a time, in order.
template <class Item>
struct Stage {
    bool in_order = false;
    std::function<void(Item&)> run;
};

namespace detail {

using Parcel = std::shared_ptr<void>;
void run_pipeline(const std::function<Parcel()>& produce, const std::vector<Stage<Parcel>>& stages);

} // namespace detail

/// Calls `produce()`, one call at a time, until it returns no item, and passes each item through the stages. The last
/// stage is in order. Only a few items a core are under way at once.
template <class Item, class Produce>
void staged_pipeline(Produce produce, const std::vector<Stage<Item>>& stages) {
    std::vector<Stage<detail::Parcel>> on_parcels;
    on_parcels.reserve(stages.size());
    for (const Stage<Item>& stage : stages)
        on_parcels.push_back(
            {stage.in_order, [&](detail::Parcel& item) { stage.run(*static_cast<Item*>(item.get())); }});
    const auto produce_parcel = [&]() -> detail::Parcel {
        std::optional<Item> item = produce();
        return item ? std::make_shared<Item>(std::move(*item)) : nullptr;
    };
    detail::run_pipeline(produce_parcel, on_parcels);
}

/// The usual pipeline: `transform(item)` runs on all cores, and `consume(result)` gets the results in order.
template <class Produce, class Transform, class Consume>
void ordered_pipeline(Produce produce, Transform transform, Consume consume) {
    using Source = typename decltype(produce())::value_type;
    struct Item {
        Source source;
        std::optional<decltype(transform(std::declval<Source>()))> result;
    };
    const auto next = [&] {
        std::optional<Source> source = produce();
        return source ? std::optional(Item{.source = std::move(*source)}) : std::nullopt;
    };
    staged_pipeline<Item>(next, {{.run = [&](Item& item) { item.result.emplace(transform(std::move(item.source))); }},
                                 {.in_order = true, .run = [&](Item& item) { consume(std::move(*item.result)); }}});
}

/// `consume(make(0))`, `consume(make(1))`, ... with the calls of `make` spread over the cores.
template <class Make, class Consume>
void ordered_map(std::size_t count, Make make, Consume consume) {
    if (count == 1) return void(consume(make(std::size_t{0})));
    std::size_t next = 0;
    ordered_pipeline([&] { return next < count ? std::optional(next++) : std::nullopt; }, make, consume);
}

} // namespace diorama
