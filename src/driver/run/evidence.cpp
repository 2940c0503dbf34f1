#include "driver/run/evidence.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "driver/run/checking.hpp"
#include "driver/shell.hpp"

namespace benchrvv {
namespace {

/// Empty when the run has one target.
std::string dump_label(const Job& job, const Target& target) {
    const Options& options = job.options;
    if (options.backends.size() == 1 && options.vlens.size() <= 1 && options.mode != Mode::model)
        return "";
    const auto position =
        std::ranges::find(options.backends, target.backend) - options.backends.begin();
    // A path or a C call would make a poor file name.
    const bool is_plain = std::ranges::all_of(target.backend, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
    });
    return fmt::format("{}-{}", is_plain ? target.backend : fmt::format("backend{}", position + 1),
                       target.vlen);
}

}  // namespace

void Evidence::start_dump(int variant) {
    if (job_->options.dump_directory.empty() || dumped_variant_ == variant) return;
    dumped_variant_ = variant;
    dump_.emplace(job_->options.dump_directory, job_->test_case, shell_line(job_->test_case.words),
                  job_->memory.inputs());
}

void Evidence::note_failure(int variant) {
    if (!std::exchange(has_failed_, true)) start_dump(variant);
}

void Evidence::keep(int variant, Result& result) const {
    keep_outputs(*job_, result);
    if (dump_ && dumped_variant_ == variant) {
        dump_->add_actual(job_->memory.outputs(), dump_label(*job_, *result.target));
    }
}

}  // namespace benchrvv
