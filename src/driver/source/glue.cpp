#include "driver/source/glue.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "driver/source/custom_glue.hpp"

namespace benchrvv::source {
namespace {

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        const bool is_plain = std::isalnum(letter) != 0 || letter == ' ';
        literal +=
            is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
    }
    return literal + '"';
}

std::size_t lines_of(const Statement& statement) {
    return 1 + std::ranges::count(statement.text, '\n');
}

bool has_16_bit_floats(const call::Variables& variables) {
    return std::ranges::any_of(variables.pointers, [](const call::Pointer& pointer) {
        return pointer.type == DataType::f16 || pointer.type == DataType::bf16;
    });
}

std::string_view type_in_c(DataType type, std::string_view half, std::string_view brain) {
    switch (type) {
        case DataType::f32:
            return "float";
        case DataType::f16:
            return half;
        case DataType::bf16:
            return brain;
        case DataType::s32:
            return "int32_t";
        case DataType::s8:
            return "int8_t";
        case DataType::u8:
            return "uint8_t";
        default:
            return "void";
    }
}

/// The first error at each line of `statement_file`. An error in a macro or a template is
/// reported there, and the lines around it say where that was used.
std::map<std::size_t, std::string> errors_by_line(std::string_view diagnostics) {
    constexpr std::string_view error_mark = "error: ";
    std::map<std::size_t, std::string> errors;
    std::string error;
    std::istringstream lines{std::string(diagnostics)};
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t mark = line.find(error_mark); mark != std::string::npos) {
            error = line.substr(mark + error_mark.size(),
                                line.rfind(" [-W") - mark - error_mark.size());
        } else if (line.find("warning: ") != std::string::npos) {
            error.clear();
        }
        if (error.empty() || !line.starts_with(statement_file)) continue;
        errors.emplace(std::strtoul(line.c_str() + statement_file.size() + 1, nullptr, 10), error);
    }
    return errors;
}

/// Of an assertion of our own, only its text is kept.
std::string in_words_of(const std::string& origin, const std::string& error) {
    constexpr std::string_view our_mark = "benchrvv: ";
    if (origin.empty()) return error;
    const std::size_t mark = error.find(our_mark);
    return origin + ": " +
           (mark == std::string::npos ? error : error.substr(mark + our_mark.size()));
}

}  // namespace

std::string statement_symbol(std::size_t index) {
    return fmt::format("benchrvv_statement_{}", index);
}

std::string kernel_symbol(std::size_t index) {
    return statement_symbol(index) + "_calls";
}

void Glue::add(const Statement& statement, const Signatures& signatures, bool may_declare) {
    Entry& entry = entries_.emplace_back(Entry{&statement});
    // The user has declared the types of a custom call, so it has one function.
    for (const auto& [signature, variables] :
         statement.custom ? Signatures{{"custom", {}}} : signatures) {
        std::vector<Wording> wordings(1);
        // Libraries have these three types for 16-bit floats.
        if (has_16_bit_floats(variables)) {
            wordings.push_back({.f16 = "__fp16", .bf16 = "uint16_t"});
            wordings.push_back({.f16 = "uint16_t", .bf16 = "uint16_t"});
        }
        if (may_declare && !statement.arguments.empty()) {
            wordings.push_back({.f16 = "uint16_t", .bf16 = "uint16_t", .declares = true});
        }
        const std::vector<std::string> origins =
            statement.custom ? custom_glue(statement, next_line_, "").origins
                             : std::vector<std::string>(lines_of(statement));
        entry.functions.push_back({signature, variables, wordings, "", next_line_, origins});
        next_line_ += origins.size();
    }
}

std::string Glue::definition(const Statement& statement, const Function& function) {
    const Wording& wording = function.wordings.front();
    const std::string declaration =
        wording.declares ? fmt::format("void {}(__typeof__({}));", statement.kernel,
                                       fmt::join(statement.arguments, "), __typeof__("))
                         : "";
    if (statement.custom) return custom_glue(statement, function.line, declaration).text;
    std::string text = fmt::format("BENCHRVV_CALL(benchrvv_call_{}) {{\n", function.line);
    // On the line of the statement, an unknown type counts as an error of this function.
    const std::string line_mark = fmt::format("#line {} \"{}\"\n", function.line, statement_file);
    text += line_mark;
    for (const auto& [name, argument, type] : function.variables.pointers) {
        text +=
            fmt::format("BENCHRVV_TENSOR({}, {}, {}); ", type_in_c(type, wording.f16, wording.bf16),
                        name, static_cast<int>(argument));
    }
    std::size_t index = 0;
    for (const call::Number& variable : function.variables.numbers) {
        constexpr std::array types{"size_t", "int32_t", "float"};
        text += fmt::format("BENCHRVV_NUMBER({}, {}, {}, {}); ",
                            types.at(static_cast<std::size_t>(variable.type)), variable.name,
                            variable.type == call::Number::Type::real ? "real" : "whole", index++);
    }
    text += declaration;
    return fmt::format("{}{{\n{}{};\n#line 1 \"glue\"\n}}}}\n", text, line_mark, statement.text);
}

std::string Glue::text_of(const Entry& entry, std::size_t index) {
    const Statement& statement = *entry.statement;
    std::string text;
    std::string calls;
    std::string custom = "NULL";
    for (const Function& function : entry.functions) {
        const bool exists = !function.wordings.empty();
        if (exists) text += definition(statement, function);
        if (exists && statement.custom) custom = fmt::format("&benchrvv_custom_{}", function.line);
        calls += fmt::format("{{{}, {}, {}}},\n", string_literal(function.signature),
                             exists ? fmt::format("benchrvv_call_{}", function.line) : "NULL",
                             string_literal(function.error));
    }
    std::string names;
    for (const std::string& name : statement.names) names += string_literal(name) + ", ";
    return text +
           fmt::format(
               "static const struct BenchrvvCall {0}_calls[] __asm__(\"{0}_calls\") = "
               "{{\n{1}{{NULL, NULL, NULL}}}};\n"
               "static const char* const {0}_names[] = {{{2}NULL}};\n"
               "BENCHRVV_EXPORT const struct BenchrvvStatement {0} = {{\n"
               "{0}_calls, {0}_names, {3}, BENCHRVV_COMPILER, {4}}};\n",
               statement_symbol(index), calls, names,
               string_literal(statement.kernel.empty() ? "source" : "source:" + statement.kernel),
               custom);
}

std::string Glue::text() const {
    std::string text;
    std::string table;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        text += text_of(entries_[index], index);
        table += fmt::format("&{}, ", statement_symbol(index));
    }
    return fmt::format(
        "{}BENCHRVV_EXPORT const struct BenchrvvStatement* const benchrvv_statements[] = "
        "{{{}NULL}};\n",
        text, table);
}

bool Glue::learn_from(std::string_view diagnostics) {
    const std::map<std::size_t, std::string> errors = errors_by_line(diagnostics);
    bool changed = false;
    for (auto& [statement, functions] : entries_) {
        for (Function& function : functions) {
            const auto first = errors.lower_bound(function.line);
            const auto end = errors.lower_bound(function.line + function.origins.size());
            if (first == end || function.wordings.empty()) continue;
            function.wordings.erase(function.wordings.begin());
            if (function.error.empty())
                function.error =
                    in_words_of(function.origins[first->first - function.line], first->second);
            changed = true;
        }
    }
    return changed;
}

bool Glue::has_given_up(std::size_t index) const {
    const std::vector<Function>& functions = entries_[index].functions;
    return !functions.empty() && std::ranges::all_of(functions, [](const Function& function) {
        return function.wordings.empty();
    });
}

}  // namespace benchrvv::source
