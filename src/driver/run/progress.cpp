#include "driver/run/progress.hpp"

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <string>

#include <fmt/format.h>

namespace benchrvv {
namespace {

constexpr double quiet_seconds = 0.5;
constexpr double redraw_seconds = 0.1;
constexpr std::int64_t bar_width = 24;

}  // namespace

Progress::Progress(std::int64_t total)
    : total_(total), on_terminal_(total > 1 && isatty(STDERR_FILENO) != 0) {}

void Progress::hide() {
    if (visible_) std::fputs("\033[J", stderr);
    visible_ = false;
}

void Progress::show(std::int64_t done, std::int64_t failed) {
    if (!on_terminal_ || done == 0 || since_start_.seconds() < quiet_seconds) return;
    if (visible_ && since_drawn_.seconds() < redraw_seconds) return;
    const long left = std::lround(since_start_.seconds() * static_cast<double>(total_ - done) /
                                  static_cast<double>(done));
    // A record may have left the cursor in mid-line. Scroll to make room, then save it and return.
    const std::string bar =
        fmt::format("\033D\033M\0337\033D\r[{:<{}}] {}/{}, {} failed, ETA {}:{:02}\033[K\0338",
                    std::string(done * bar_width / total_, '#'), bar_width, done, total_, failed,
                    left / 60, left % 60);
    std::fputs(bar.c_str(), stderr);
    visible_ = true;
    since_drawn_ = {};
}

}  // namespace benchrvv
