// Every declared option of a whole run, between descriptors and given twice.
#include <map>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "cases.hpp"
#include "driver/cli/declarations.hpp"
#include "driver/error.hpp"

namespace benchrvv::test {
namespace {

using cli::Scope;

/// Those that the manual lets stand anywhere.
bool changes_no_result(const std::string& name) {
    return std::set<std::string>{"format", "output", "summary", "canonical",  "verbose",
                                 "jobs",   "shrink", "dump",    "expect-fail"}
        .contains(name);
}

/// Two values that the option takes. The first is not its default.
std::pair<std::string, std::string> values_of(const cli::Declaration& option) {
    const std::map<std::string, std::pair<std::string, std::string>> special{
        {"shard", {"1/2", "2/2"}},
        {"define", {"A", "B"}},
        {"points", {"2", "3"}},
        {"sizes", {"n=2", "n=3"}},
        {"pin", {"0", "1"}},
        {"mem-check", {"false", "true"}},
        {"output", {"csv:a", "csv:b"}},
        {"summary", {"impl", "failures"}},
        {"expect-fail", {"/dev/null", "/dev/null"}}};
    if (special.contains(option.name)) return special.at(option.name);
    if (option.placeholder == "DECLARATIONS") return {"int*a[1]", "int*b[1]"};
    if (option.placeholder.empty()) return {"true", "false"};
    if (option.name == "vlen") return {"128", "256"};
    if (option.names.size() > 1)
        return {std::string(option.names[1]), std::string(option.names[0])};
    return {"2", "3"};
}

std::string mistake_in(const std::string& command) {
    try {
        request_of(words_of(command));
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

std::vector<cli::Declaration> run_wide_options(cli::RunOptions& run) {
    std::vector<cli::Declaration> options = cli::declare_program_options(run);
    std::erase_if(options, [](const cli::Declaration& option) {
        return option.scope == Scope::stream || option.scope == Scope::inert;
    });
    return options;
}

TEST(RunSettings, NoOptionChangesTheCasesBeforeIt) {
    cli::RunOptions run;
    const std::vector<cli::Declaration> options = run_wide_options(run);
    ASSERT_GT(options.size(), 40U);
    for (const cli::Declaration& option : options) {
        const std::string word = "--" + option.name + "=" + values_of(option).first;
        const std::string mistake = mistake_in("--eltwise 8 " + word + " dt=f16 16");
        if (changes_no_result(option.name)) {
            EXPECT_EQ(mistake, "") << word;
        } else {
            EXPECT_NE(mistake.find("cannot stand between descriptors"), std::string::npos) << word;
        }
    }
}

TEST(RunSettings, SpellingOutADefaultChangesNothing) {
    EXPECT_EQ(mistake_in("--eltwise 8 --mode=C --vlen=256 --backend=rvv --threads=1 --seed=0 "
                         "--tolerance=strict --cold-cache=none --strict=false --offset= dt=f16 16"),
              "");
    EXPECT_NE(mistake_in("--eltwise 8 --cpu=spacemit-x60 16"), "");
    EXPECT_NE(mistake_in("--source=k.c --call=f() --eltwise 8 --backend=rvv 16"), "");
}

TEST(RunSettings, NoValueIsDroppedWithoutAWord) {
    cli::RunOptions run;
    for (const cli::Declaration& option : run_wide_options(run)) {
        if (option.name == "expect-fail" || option.name == "summary") continue;
        const std::string rest = option.group.ends_with("--custom")
                                     ? " --ref=g() --out=int*y[1] --custom 8"
                                     : " --eltwise 8";
        const auto [first, second] = values_of(option);
        const auto command = [&](const std::string& words) {
            return fmt::format("--source=k.c --call=f() {}{}", words, rest);
        };
        const std::string last = "--" + option.name + "=" + second;
        const std::string both = command(fmt::format("--{}={} {}", option.name, first, last));
        testing::internal::CaptureStderr();
        const std::string mistake = mistake_in(both);
        const std::string warning = testing::internal::GetCapturedStderr();
        if (mistake.find("takes one value") != std::string::npos) continue;
        ASSERT_EQ(mistake, "") << both;
        const bool may_warn = changes_no_result(option.name) || option.name == "mode";
        if (may_warn && warning.find("replaces") != std::string::npos) continue;

        const Options two = request_of(words_of(both)).options;
        const Options one = request_of(words_of(command(last))).options;
        EXPECT_TRUE(two.source != one.source || two.backends != one.backends ||
                    two.vlens != one.vlens || two.cpus != one.cpus ||
                    two.outputs.size() != one.outputs.size())
            << both;
    }
}

TEST(RunSettings, RestoringTheDefaultAllowsANewValue) {
    EXPECT_EQ(request_of(words_of("--seed=1 --seed= --seed=2 --eltwise 8")).options.seed, 2U);
}

TEST(RunSettings, ThePartsOfTheSummaryAddUp) {
    const Options options =
        request_of(words_of("--summary=no-impl --summary=no-failures --eltwise 8")).options;
    EXPECT_FALSE(options.summarize_implementations || options.summarize_failures);
}

}  // namespace
}  // namespace benchrvv::test
