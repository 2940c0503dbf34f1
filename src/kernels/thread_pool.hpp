// Threads that a prepared kernel keeps between calls.
#pragma once

#include <atomic>
#include <thread>
#include <vector>

namespace benchrvv {

class ThreadPool {
public:
    /// The caller of `run` counts as one of the threads.
    explicit ThreadPool(int threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    [[nodiscard]] int size() const { return static_cast<int>(workers_.size()) + 1; }

    /// Calls `body(thread)` on every thread, and returns when all have finished.
    template <class Body>
    void run(const Body& body) {
        if (workers_.empty()) {
            body(0);
        } else {
            dispatch(
                [](const void* erased, int thread) { (*static_cast<const Body*>(erased))(thread); },
                &body);
        }
    }

private:
    using Task = void (*)(const void* body, int thread);

    void dispatch(Task task, const void* body);
    void work(int thread);
    void stop();

    /// Null tells the workers to leave.
    Task task_ = nullptr;
    const void* body_ = nullptr;
    std::atomic<int> round_ = 0;
    std::atomic<int> busy_ = 0;
    std::vector<std::thread> workers_;
};

}  // namespace benchrvv
