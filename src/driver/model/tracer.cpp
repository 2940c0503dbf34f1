#include "driver/model/tracer.hpp"

#include <fcntl.h>
#include <poll.h>

#include <chrono>

#include <fmt/core.h>

namespace benchrvv {
namespace {

constexpr int pipe_bytes = 1 << 20;

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0) fcntl(ends[0], F_SETPIPE_SZ, pipe_bytes);
    return ends;
}

}  // namespace

Tracer::Tracer() : Tracer(open_pipe()) {}

Tracer::Tracer(std::array<int, 2> pipe)
    : read_end_(pipe[0]),
      write_end_(pipe[1]),
      reader_([this](const std::stop_token& stop) { follow(stop); }) {}

Tracer::~Tracer() {
    reader_.request_stop();
    // Wakes the reader. If the pipe is too full for this, the reader is awake anyway.
    [[maybe_unused]] const ssize_t written = write(write_end_.get(), "\n", 1);
}

std::vector<std::string> Tracer::emulator_arguments() const {
    return {"-d", "in_asm,exec,nochain", "-D",
            fmt::format("/proc/{}/fd/{}", getpid(), write_end_.get())};
}

std::optional<CallTrace> Tracer::last_call() {
    const std::scoped_lock lock(mutex_);
    drain();
    return parser_.last_call();
}

void Tracer::follow(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        pollfd readable{.fd = read_end_.get(), .events = POLLIN};
        poll(&readable, 1, -1);
        // QEMU writes line by line, and waking for each would cost more than the emulation.
        std::this_thread::sleep_for(std::chrono::microseconds(500));
        const std::scoped_lock lock(mutex_);
        drain();
    }
}

void Tracer::drain() {
    std::array<char, 1 << 16> buffer;
    ssize_t count = std::ssize(buffer);
    // A short read has emptied the pipe.
    while (count == std::ssize(buffer)) {
        count = read(read_end_.get(), buffer.data(), buffer.size());
        if (count > 0) parser_.feed({buffer.data(), static_cast<std::size_t>(count)});
    }
}

}  // namespace benchrvv
