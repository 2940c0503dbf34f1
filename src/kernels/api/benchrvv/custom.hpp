// The problem of `--custom`: a kernel of which only the user's own reference knows what it
// computes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace benchrvv {

/// The command line gives the values of the sizes. The kernel's program fills in the rest, and the
/// tensors of the problem, since only the compiler knows the user's types and macros.
struct Custom {
    static constexpr std::size_t max_sizes = 8;
    static constexpr std::size_t max_buffers = 32;
    /// It ends with a zero.
    using Name = std::array<char, 32>;

    struct Buffer {
        Name name{};
        /// Both ends belong to the range of an input's values.
        bool has_range = false;
        double low = 0;
        double high = 0;
        std::int64_t alignment = 1;
        /// The bytes past its end that the kernel may read.
        std::int64_t slack = 0;
        bool is_scalar = false;
        /// Its type is no number, so its tensor holds its bytes.
        bool is_opaque = false;
        /// The statement of `--call` names it.
        bool is_passed = false;
        /// `--setup` writes it, and then the reference does. So the kernel may too.
        bool is_updated = false;

        bool operator==(const Buffer&) const = default;
    };

    std::size_t size_count = 0;
    std::array<std::int64_t, max_sizes> size_list{};
    std::array<Name, max_sizes> size_names{};
    std::array<Buffer, max_buffers> buffers{};
    bool has_setup = false;
    bool has_after = false;
    /// The backend is to run the reference in place of the kernel.
    bool runs_reference = false;

    bool operator==(const Custom&) const = default;

    [[nodiscard]] std::span<const std::int64_t> sizes() const {
        return std::span(size_list).first(size_count);
    }
};

}  // namespace benchrvv
