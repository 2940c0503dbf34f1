// For people: each fault once, then the table and the counts.
#include "driver/results/table/table.hpp"

#include "driver/results/describe.hpp"
#include "driver/results/failures.hpp"
#include "driver/results/formats/format.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

class TableFormat final : public Format {
public:
    void begin(const Run& run, Output& /*output*/) override { run_ = run; }

    void add(const Record& record, Output& output) override {
        entries_.add(record);
        if (const std::string text = failures_.add(record); !text.empty())
            output.write(fitted(text));
    }

    void finish(const Summary& summary, Output& output) override {
        std::string text = fitted(failures_.conclude()) + (summary.failed > 0 ? "\n" : "");
        text += draw_table(run_, entries_);
        for (const std::string& line : describe_advice(summary)) text += wrapped(line);
        text += wrapped(describe_counts(summary) + (summary.interrupted ? " (stopped early)" : ""));
        for (const std::string& line : describe_gaps(run_, summary)) text += wrapped(line);
        for (const std::string& line : describe_untested(run_, summary)) text += wrapped(line);
        output.write(text);
    }

private:
    Run run_;
    Entries entries_;
    Failures failures_;
};

}  // namespace

std::unique_ptr<Format> table_format() {
    return std::make_unique<TableFormat>();
}

}  // namespace benchrvv::results
