// The `check` section of a record: how the outputs compare with the reference.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/contract.hpp"
#include "driver/results/record/values.hpp"

namespace benchrvv::results {

struct WrongValue {
    std::string tensor;
    /// In row-major logical order.
    std::int64_t index = 0;
    std::vector<std::int64_t> coordinates;
    /// The value of each input at these coordinates.
    Named<double> inputs;
    /// The acceptable interval; both are NaN when only NaN will do.
    double low = 0;
    double high = 0;
    double got = 0;
    double ulp = 0;
};

/// The mismatches of one kind.
struct MismatchGroup {
    std::int64_t count = 0;
    /// A few, the worst first.
    std::vector<WrongValue> worst;
};

struct Check {
    /// The calls that these figures speak for; a failure shows the one that failed.
    std::int64_t calls = 1;
    /// In each call.
    std::int64_t compared = 0;
    std::int64_t mismatches = 0;
    /// The largest distance from the exact result, in units of the output type's last place.
    double max_ulp = 0;
    /// Elements that may hold anything, such as a NaN stored to an integer.
    std::int64_t unspecified = 0;
    /// The main output has several elements and one expected value, so a pass proves little.
    bool constant_output = false;
    std::vector<WrongValue> first_mismatches;
    /// `unwritten`, `nan`, `infinity` and `out_of_tolerance`, as far as there are any.
    Named<MismatchGroup> kinds;
    /// Of the calls with wrong values, or of all under a contract with `abs` or `rel`.
    std::optional<double> max_abs;
    std::optional<double> max_rel;
    /// The value of `--accept` with which the case would pass; empty if there is none.
    std::string tightest_accept;

    // The rest is not stored here: it shows in the record's `failure` and `reference_time`.
    /// Elements that still hold the poison in place of a result.
    std::int64_t unwritten = 0;
    /// Padding elements of the outputs that are not zero.
    std::int64_t dirty_padding = 0;
    /// Our allowance for approximating the function, as the bounds that would replace it.
    Acceptance our_bounds;
    /// For each output of `--custom`, whether it would pass if it were all zeros.
    std::map<std::string, bool> zeros_pass;
    double reference_nanoseconds = 0;
};

void to_json(Json& json, const WrongValue& value);
void from_json(const Json& json, WrongValue& value);
void to_json(Json& json, const MismatchGroup& group);
void from_json(const Json& json, MismatchGroup& group);
void to_json(Json& json, const Check& check);
void from_json(const Json& json, Check& check);

}  // namespace benchrvv::results
