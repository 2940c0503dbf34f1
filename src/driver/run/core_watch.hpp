// Tells whether the core that times a kernel is left alone. Another thread on the same core, as on
// any shared virtual machine, or throttling, can double a kernel's time for seconds on end, and no
// statistics on the kernel's own samples can tell that from a slower kernel.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

namespace benchrvv {

/// The cycles for one turn of a tight loop: a constant of a calm core, and more on a disturbed one.
double probe_loop_cycles();

class CoreWatch {
public:
    /// `cpus` are those to choose from; empty for all that the thread may use.
    explicit CoreWatch(std::vector<int> cpus, std::function<double()> probe = probe_loop_cycles);

    /// Adds to the time that may go into waiting. What one case does not need is left for others.
    void grant(double nanoseconds) { patience_ += nanoseconds; }
    void spend(double nanoseconds) { patience_ = std::max(patience_ - nanoseconds, 0.0); }
    [[nodiscard]] bool has_patience() const { return patience_ > 0; }

    /// Keeps the calling thread on one CPU: a calm one, if one turns up before patience runs out.
    void settle();
    /// Gives the thread its CPUs back.
    void release() const;

    /// Gives this CPU a few milliseconds to become calm.
    bool await_calm();
    /// Probes the core now.
    bool is_calm();
    [[nodiscard]] double last_loop_cycles() const { return last_; }

private:
    std::vector<int> home_;
    std::vector<int> choices_;
    std::function<double()> probe_;
    double patience_ = 0;
    double last_ = std::numeric_limits<double>::infinity();
    double best_ = std::numeric_limits<double>::infinity();
};

}  // namespace benchrvv
