#include "driver/run/memory_budget.hpp"

#include <algorithm>
#include <cstdlib>

#include "driver/process/system_files.hpp"

namespace benchrvv {
namespace {

// The rest is for page tables, the emulator and the other programs of the machine.
constexpr double usable_share = 0.9;

std::int64_t free_memory() {
    double bytes = 1024 * std::strtod(field_in("/proc/meminfo", "MemAvailable").c_str(), nullptr);
    // A container's limit does not show in meminfo. "max", or no such file, reads as 0.
    const double limit = std::strtod(first_line_of("/sys/fs/cgroup/memory.max").c_str(), nullptr);
    if (limit > 0) bytes = std::min(bytes, limit);
    return static_cast<std::int64_t>(bytes * usable_share);
}

}  // namespace

MemoryBudget::MemoryBudget() : total_(free_memory()) {}

MemoryBudget::Loan MemoryBudget::borrow(std::int64_t bytes) {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [&] { return lent_ == 0 || lent_ + bytes <= total_; });
    lent_ += bytes;
    return {this, GiveBack{bytes}};
}

void MemoryBudget::GiveBack::operator()(MemoryBudget* budget) const {
    const std::scoped_lock lock(budget->mutex_);
    budget->lent_ -= bytes;
    budget->returned_.notify_all();
}

}  // namespace benchrvv
