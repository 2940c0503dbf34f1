#include "driver/results/output.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "driver/error.hpp"

namespace benchrvv::results {
namespace {

std::string cannot_write(const std::string& name) {
    return fmt::format("cannot write {}: {}", name, std::strerror(errno));
}

}  // namespace

Output::Output() : name_("to stdout"), file_(stdout, std::fflush) {}

// "e" keeps the file from the backends.
Output::Output(const std::string& path)
    : name_(path), file_(std::fopen(path.c_str(), "we"), std::fclose) {
    if (!file_) throw InputError(cannot_write(name_));
}

void Output::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fflush(file_.get()) != 0) {
        throw std::runtime_error(cannot_write(name_));
    }
}

void Output::close() {
    if (file_.get_deleter()(file_.release()) != 0) throw std::runtime_error(cannot_write(name_));
}

}  // namespace benchrvv::results
