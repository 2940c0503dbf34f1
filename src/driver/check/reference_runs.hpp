// What the oracle of `--custom` needs of the user's reference: to run it on data of its choice.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <vector>

#include <benchrvv/problem.hpp>
#include "backend/protocol.hpp"
#include "reference/storage.hpp"

namespace benchrvv {

/// The bytes of some buffers of a problem.
using BufferCopies = std::map<Argument, std::vector<std::byte>>;

struct ReferenceCall {
    /// The buffers lie elsewhere, and the outputs start with other poison.
    bool is_second = false;
    /// The outputs that get no values start with zeros, in place of poison.
    bool clears_outputs = false;
    protocol::Rounding rounding = protocol::Rounding::nearest;
    bool watches_rounding = false;
};

struct ReferenceResult {
    BufferCopies outputs;
    std::byte poison{};
    /// It was watched, and rounded nothing.
    bool is_exact = false;
};

/// Throws a Failure of the kind `faulty_reference`.
using RunReference =
    std::function<ReferenceResult(const BufferCopies& inputs, const ReferenceCall&)>;

/// Of the buffers that the problem reads, or with `&Problem::writes` of those that it writes.
inline BufferCopies copies_of(const Problem& problem, const Buffers& buffers,
                              bool (Problem::*uses)(Argument) const = &Problem::reads) {
    BufferCopies copies;
    for (const Argument argument : problem.arguments()) {
        if (!(problem.*uses)(argument)) continue;
        const auto* const bytes = static_cast<const std::byte*>(buffers[argument]);
        copies[argument].assign(bytes, bytes + problem.tensors[argument].bytes());
    }
    return copies;
}

inline std::vector<double> values_of(const Tensor& tensor, const void* data) {
    std::vector<double> values(tensor.elements());
    reference::load(tensor.type, data, values);
    return values;
}

}  // namespace benchrvv
