#include "driver/results/failures.hpp"

#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "driver/results/describe.hpp"
#include "driver/results/escape.hpp"
#include "driver/results/labels.hpp"

namespace benchrvv::results {
namespace {

/// Later faults get only their command.
constexpr std::size_t faults_in_full = 10;
/// A run with more records than this is too long to keep its user waiting for the news.
constexpr std::int64_t records_of_a_short_run = 2500;

std::string describe_briefly(const Record& record) {
    return fmt::format("{}\n  repro: {}\n", headline_of(record),
                       record.shrunk.empty() ? record.repro : record.shrunk);
}

std::string indented(const std::string& lines) {
    std::string text;
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) text += "  " + line + '\n';
    return text;
}

std::string how_it_fails(const Fault& fault) {
    return fmt::format("fails in case {}{} ({})", fault.first.index,
                       fault.is_one_record() ? "" : " and others", fault.first.failure);
}

/// Equal for the faults of backends that fail alike.
std::string gist_of(const Fault& fault) {
    return how_it_fails(fault) + fault.describe_places() + fault.tally.describe();
}

std::string describe_extent(const Fault& fault, bool with_values) {
    if (fault.first.did_not_build())
        return wrapped(printable(fault.first.subject() + " does not compile, for the same reason"));
    std::string text = wrapped(printable(fault.first.subject() + ' ' + how_it_fails(fault)));
    text += fault.describe_places();
    if (!with_values) return text;
    if (!fault.is_one_record()) text += "  of the values in all of these:\n";
    return text + indented(fault.tally.describe());
}

}  // namespace

Failures::Shown Failures::choose(const Fault& fault, Shown wanted) {
    // The variants of one kernel tend to share its faults, and the kernels of one file its errors.
    const std::int64_t index = fault.first.did_not_build() ? -1 : fault.first.index;
    const bool is_new = examples_.emplace(index, fault.first.reason).second;
    if (examples_.size() > faults_in_full) return is_new ? Shown::command : Shown::nothing;
    return is_new ? wanted : Shown::borrowed;
}

std::string Failures::introduction(const Fault& fault, Shown shown) {
    if (shown < Shown::command) return {};
    if (shown == Shown::command) return describe_briefly(fault.first);
    Record example = fault.first;
    if (shown == Shown::reason) example.check.reset();
    return describe_failure(example) + '\n';
}

std::string Failures::add(const Record& record) {
    if (record.failed() && !record.expected_failure) faults_.add(record);
    shown_.resize(faults_.list().size());
    const bool is_short = ++records_ <= records_of_a_short_run;
    std::string text;
    for (std::size_t index = settled_; index < shown_.size(); ++index) {
        const Fault& fault = faults_.list()[index];
        // Wrong values wait for the end: later shapes may have worse ones.
        const bool waits = fault.has_wrong_values();
        if (shown_[index] || (waits && is_short)) continue;
        const Shown shown = choose(fault, waits ? Shown::reason : Shown::values);
        shown_[index] = shown;
        text += introduction(fault, shown);
    }
    if (!is_short) settled_ = shown_.size();
    return text;
}

std::string Failures::conclude() {
    std::string text;
    std::string previous;
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        const Fault& fault = faults_.list()[index];
        const std::optional<Shown> earlier = shown_[index];
        const Shown wanted = fault.is_one_record() ? Shown::values : Shown::reason;
        const Shown shown = earlier ? *earlier : choose(fault, wanted);
        const std::string opening = earlier ? "" : introduction(fault, shown);
        text += opening;

        const bool has_room = shown == Shown::reason || shown == Shown::borrowed;
        const bool owes_values = fault.has_wrong_values() && has_room;
        const bool says_more = !fault.is_one_record() || shown < Shown::command || owes_values;
        if (opening.empty() && !says_more) continue;
        const std::string gist = gist_of(fault);
        const bool repeats = gist == std::exchange(previous, gist) && opening.empty();
        if (repeats) {
            text += wrapped(printable("and so does " + fault.first.subject()));
        } else if (says_more) {
            text += describe_extent(fault, owes_values);
        }
    }
    return text;
}

}  // namespace benchrvv::results
