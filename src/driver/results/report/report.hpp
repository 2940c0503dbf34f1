#pragma once

#include <string>
#include <vector>

#include "driver/results/stored.hpp"

namespace benchrvv::results {

/// One HTML page that needs no network. The runs are in order, the oldest first.
std::string report_page(const std::vector<Results>& runs);

}  // namespace benchrvv::results
