// What memory of its own the code of one statement uses, across the objects of a program.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/source/arrays/locals.hpp"
#include "driver/source/arrays/statics.hpp"
#include "driver/source/elf_file.hpp"

namespace benchrvv::source {

struct Uses {
    /// The indices of the objects in which it reaches code that points into the stack.
    std::set<std::size_t> with_locals;
    /// Those in which it reaches static arrays that the compiler has merged into one.
    std::set<std::size_t> with_merged_statics;
    std::set<const StaticArray*> statics;
    std::set<std::string_view> functions;
    /// Whether it calls a function that allocates, or one that an instrumented object adds.
    bool calls_runtime = false;
};

class Survey {
public:
    /// In the order in which the linker gets them.
    explicit Survey(const std::vector<std::string>& objects);

    [[nodiscard]] Uses uses_of(std::string_view symbol) const;
    /// The functions that an object exports, and that are neither `used` nor imported by another.
    [[nodiscard]] FunctionNames unused_in(std::size_t object,
                                          const std::set<std::string_view>& used) const;
    [[nodiscard]] const ElfFile& file(std::size_t object) const { return files_[object]; }
    [[nodiscard]] const std::vector<StaticArray>& statics(std::size_t object) const {
        return statics_[object];
    }

private:
    /// The index of an object, and that of a symbol or a section in it.
    using Place = std::pair<std::size_t, std::size_t>;

    /// The symbol that the linker would take for this one.
    [[nodiscard]] Place resolved(Place symbol) const;

    std::vector<ElfFile> files_;
    std::vector<std::vector<StaticArray>> statics_;
    std::map<Place, const StaticArray*> statics_by_symbol_;
    std::map<std::string_view, Place> definitions_;
};

}  // namespace benchrvv::source
