#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

/// Work on all cores whose result does not depend on how many there are. Where several pieces throw, the error of the
/// first in order is the one passed on. A job of one piece starts no thread.
namespace diorama {

/// Runs `work` with at most `threads` threads, and never more than there are cores.
void with_threads(std::optional<int> threads, const std::function<void()>& work);

/// Calls `work(begin, end)` on the consecutive pieces of [0, count), each `piece_size` long but for the last.
void parallel_for(std::size_t count, std::size_t piece_size, const std::function<void(std::size_t, std::size_t)>& work);

/// Runs the tasks side by side.
void parallel_invoke(std::initializer_list<std::function<void()>> tasks);

namespace detail {

using Parcel = std::shared_ptr<void>;
void run_pipeline(const std::function<Parcel()>& produce, const std::function<Parcel(const Parcel&)>& transform,
                  const std::function<void(const Parcel&)>& consume);

} // namespace detail

/// `produce()` returns optional items, one call at a time, until it returns none; `transform(item)` runs on all cores;
/// `consume(result)` gets the results one at a time, in order. Only a few items a core are under way at once.
template <class Produce, class Transform, class Consume>
void ordered_pipeline(Produce produce, Transform transform, Consume consume) {
    using Item = typename decltype(produce())::value_type;
    using Result = decltype(transform(std::declval<Item>()));
    detail::run_pipeline(
        [&]() -> detail::Parcel {
            std::optional<Item> item = produce();
            return item ? std::make_shared<Item>(std::move(*item)) : nullptr;
        },
        [&](const detail::Parcel& item) -> detail::Parcel {
            return std::make_shared<Result>(transform(std::move(*static_cast<Item*>(item.get()))));
        },
        [&](const detail::Parcel& result) { consume(std::move(*static_cast<Result*>(result.get()))); });
}

/// `consume(make(0))`, `consume(make(1))`, ... with the calls of `make` spread over the cores.
template <class Make, class Consume>
void ordered_map(std::size_t count, Make make, Consume consume) {
    if (count == 1) return void(consume(make(std::size_t{0})));
    std::size_t next = 0;
    ordered_pipeline([&] { return next < count ? std::optional(next++) : std::nullopt; }, make, consume);
}

} // namespace diorama
