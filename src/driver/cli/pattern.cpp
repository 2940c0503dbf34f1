#include "driver/cli/pattern.hpp"

#include <array>

#include "driver/cli/text.hpp"

namespace benchrvv::cli {
namespace {

constexpr std::size_t longest_pattern = 1024;

}  // namespace

Pattern::Pattern(const std::string& text) {
    if (text.size() > longest_pattern) {
        refuse("the pattern is longer than the limit of {} bytes", longest_pattern);
    }
    if (const int error = regcomp(&compiled_, text.c_str(), REG_NOSUB); error != 0) {
        std::array<char, 128> cause{};
        regerror(error, &compiled_, cause.data(), cause.size());
        refuse("this is not a POSIX basic regular expression: {}", cause.data());
    }
}

}  // namespace benchrvv::cli
