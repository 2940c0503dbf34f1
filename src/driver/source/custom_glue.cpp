#include "driver/source/custom_glue.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "driver/grammar/text.hpp"
#include "driver/source/glue.hpp"

namespace benchrvv::source {
namespace {

class CustomWriter {
public:
    CustomWriter(const Statement& statement, std::size_t line)
        : statement_(statement), custom_(*statement.custom), line_(line) {}

    CustomGlue write(const std::string& preamble) {
        write_description();
        const std::string setup = write_function("setup", custom_.setup);
        const std::string reference = write_function("ref", custom_.reference);
        write_function("call", statement_.text, preamble);
        const std::string after = write_function("after", custom_.after);
        std::string names;
        for (const SizeLimit& size : custom_.sizes) names += fmt::format("\"{}\", ", size.name);
        glue_.text += fmt::format(
            "static const char* const benchrvv_sizes_{0}[] = {{{1}NULL}};\n"
            "static const struct BenchrvvCustom benchrvv_custom_{0} = {{\n"
            "benchrvv_sizes_{0}, benchrvv_describe_{0}, {2}, {3}, {4}, \"source:{5}\"}};\n",
            line_, names, setup, reference, after, read_statement(custom_.reference).kernel);
        return std::move(glue_);
    }

private:
    /// Adds code that holds the user's `words`.
    void pose(std::string_view option, std::string_view words, const std::string& code) {
        glue_.text += fmt::format("#line {} \"{}\"\n{}\n#line 1 \"glue\"\n",
                                  line_ + glue_.origins.size(), statement_file, code);
        glue_.origins.insert(glue_.origins.end(), 1 + std::ranges::count(code, '\n'),
                             fmt::format("{} {}", option, cli::quote(words)));
    }

    void declare_sizes(std::string_view type) {
        glue_.text += fmt::format("BENCHRVV_NUMBER({}, vlenb, whole, 0);\n", type);
        std::size_t index = 1;
        for (const SizeLimit& size : custom_.sizes)
            pose("--sizes", size.name,
                 fmt::format("BENCHRVV_NUMBER({}, {}, whole, {});", type, size.name, index++));
    }

    /// Here the sizes have a sign, so that a length below 0 shows as one.
    void write_description() {
        glue_.text += fmt::format("BENCHRVV_DESCRIBE(benchrvv_describe_{}) {{\n", line_);
        declare_sizes("int64_t");
        for (const Declaration& buffer : custom_.buffers) {
            std::string count = "(int64_t)1";
            for (const std::string& length : buffer.lengths) count += " * (" + length + ")";
            const auto or_zero = [](const std::string& text) { return text.empty() ? "0" : text; };
            pose(buffer.option(), buffer.text,
                 fmt::format("{{ typedef {} benchrvv_type; BENCHRVV_BUFFER(\"{}\", {}, {:d}, {:d}, "
                             "({}), {}, ({}), {:d}, ({}), ({})); }}",
                             buffer.type, buffer.name, static_cast<int>(buffer.access),
                             buffer.lengths.empty(), statement_.names.contains(buffer.name),
                             or_zero(buffer.alignment), count, or_zero(buffer.slack),
                             !buffer.low.empty(), or_zero(buffer.low), or_zero(buffer.high)));
        }
        glue_.text += "}\n";
    }

    static std::string variable_for(const Declaration& buffer, std::size_t index) {
        if (buffer.lengths.empty()) {
            return fmt::format("{0} {1} __attribute__((unused)) = *({0}*)benchrvv_tensors[{2}];",
                               buffer.type, buffer.name, index);
        }
        // As in C, `a[m][k]` is a pointer to rows.
        std::string row;
        for (std::size_t rank = 1; rank < buffer.lengths.size(); ++rank)
            row += "[" + buffer.lengths[rank] + "]";
        return fmt::format(
            "{0} (*{1}){2} __attribute__((unused)) = ({0} (*){2})benchrvv_tensors[{3}];",
            buffer.type, buffer.name, row, index);
    }

    /// Gives the function's name, or NULL if there is no statement.
    std::string write_function(std::string_view option, const std::string& text,
                               const std::string& preamble = "") {
        if (text.empty()) return "NULL";
        const std::string name = fmt::format("benchrvv_{}_{}", option, line_);
        glue_.text += fmt::format("BENCHRVV_CALL({}) {{\n", name);
        declare_sizes("size_t");
        const call::Names named = read_statement(text).names;
        std::string stores;
        std::size_t index = 0;
        for (const Declaration& buffer : custom_.buffers) {
            pose(buffer.option(), buffer.text, variable_for(buffer, index));
            // A scalar is a copy. Only the setup can give one that is an input another value.
            if (buffer.lengths.empty() && named.contains(buffer.name) &&
                (buffer.access != Access::read || option == "setup")) {
                stores +=
                    fmt::format("__builtin_memcpy(benchrvv_tensors[{0}], &{1}, sizeof {1});\n",
                                index, buffer.name);
            }
            ++index;
        }
        pose(fmt::format("--{}", option), text, fmt::format("{}{{ {}\n;}}", preamble, text));
        glue_.text += stores + "}\n";
        return name;
    }

    const Statement& statement_;
    const CustomOptions& custom_;
    std::size_t line_;
    CustomGlue glue_;
};

}  // namespace

CustomGlue custom_glue(const Statement& statement, std::size_t line, const std::string& preamble) {
    return CustomWriter(statement, line).write(preamble);
}

}  // namespace benchrvv::source
