// Sharing out the steps of a build.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <iterator>
#include <mutex>
#include <utility>
#include <vector>

#include "driver/process/cpus.hpp"

namespace benchrvv::source {

/// Calls `work(item)` for each of them, on every core.
template <class Items, class Work>
void in_parallel(Items& items, const Work& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers(
        std::min(items.size(), std::max<std::size_t>(allowed_cpus().size(), 1)));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, [&] {
            for (std::size_t index = next++; index < items.size(); index = next++)
                work(items[index]);
        });
    }
    for (std::future<void>& worker : workers) worker.get();
}

/// The same for work that gives back the smaller tasks that are left of it, until there are none.
template <class Task, class Work>
void until_done(std::vector<Task> tasks, const Work& work) {
    std::mutex mutex;
    while (!tasks.empty()) {
        const std::vector<Task> round = std::exchange(tasks, {});
        in_parallel(round, [&](const Task& task) {
            std::vector<Task> rest = work(task);
            const std::scoped_lock lock(mutex);
            std::ranges::move(rest, std::back_inserter(tasks));
        });
    }
}

/// Puts each item into the first group in which it `fits` with every other, or into a new one.
template <class Item, class Fits>
std::vector<std::vector<Item>> grouped(const std::vector<Item>& items, const Fits& fits) {
    std::vector<std::vector<Item>> groups;
    for (const Item& item : items) {
        const auto home = std::ranges::find_if(groups, [&](const std::vector<Item>& group) {
            return std::ranges::all_of(group, [&](const Item& other) { return fits(item, other); });
        });
        (home == groups.end() ? groups.emplace_back() : *home).push_back(item);
    }
    return groups;
}

template <class Item>
std::vector<std::vector<Item>> halves_of(const std::vector<Item>& items) {
    const auto middle = items.begin() + std::ssize(items) / 2;
    return {std::vector(items.begin(), middle), std::vector(middle, items.end())};
}

}  // namespace benchrvv::source
