// Sees to it that a custom kernel leaves its inputs alone. What `--setup` made is an input too.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "driver/process/tensor_memory.hpp"

namespace benchrvv {

class InputWatch {
public:
    /// Copies the buffers that hold data, as they are just before the call.
    InputWatch(const Problem& problem, const TensorMemory& memory);

    /// Throws a Failure if the call has changed an input. The reference may change a work buffer
    /// or an output that the setup wrote, and those are returned.
    [[nodiscard]] std::vector<Argument> check(bool is_reference) const;

private:
    const Problem* problem_;
    const TensorMemory* memory_;
    std::map<Argument, std::vector<std::byte>> copies_;
};

}  // namespace benchrvv
