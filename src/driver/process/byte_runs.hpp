// The bytes of a tensor, as opposed to the gaps that its strides leave.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <benchrvv/tensor.hpp>

namespace benchrvv {

/// Equally long stretches of bytes, in address order, that hold a tensor's elements and padding.
class ByteRuns {
public:
    explicit ByteRuns(const Tensor& tensor);

    [[nodiscard]] std::int64_t length() const { return length_; }
    [[nodiscard]] std::int64_t count() const;
    /// Calls `visit` with the offset of each run.
    void for_each(const std::function<void(std::int64_t)>& visit) const;

private:
    struct Loop {
        std::int64_t count;
        std::int64_t bytes;
    };

    void walk(std::size_t level, std::int64_t offset,
              const std::function<void(std::int64_t)>& visit) const;

    std::int64_t length_;
    /// Outermost first.
    std::vector<Loop> loops_;
};

}  // namespace benchrvv
