// Turns the keys of a project file into the words of a command.
#pragma once

#include <filesystem>

#include "driver/project/file.hpp"
#include "driver/project/typed.hpp"

namespace benchrvv::project {

class Wording {
public:
    explicit Wording(const Typed& typed) : typed_(&typed), folder_(typed.project.parent_path()) {}

    /// The words of all entries in this role, but for those that the command line replaces. An
    /// option of the cases may be named twice, by its key and within `cases`. The later entry then
    /// counts, so a kernel's own wins over one from the top of the file.
    [[nodiscard]] Words of(const Entries& entries, Role role) const;

    /// What a repro line needs so that a key which the command line replaced does not come back.
    [[nodiscard]] std::vector<std::string> undoing(const Entries& entries) const;

private:
    [[nodiscard]] Words words_of(const Entry& entry) const;
    /// The words of a text that is split as by a shell.
    [[nodiscard]] Words split_words(const Entry& entry, std::string_view text) const;
    [[nodiscard]] cli::Token option_word(const Entry& entry, const std::string& name,
                                         const std::string& value) const;
    [[nodiscard]] bool is_replaced(const std::string& option) const;

    const Typed* typed_;
    std::filesystem::path folder_;
    Keys keys_ = all_keys();
};

}  // namespace benchrvv::project
