#pragma once

#include <regex.h>

#include <string>

namespace benchrvv::cli {

/// The POSIX basic regular expression of `--match`.
class Pattern {
public:
    /// Throws std::invalid_argument with the cause.
    explicit Pattern(const std::string& text);
    Pattern(const Pattern&) = delete;
    Pattern& operator=(const Pattern&) = delete;
    ~Pattern() { regfree(&compiled_); }

    [[nodiscard]] bool is_found_in(const std::string& text) const {
        return regexec(&compiled_, text.c_str(), 0, nullptr, 0) == 0;
    }

private:
    regex_t compiled_{};
};

}  // namespace benchrvv::cli
