// Whether a program was really built from its revision. One that took the kernel from the work
// tree would hide the very change that `--against` is to show.
#pragma once

#include <map>
#include <set>
#include <string>

#include "driver/source/recipe.hpp"

namespace benchrvv::source {

class Provenance {
public:
    /// Takes the files that the compiler and the linker read for a program.
    Provenance(const Recipe& recipe, const std::set<std::string>& compiled,
               const std::set<std::string>& linked);

    /// Why that program cannot stand for the recipe's revision. Empty if it can, or if there is no
    /// revision. `imports` are the symbols that the call's unit needs.
    [[nodiscard]] std::string objection_to(const Recipe& recipe,
                                           const std::set<std::string>& imports) const;

private:
    /// A file that was read from the work tree, and that the revision has otherwise.
    std::string changed_file_;
    /// The bytes of the user's objects and archives that git does not have, by their paths.
    std::map<std::string, std::string> prebuilt_;
};

}  // namespace benchrvv::source
