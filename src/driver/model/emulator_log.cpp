#include "driver/model/emulator_log.hpp"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <chrono>

#include <fmt/format.h>

namespace benchrvv {

EmulatorLog::EmulatorLog(std::function<void(std::string_view)> read_line)
    : read_line_(std::move(read_line)),
      reader_([this](const std::stop_token& stop) { follow(stop); }) {
    // Room for what QEMU writes while the reader sleeps. If it is refused, QEMU waits.
    fcntl(pipe_.reader.get(), F_SETPIPE_SZ, 1 << 20);
}

EmulatorLog::~EmulatorLog() {
    reader_.request_stop();
    // Wakes the reader. If the pipe is too full for this, the reader is awake anyway.
    [[maybe_unused]] const ssize_t written = write(pipe_.writer.get(), "\n", 1);
}

std::vector<std::string> EmulatorLog::emulator_arguments(
    const std::string& items, const std::vector<AddressRange>& ranges) const {
    std::vector<std::string> arguments{"-d", items, "-D",
                                       fmt::format("/proc/{}/fd/{}", getpid(), pipe_.writer.get())};
    std::string filter;
    for (const auto& [first, last] : ranges) {
        filter += fmt::format("{}{:#x}..{:#x}", filter.empty() ? "" : ",", first, last);
    }
    if (!filter.empty()) arguments.insert(arguments.end(), {"-dfilter", filter});
    return arguments;
}

void EmulatorLog::catch_up() {
    const std::scoped_lock lock(mutex_);
    drain();
    if (error_) std::rethrow_exception(error_);
}

void EmulatorLog::follow(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        pollfd readable{.fd = pipe_.reader.get(), .events = POLLIN};
        poll(&readable, 1, -1);
        if (stop.stop_requested()) return;
        // QEMU writes line by line, and waking for each would cost more than the emulation.
        std::this_thread::sleep_for(std::chrono::microseconds(500));
        const std::scoped_lock lock(mutex_);
        drain();
    }
}

void EmulatorLog::drain() {
    std::array<char, 1 << 16> buffer;
    ssize_t count = std::ssize(buffer);
    // A short read has emptied the pipe.
    while (count == std::ssize(buffer)) {
        count = read(pipe_.reader.get(), buffer.data(), buffer.size());
        // After an error the pipe is still emptied, or the emulator would never end.
        if (count <= 0 || error_) continue;
        try {
            lines_.feed({buffer.data(), static_cast<std::size_t>(count)}, std::ref(read_line_));
        } catch (...) {
            error_ = std::current_exception();
        }
    }
}

}  // namespace benchrvv
