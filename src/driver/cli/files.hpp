#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "driver/cli/limits.hpp"
#include "driver/cli/npy.hpp"

namespace benchrvv::cli {

/// The files that a command reads. Each is read once, so every walk over the cases sees the same
/// ones, even from a pipe or from a file that is edited during the run.
/// A failure throws std::invalid_argument with the cause.
class Files {
public:
    Files(std::filesystem::path shipped, const Limits& limits)
        : shipped_(std::move(shipped)), limits_(limits) {}

    /// The folder of the batch files that come with the program.
    [[nodiscard]] const std::filesystem::path& shipped() const { return shipped_; }
    [[nodiscard]] const Limits& limits() const { return limits_; }

    bool exists(const std::filesystem::path& path);
    const std::string& text(const std::filesystem::path& path);
    const Array& array(const std::string& path);

private:
    std::filesystem::path shipped_;
    Limits limits_;
    std::map<std::string, bool> found_;
    std::map<std::string, std::string> texts_;
    std::map<std::string, Array> arrays_;
};

}  // namespace benchrvv::cli
