#include "kernels/thread_pool.hpp"

namespace benchrvv {
namespace {

/// Kernels often follow each other within microseconds, and waking a sleeper takes longer.
int await_change(const std::atomic<int>& value, int old) {
    constexpr int polls = 2000;
    for (int poll = 0; poll < polls && value.load(std::memory_order_relaxed) == old; ++poll) {
    }
    value.wait(old);
    return value.load();
}

}  // namespace

ThreadPool::ThreadPool(int threads) {
    try {
        for (int thread = 1; thread < threads; ++thread) {
            workers_.emplace_back([this, thread] { work(thread); });
        }
    } catch (...) {
        stop();
        throw;
    }
}

ThreadPool::~ThreadPool() {
    stop();
}

void ThreadPool::stop() {
    if (workers_.empty()) return;
    task_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::dispatch(Task task, const void* body) {
    task_ = task;
    body_ = body;
    busy_ = size() - 1;
    ++round_;
    round_.notify_all();
    task(body, 0);
    for (int busy = busy_; busy != 0;) busy = await_change(busy_, busy);
}

void ThreadPool::work(int thread) {
    for (int round = await_change(round_, 0); task_ != nullptr;
         round = await_change(round_, round)) {
        task_(body_, thread);
        if (--busy_ == 0) busy_.notify_one();
    }
}

}  // namespace benchrvv
