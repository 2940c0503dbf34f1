// Runs the user's reference, in processes and in memory of its own. So whatever goes wrong there is
// known to be the reference's fault, and it leaves the kernel's state and outputs alone.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "driver/check/reference_runs.hpp"
#include "driver/process/backend.hpp"
#include "driver/run/setup.hpp"

namespace benchrvv {

class UserReference {
public:
    /// Readies the target's reference for a problem, in place of the one before.
    RunReference prepare(const Target& target, const Problem& problem, double timeout);

    /// The buffers that the last run changed although `--setup` had made them.
    [[nodiscard]] const std::vector<Argument>& updated(const Target& target) const {
        return backends_.at(&target).updated();
    }
    [[nodiscard]] bool has_hung() const { return has_hung_; }
    void release() { memory_.release(); }

private:
    ReferenceResult run(Backend& backend, const Problem& problem, const BufferCopies& inputs,
                        const ReferenceCall& call);
    Failure blame(const Failure& failure);

    TensorMemory memory_;
    std::map<const Target*, Backend> backends_;
    bool has_hung_ = false;
};

}  // namespace benchrvv
