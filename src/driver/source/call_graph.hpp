// Which functions of an object file lead to which. A compiler inlines and specializes a static
// function according to all its callers, so two calls that share one would change each other's
// code. This finds such pairs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace benchrvv::source {

class ElfFile;

/// Each function has a section of its own, and is known here by the number of that. One that
/// was inlined everywhere gets a further number.
using Sections = std::set<std::size_t>;

struct Reach {
    Sections all;
    /// The static functions among them whose code may be different because this caller exists.
    Sections swayed;

    [[nodiscard]] bool sways(const Reach& other) const;
};

class CallGraph {
public:
    /// `inlining` is clang's record of the calls that the object no longer shows. It may be
    /// missing.
    CallGraph(const std::filesystem::path& object, const std::filesystem::path& inlining);

    /// False for a file that is not ELF, as with `-flto`.
    [[nodiscard]] bool is_known() const { return !targets_.empty(); }
    [[nodiscard]] Reach reach_of(const std::string& symbol) const;
    /// What other files can call.
    [[nodiscard]] Reach reach_of_exports() const;
    /// The symbols that it needs from other files.
    [[nodiscard]] const std::set<std::string>& imports() const { return imports_; }

private:
    void read_object(const ElfFile& file);
    void read_inlining(const std::filesystem::path& record);
    std::size_t number_of(const std::string& function);
    /// Follows references from these sections, but not into `barred` ones.
    [[nodiscard]] Sections follow(Sections sections, const Sections& barred) const;

    /// What each section refers to.
    std::vector<Sections> targets_;
    std::map<std::string, std::size_t> sections_by_symbol_;
    bool knows_inlining_ = false;
    std::set<std::string> imports_;
    Sections exported_functions_;
    Sections static_functions_;
    /// Functions that one more caller does not change: the exported ones, and those that several
    /// of these call already.
    Sections settled_;
};

}  // namespace benchrvv::source
