#include "driver/source/glue.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace benchrvv::source {
namespace {

/// Each function's statement poses as the line with its number in a file of this name.
constexpr std::string_view statement_file = "--call";

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        const bool is_plain = std::isalnum(letter) != 0 || letter == ' ';
        literal +=
            is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\{:03o}", letter);
    }
    return literal + '"';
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

}  // namespace

Glue::Glue(const Statement& statement, const Signatures& signatures, bool may_declare)
    : statement_(&statement) {
    for (const auto& [signature, variables] : signatures) {
        std::vector<Wording> wordings(1);
        // Libraries have these three types for 16-bit floats.
        if (has_16_bit_floats(variables)) {
            wordings.push_back({.f16 = "__fp16", .bf16 = "uint16_t"});
            wordings.push_back({.f16 = "uint16_t", .bf16 = "uint16_t"});
        }
        if (may_declare && !statement.arguments.empty()) {
            wordings.push_back({.f16 = "uint16_t", .bf16 = "uint16_t", .declares = true});
        }
        functions_.push_back({signature, variables, wordings});
    }
}

std::string Glue::definition(const Function& function, std::size_t number) const {
    const Wording& wording = function.wordings.front();
    std::string text = fmt::format("BENCHRVV_CALL(benchrvv_call_{}) {{\n", number);
    // On the line of the statement, an unknown type counts as an error of this function.
    const std::string line_mark = fmt::format("#line {} \"{}\"\n", number, statement_file);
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
    if (wording.declares) {
        text += fmt::format("void {}(__typeof__({}));", statement_->kernel,
                            fmt::join(statement_->arguments, "), __typeof__("));
    }
    return fmt::format("{}{{\n{}{};\n#line 1 \"glue\"\n}}}}\n", text, line_mark, statement_->text);
}

std::string Glue::text() const {
    std::string text;
    std::string table;
    for (std::size_t number = 1; number <= functions_.size(); ++number) {
        const Function& function = functions_[number - 1];
        const bool exists = !function.wordings.empty();
        if (exists) text += definition(function, number);
        table += fmt::format("{{{}, {}, {}}},\n", string_literal(function.signature),
                             exists ? fmt::format("benchrvv_call_{}", number) : "NULL",
                             string_literal(function.error));
    }
    text += fmt::format(
        "const struct BenchrvvCall benchrvv_calls[] = {{\n{}{{NULL, NULL, NULL}}}};\n", table);
    text += "const char* const benchrvv_names[] = {";
    for (const std::string& name : statement_->names) text += string_literal(name) + ", ";
    text += "NULL};\n";
    text += fmt::format(
        "const char benchrvv_description[] = {};\n",
        string_literal(statement_->kernel.empty() ? "source" : "source:" + statement_->kernel));
    return text + "const char benchrvv_compiler[] = BENCHRVV_COMPILER;\n";
}

bool Glue::learn_from(std::string_view diagnostics) {
    bool changed = false;
    for (const auto& [number, error] : errors_by_line(diagnostics)) {
        if (number == 0 || number > functions_.size()) continue;
        Function& function = functions_[number - 1];
        if (function.wordings.empty()) continue;
        function.wordings.erase(function.wordings.begin());
        if (function.error.empty()) function.error = error;
        changed = true;
    }
    return changed;
}

bool Glue::has_given_up_all() const {
    return !functions_.empty() && std::ranges::all_of(functions_, [](const Function& function) {
        return function.wordings.empty();
    });
}

}  // namespace benchrvv::source
