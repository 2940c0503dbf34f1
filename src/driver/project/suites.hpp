// From a kernel of a project to its suite. Its keys become the words of a command, so that they
// mean just what the options do.
#pragma once

#include <filesystem>

#include "driver/project/file.hpp"
#include "driver/project/typed.hpp"
#include "driver/project/wording.hpp"
#include "driver/suite.hpp"

namespace benchrvv::project {

class SuiteMaker {
public:
    /// `defaults` are the keys at the top of the file, and `inputs` is the folder of our batches.
    SuiteMaker(const Typed& typed, const Entries& defaults, std::filesystem::path inputs);

    /// What holds for the whole run.
    [[nodiscard]] const Options& run_options() const { return run_options_; }

    /// Throws InputError for any mistake in the kernel's keys or cases.
    [[nodiscard]] Suite suite_of(const Kernel& kernel) const;
    /// Only how it is built. Its files need not exist.
    [[nodiscard]] SourceOptions source_of(const Kernel& kernel) const;

private:
    [[nodiscard]] Words kernel_words(const Kernel& kernel) const;
    [[nodiscard]] Words settings_of(const Kernel& kernel) const;
    [[nodiscard]] Words driver_words(const Kernel& kernel) const;
    [[nodiscard]] Suite read(Words command) const;
    [[nodiscard]] Suite with_cases(const Kernel& kernel) const;
    [[nodiscard]] Options options_from(Words words) const;
    /// `settings` and `driver` are a command that may lack only its descriptors.
    [[nodiscard]] Suite with_descriptors(const Kernel& kernel, const Words& settings,
                                         const Words& driver) const;

    const Typed* typed_;
    std::filesystem::path folder_;
    std::filesystem::path inputs_;
    Wording wording_;
    /// The options of the whole run, but for those that name the known failures.
    Words run_words_;
    Options run_options_;
    /// The place of the `expect-fail` that those options have read already.
    std::string origin_of_known_failures_;
};

/// Whether a kernel's name fits one of these patterns of a shell's kind. With none, any does.
bool is_named_by(const std::vector<std::string>& patterns, const std::string& kernel);

}  // namespace benchrvv::project
