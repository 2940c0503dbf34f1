#include "driver/cli/custom_values.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "driver/error.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::cli {

void add_buffers(Options& options, std::string_view text, Access access) {
    std::vector<source::Declaration>& buffers = options.source.custom.buffers;
    // The order of the options must not change the data, or a repro line could pass.
    const auto place = std::ranges::upper_bound(buffers, access, {}, &source::Declaration::access);
    const std::vector<source::Declaration> more = source::read_declarations(text, access);
    buffers.insert(place, more.begin(), more.end());
}

void settle_custom(Options& options) {
    CustomOptions& custom = options.source.custom;
    if (custom.reference.empty()) return;
    if (options.sizes.empty()) options.sizes = {{.name = "n"}};
    custom.sizes = options.sizes;
    if (custom.sizes.size() > Custom::max_sizes)
        throw InputError(
            fmt::format("--sizes has more than the limit of {} names", Custom::max_sizes));
    if (custom.buffers.size() > Custom::max_buffers)
        throw InputError(
            fmt::format("more than the limit of {} buffers are declared", Custom::max_buffers));
    std::set<std::string> names{"vlenb"};
    for (const SizeLimit& size : custom.sizes) {
        if (!names.insert(size.name).second)
            throw InputError("--sizes: the name " + size.name + " is taken");
    }
    for (const source::Declaration& buffer : custom.buffers) {
        if (names.insert(buffer.name).second) continue;
        throw InputError(fmt::format(
            "{} {}: the name {} is taken; a buffer that is read and written goes in --inout",
            buffer.option(), quote(buffer.text), buffer.name));
    }
    if (std::ranges::none_of(custom.buffers, [](const source::Declaration& buffer) {
            return buffer.access == Access::write || buffer.access == Access::read_write;
        })) {
        throw InputError(
            "--custom needs something to compare: an --out, such as --out='float y[n]', or an "
            "--inout");
    }
    const auto squeezed = [](std::string text) {
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == ';'; });
        return text;
    };
    for (const std::string& call : options.source.calls) {
        if (squeezed(call) == squeezed(custom.reference))
            throw InputError(
                "--ref is the same as --call, which proves nothing; give it a plain version of the "
                "kernel");
    }
}

void name_sizes(Case& test_case, const Options& options) {
    const SourceOptions& source = options.source;
    const bool has_options = source.custom != CustomOptions();
    if (!test_case.problem.custom) {
        if (!has_options) return;
        throw InputError(
            fmt::format("--ref, --in, --out, --inout, --work, --setup and --after are for "
                        "--custom, not for --{}",
                        test_case.driver));
    }
    if (source.files.empty() && options.backends == Options().backends)
        throw InputError(
            "--custom needs a --source, a --call and a --ref; --custom --help has an example");
    if (!source.files.empty() && source.custom.reference.empty())
        throw InputError(
            "--custom needs a --ref: a statement like that of --call, which runs a plain version "
            "of the kernel");
    // A program that was built elsewhere knows its own sizes.
    if (options.sizes.empty()) return;
    Custom& custom = *test_case.problem.custom;
    const std::string descriptor = quote(test_case.words.back());
    std::vector<std::string> names;
    std::ranges::transform(options.sizes, std::back_inserter(names), &SizeLimit::name);
    if (names.size() != custom.size_count)
        throw InputError(fmt::format("{}: the descriptor must give {}, the names in --sizes",
                                     descriptor, join(names, " x ")));
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::int64_t size = custom.size_list.at(index);
        if (!options.sizes[index].admits(size))
            throw InputError(
                fmt::format("{}: --sizes does not allow {}={}", descriptor, names[index], size));
        names[index].copy(custom.size_names.at(index).data(), sizeof(Custom::Name) - 1);
    }
}

}  // namespace benchrvv::cli
