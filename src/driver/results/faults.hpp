// Groups failed records into faults. `Failures` decides what to tell of each, and when.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "driver/results/mismatch_tally.hpp"
#include "driver/results/record.hpp"

namespace benchrvv::results {

/// The records that have the same options and subject and fail in the same way, whatever their
/// shape, VLEN or core.
struct Fault {
    struct Place {
        std::int64_t index = 0;
        std::string descriptor;
        std::vector<std::string> processors;
    };

    /// The record whose reason and command stand for this fault.
    Record first;
    std::vector<Place> places;
    MismatchTally tally;

    [[nodiscard]] bool has_wrong_values() const;
    [[nodiscard]] bool is_one_record() const {
        return places.size() == 1 && places.front().processors.size() == 1;
    }
    /// Lines such as `at vlen=128,256: 1-17 25`.
    [[nodiscard]] std::string describe_places() const;
};

class Faults {
public:
    void add(const Record& failure);
    /// In the order of their first records.
    [[nodiscard]] const std::vector<Fault>& list() const { return faults_; }

private:
    std::vector<Fault> faults_;
    /// By options, subject and symptom.
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> positions_;
};

}  // namespace benchrvv::results
