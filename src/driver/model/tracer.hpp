#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "driver/model/descriptor.hpp"
#include "driver/model/trace.hpp"

namespace benchrvv {

/// Reads one emulator's execution log as it is written. The log goes through a pipe that has no
/// name on disk, so nothing is left behind however the driver ends.
class Tracer {
public:
    Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    [[nodiscard]] std::vector<std::string> emulator_arguments() const;

    /// The last call between the markers. Ask once the backend has answered.
    std::optional<CallTrace> last_call();

private:
    explicit Tracer(std::array<int, 2> pipe);
    void follow(const std::stop_token& stop);
    void drain();

    model::Descriptor read_end_;
    model::Descriptor write_end_;
    std::mutex mutex_;
    LogParser parser_;
    std::jthread reader_;
};

}  // namespace benchrvv
