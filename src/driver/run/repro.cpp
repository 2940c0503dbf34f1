#include "driver/run/repro.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "driver/run/run_record.hpp"

namespace benchrvv {

std::string repro_line(const Setup& setup, const Target& target, const Case& test_case) {
    std::vector<std::string> words;
    if (target.emulated() && std::getenv(emulator_variable) != nullptr) {
        words = {"env", fmt::format("{}={}", emulator_variable, target.launch.emulator.front())};
    }
    words.push_back(setup.command.front());
    std::vector<std::string> where = target.source_words;
    if (where.empty() && setup.options.backends != Options().backends) {
        where.push_back("--backend=" + target.backend);
    }
    if (!setup.options.programs.empty()) where.push_back("--programs=" + setup.options.programs);
    if (target.emulated()) where.push_back(fmt::format("--vlen={}", target.vlen));
    if (!target.core.argument.empty()) where.push_back("--cpu=" + target.core.argument);
    if (!setup.options.isa.empty()) where.push_back("--isa=" + setup.options.isa);
    if (setup.options.model == ModelSource::llvm) where.emplace_back("--model=llvm");
    const std::vector<std::string> options = describe_settings(setup.options).repro_options(where);
    words.insert(words.end(), options.begin(), options.end());
    words.insert(words.end(), test_case.words.begin(), test_case.words.end());
    return shell_line(words);
}

}  // namespace benchrvv
