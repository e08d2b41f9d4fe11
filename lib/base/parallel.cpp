#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <span>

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

void detail::run_pipeline(const std::function<Parcel()>& produce, const std::vector<Stage<Parcel>>& stages) {
    std::atomic<bool> failed = false;
    const auto attempt = [&](Token token, const std::function<void(Parcel&)>& step) {
        try {
            if (!token.error) step(token.parcel);
        } catch (...) {
            token.error = std::current_exception();
            failed = true;
        }
        return token;
    };
    constexpr tbb::filter_mode in_order = tbb::filter_mode::serial_in_order;
    auto chain = tbb::make_filter<void, Token>(in_order, [&](tbb::flow_control& flow) {
        Token token = failed ? Token{} : attempt({}, [&](Parcel& parcel) { parcel = produce(); });
        if (!token.parcel && !token.error) flow.stop();
        return token;
    });
    for (const Stage<Parcel>& stage : std::span(stages).first(stages.size() - 1)) {
        const auto step = [&](Token token) { return attempt(std::move(token), stage.run); };
        chain = chain & tbb::make_filter<Token, Token>(stage.in_order ? in_order : tbb::filter_mode::parallel, step);
    }
    // Nothing is thrown through the pipeline, which would leak the tokens that are under way.
    std::exception_ptr first_error;
    const auto finish = tbb::make_filter<Token, void>(in_order, [&](Token token) {
        if (!first_error) first_error = attempt(std::move(token), stages.back().run).error;
    });
    tbb::parallel_pipeline(items_per_thread * thread_count(), chain & finish);
    if (first_error) std::rethrow_exception(first_error);
}

} // namespace diorama
