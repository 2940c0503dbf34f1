#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/command_line.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::test {

inline std::vector<std::string> words_of(std::string_view command) {
    const std::vector<std::string_view> words = cli::split(command, ' ');
    return {words.begin(), words.end()};
}

inline Suite request_of(const std::vector<std::string>& words) {
    return read_command(words, {});
}

inline std::vector<Case> cases_of(const std::vector<std::string>& words) {
    std::vector<Case> cases;
    const CaseCursor cursor = request_of(words).cases();
    while (const auto next = cursor()) cases.push_back(*next);
    return cases;
}

}  // namespace benchrvv::test
