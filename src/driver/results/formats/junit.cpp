// JUnit XML, which CI services show as a list of tests.
#include <fmt/format.h>

#include "driver/results/changes.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/formats/format.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

class JunitFormat final : public Format {
public:
    void begin(const Run& run, Output& /*output*/) override { run_ = run; }

    void add(const Record& record, Output& /*output*/) override {
        add_test(record.kernel.empty() ? record.driver : record.kernel, record.label(),
                 record.duration_ms / 1e3, outcome(record));
    }

    void finish(const Summary& summary, Output& output) override {
        // Otherwise half a run would look like a whole one that passed.
        if (summary.interrupted) {
            ++errors_;
            add_test("benchrvv", "the run finishes", 0,
                     R"(<error type="interrupted" message="the run stopped early"/>)");
        }
        for (const auto& [backend, reasons] : summary.never_ran) {
            add_lack_of_cases("a case runs on " + backend, describe_never_ran(backend, reasons));
        }
        if (summary.none_ran() && summary.never_ran.empty() && !summary.interrupted) {
            add_lack_of_cases("a case runs", "no case ran");
        }
        // The code behind such a macro is a test that was left out.
        for (const MacroOff& macro : run_.macros_off) {
            ++skipped_;
            add_test("benchrvv", fmt::format("{} at {}", macro.name, macro.place), 0,
                     fmt::format(R"(<skipped message="{}"/>)", xml_text(describe_macro(macro))));
        }
        const Revision revision = run_.against.value_or(Revision());
        for (const auto& [backend, errors] : revision.unbuildable) {
            ++skipped_;
            add_test("benchrvv", fmt::format("{} against {}", backend, revision.name), 0,
                     fmt::format(R"(<skipped message="{}"/>)",
                                 xml_text(describe_unbuildable(backend, revision))));
        }
        const std::string totals =
            fmt::format(R"(name="benchrvv" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                        tests_, failures_, errors_, summary.seconds);
        output.write(fmt::format(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
            "<testsuite {0} skipped=\"{1}\" timestamp=\"{2}\">\n<properties>\n{3}</properties>\n",
            totals, skipped_, xml_text(run_.started), properties()));
        output.append(body_);
        output.write("</testsuite>\n</testsuites>\n");
    }

private:
    /// The element inside a test case; none for one that was checked and passed.
    std::string outcome(const Record& record) {
        if (record.is_slower()) {
            ++failures_;
            return fmt::format(R"(<failure type="slower" message="{}"/>)",
                               xml_text(describe_slowdown(record, run_)));
        }
        if (record.passed() && record.unchecked.empty()) return {};
        const std::string message = xml_text(reason_of(record));
        if (run_.strict && record.status == RecordStatus::skipped) {
            ++failures_;
            return fmt::format(R"(<failure type="skipped" message="{}"/>)", message);
        }
        if (!record.failed() || record.expected_failure) {
            ++skipped_;
            return fmt::format(R"(<skipped message="{}"/>)", message);
        }
        const bool wrong = record.status == RecordStatus::failed;
        ++(wrong ? failures_ : errors_);
        return fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                           wrong ? "failure" : "error", xml_text(record.failure), message,
                           xml_text(describe_mismatches(record) + describe_tightest_accept(record) +
                                    record.repro));
    }

    void add_lack_of_cases(std::string_view name, std::string_view message) {
        ++failures_;
        add_test("benchrvv", name, 0,
                 fmt::format(R"(<failure type="never_ran" message="{}"/>)", xml_text(message)));
    }

    void add_test(std::string_view group, std::string_view name, double seconds,
                  std::string_view content) {
        ++tests_;
        body_.write(
            fmt::format("<testcase classname=\"{}\" name=\"{}\" time=\"{:.6f}\">{}</testcase>\n",
                        xml_text(group), xml_text(name), seconds, content));
    }

    std::string properties() const {
        Fields fields{{"version", run_.version}, {"command", run_.command}};
        fields.insert(fields.end(), run_.machine.begin(), run_.machine.end());
        std::string text;
        for (const auto& [name, value] : fields) {
            text += fmt::format("<property name=\"{}\" value=\"{}\"/>\n", xml_text(name),
                                xml_text(value));
        }
        return text;
    }

    Run run_;
    /// The totals come first in the file, so the test cases wait here.
    Output body_ = Output::temporary();
    std::int64_t tests_ = 0;
    std::int64_t failures_ = 0;
    std::int64_t errors_ = 0;
    std::int64_t skipped_ = 0;
};

}  // namespace

std::unique_ptr<Format> junit_format() {
    return std::make_unique<JunitFormat>();
}

}  // namespace benchrvv::results
