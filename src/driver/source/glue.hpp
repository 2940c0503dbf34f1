// The C that puts the statements of `--call` into functions, in the terms of backend/call/call.h.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "driver/source/statement.hpp"

namespace benchrvv::source {

/// The variables of each signature that the run's cases have.
using Signatures = std::map<std::string, call::Variables>;

/// Each function's statement poses as lines of its own in a file of this name.
inline constexpr std::string_view statement_file = "--call";

/// The symbol from which all the code of the statement with this index is reached.
std::string statement_symbol(std::size_t index);
/// The same for its kernel alone, without the reference and the setup of `--custom`.
std::string kernel_symbol(std::size_t index);

/// Each statement starts with a function for every signature. Only the compiler knows which of
/// them the kernel takes, so those that it rejects are written another way, or given up.
class Glue {
public:
    /// With `may_declare`, a function that nothing declares gets the types of its arguments.
    void add(const Statement& statement, const Signatures& signatures, bool may_declare);

    [[nodiscard]] std::string text() const;
    /// Changes the functions that the compiler's errors point at, and says whether there were any.
    bool learn_from(std::string_view diagnostics);
    /// Whether the statement with this index compiles for none of its signatures.
    [[nodiscard]] bool has_given_up(std::size_t index) const;
    /// The first error of a statement of `--custom`, in the user's words; empty if it had none.
    [[nodiscard]] const std::string& error_of(std::size_t index) const {
        return entries_[index].functions.front().error;
    }

private:
    /// One way to write a function.
    struct Wording {
        std::string_view f16 = "_Float16";
        std::string_view bf16 = "__bf16";
        bool declares = false;
    };

    struct Function {
        std::string signature;
        call::Variables variables;
        /// Those that have not been rejected; the first is in use.
        std::vector<Wording> wordings;
        /// The first error that it ever had.
        std::string error;
        /// The line where its statement poses as starting, so that an error tells its function.
        std::size_t line = 0;
        /// For each of its lines, the user's words there if they are for `--custom`.
        std::vector<std::string> origins;
    };

    struct Entry {
        const Statement* statement;
        std::vector<Function> functions;
    };

    static std::string definition(const Statement& statement, const Function& function);
    static std::string text_of(const Entry& entry, std::size_t index);

    std::vector<Entry> entries_;
    std::size_t next_line_ = 1;
};

}  // namespace benchrvv::source
