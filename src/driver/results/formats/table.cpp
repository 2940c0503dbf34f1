// For people: each fault once, then the table and the counts.
#include "driver/results/changes.hpp"
#include "driver/results/describe.hpp"
#include "driver/results/failures.hpp"
#include "driver/results/formats/format.hpp"
#include "driver/results/table/overview.hpp"
#include "driver/results/untested.hpp"

namespace benchrvv::results {
namespace {

class TableFormat final : public Format {
public:
    explicit TableFormat(bool in_detail) : in_detail_(in_detail) {}

    void begin(const Run& run, Output& /*output*/) override { run_ = run; }

    void add(const Record& record, Output& output) override {
        overview_.add(record);
        changes_.add(record);
        if (const std::string text = failures_.add(record); !text.empty())
            output.write(fitted(text));
    }

    void finish(const Summary& summary, Output& output) override {
        std::string text = fitted(failures_.conclude()) + (summary.failed > 0 ? "\n" : "");
        text += overview_.draw(run_, in_detail_);
        for (const std::string& line : changes_.describe(run_)) text += wrapped(line);
        for (const std::string& line : describe_advice(summary)) text += wrapped(line);
        text += wrapped(describe_counts(summary) + (summary.interrupted ? " (stopped early)" : ""));
        for (const std::string& line : describe_gaps(run_, summary)) text += wrapped(line);
        for (const std::string& line : describe_untested(run_, summary)) text += wrapped(line);
        output.write(text);
    }

private:
    bool in_detail_;
    Run run_;
    Overview overview_;
    Changes changes_;
    Failures failures_;
};

}  // namespace

std::unique_ptr<Format> table_format(const Options& options) {
    return std::make_unique<TableFormat>(options.verbosity > 0);
}

}  // namespace benchrvv::results
