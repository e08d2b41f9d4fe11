#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <exception>
#include <mutex>

namespace diorama {
namespace {

constexpr std::size_t items_per_thread = 4;

std::size_t thread_count() {
    return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

/// An item on its way, or the error that it met. Errors wait their turn, so that every run reports the same one.
struct Token {
    detail::Parcel parcel;
    std::exception_ptr error;
};

template <class Step>
Token attempt(const Step& step) {
    try {
        return {.parcel = step()};
    } catch (...) {
        return {.error = std::current_exception()};
    }
}

} // namespace

void with_threads(std::optional<int> threads, const std::function<void()>& work) {
    std::optional<tbb::global_control> control;
    if (threads)
        control.emplace(tbb::global_control::max_allowed_parallelism,
                        std::min(static_cast<std::size_t>(*threads), thread_count()));
    work();
}

void parallel_for(std::size_t count, std::size_t piece_size,
                  const std::function<void(std::size_t, std::size_t)>& work) {
    if (count == 0) return;
    if (count <= piece_size) return work(0, count);
    std::mutex guard;
    std::exception_ptr first_error;
    std::atomic<std::size_t> first_failed = count;
    tbb::parallel_for(std::size_t{0}, count, piece_size, [&](std::size_t begin) {
        try {
            if (begin < first_failed) work(begin, std::min(count, begin + piece_size));
        } catch (...) {
            const std::lock_guard lock(guard);
            if (begin > first_failed) return;
            first_failed = begin;
            first_error = std::current_exception();
        }
    });
    if (first_error) std::rethrow_exception(first_error);
}

void parallel_invoke(std::initializer_list<std::function<void()>> tasks) {
    parallel_for(tasks.size(), 1, [&](std::size_t task, std::size_t) { tasks.begin()[task](); });
}

void detail::run_pipeline(const std::function<Parcel()>& produce, const std::function<Parcel(const Parcel&)>& transform,
                          const std::function<void(const Parcel&)>& consume) {
    std::atomic<bool> failed = false;
    const auto first = [&](tbb::flow_control& flow) {
        Token token = failed ? Token{} : attempt(produce);
        if (token.error) failed = true;
        if (!token.parcel && !token.error) flow.stop();
        return token;
    };
    const auto middle = [&](const Token& item) {
        Token result = item.error ? item : attempt([&] { return transform(item.parcel); });
        if (result.error) failed = true;
        return result;
    };
    const auto last = [&](const Token& result) {
        if (result.error) std::rethrow_exception(result.error);
        consume(result.parcel);
    };
    tbb::parallel_pipeline(items_per_thread * thread_count(),
                           tbb::make_filter<void, Token>(tbb::filter_mode::serial_in_order, first) &
                               tbb::make_filter<Token, Token>(tbb::filter_mode::parallel, middle) &
                               tbb::make_filter<Token, void>(tbb::filter_mode::serial_in_order, last));
}

} // namespace diorama
