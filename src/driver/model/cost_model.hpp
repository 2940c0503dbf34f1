// Mode M: what a traced call would cost on a core. See docs/model.md.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "driver/model/cores.hpp"
#include "driver/model/lacking.hpp"
#include "driver/model/llvm.hpp"
#include "driver/model/memory.hpp"
#include "driver/model/trace.hpp"
#include "driver/results/model.hpp"

namespace benchrvv {

/// What a trace stands for.
struct Workload {
    /// 0 where there are none to count.
    std::int64_t elements = 0;
    /// Fewer if the trace is of a part, and its figures must be scaled.
    std::int64_t traced_elements = 0;
    std::optional<Footprint> footprint;
};

/// Any number of threads may use one at a time.
class CostModel {
public:
    /// Throws InputError for a core that cannot be modelled, and says on stderr what to install if
    /// it can only count instructions.
    CostModel(std::span<const Core> cores, bool shows_loop);

    /// 0 where there is no telling.
    [[nodiscard]] double cycles(const CallTrace& trace, const Core& core) const;
    /// With the names of the core and the model, and no figure.
    [[nodiscard]] Model without_figures(const Core& core, const std::string& why) const;
    [[nodiscard]] Model describe(const CallTrace& trace, const Core& core,
                                 const Workload& workload) const;

private:
    [[nodiscard]] Model heading(const Core& core) const;
    [[nodiscard]] Lacking lacking_on(const Core& core, const CallTrace& trace) const;

    std::optional<Llvm> llvm_;
    bool shows_loop_;
};

}  // namespace benchrvv
