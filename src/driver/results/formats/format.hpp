// The formats other than JSON. Each turns the records of a run into text, piece by piece.
#pragma once

#include <memory>
#include <string>

#include "driver/options.hpp"
#include "driver/results/record.hpp"

namespace benchrvv::results {

class Format {
public:
    virtual ~Format() = default;
    virtual std::string begin(const Run& run) = 0;
    virtual std::string add(const Record& record) = 0;
    virtual std::string finish(const Summary& summary) = 0;
};

std::unique_ptr<Format> text_format(const Options& options);

}  // namespace benchrvv::results
