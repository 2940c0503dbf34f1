// The ways in which a case can go wrong. docs/debugging.md explains each.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <benchrvv/names.hpp>

namespace benchrvv {

// clang-format off
#define BENCHRVV_FAILURE_KINDS(X)                                                            \
    X(wrong_value) X(unwritten_output) X(dirty_padding) X(gap_written) X(out_of_bounds_write) \
    X(out_of_bounds_read) X(input_modified) X(register_clobbered) X(rounding_mode_changed)    \
    X(not_reproducible) X(illegal_instruction) X(crash) X(early_exit) X(hang)                 \
    X(reference_implementation) X(misaligned_access) X(build_failed) X(faulty_reference)
// clang-format on
BENCHRVV_NAMED_ENUM(FailureKind, BENCHRVV_FAILURE_KINDS);

/// Ends one case on one backend. The run goes on.
class Failure : public std::runtime_error {
public:
    Failure(FailureKind kind, const std::string& reason, bool ended_backend = false)
        : std::runtime_error(reason), kind_(kind), ended_backend_(ended_backend) {}

    [[nodiscard]] FailureKind kind() const { return kind_; }
    [[nodiscard]] bool ended_backend() const { return ended_backend_; }
    /// The user's `FILE:LINE` at which it happened; empty if that is not known.
    [[nodiscard]] const std::string& line() const { return line_; }

    /// The same failure, which names this line unless that is empty.
    [[nodiscard]] Failure at(const std::string& line) const {
        if (line.empty()) return *this;
        Failure placed(kind_, what() + (", at " + line), ended_backend_);
        placed.line_ = line;
        return placed;
    }

    /// The same failure, of other code than the kernel's.
    [[nodiscard]] Failure blaming(std::string_view culprit) const {
        constexpr std::string_view kernel = "the kernel";
        std::string reason = what();
        if (const std::size_t place = reason.find(kernel); place != std::string::npos) {
            reason.replace(place, kernel.size(), culprit);
        } else if (reason.find("--setup") == std::string::npos &&
                   reason.find("--after") == std::string::npos) {
            reason = "in " + std::string(culprit) + ", " + reason;
        }
        Failure blamed(kind_, reason, ended_backend_);
        blamed.line_ = line_;
        return blamed;
    }

private:
    FailureKind kind_;
    bool ended_backend_;
    std::string line_;
};

}  // namespace benchrvv
