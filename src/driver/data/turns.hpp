// How the rows of a case take turns at the kinds of data that a family has. A row is the elements
// that go into one result. Each set of data goes on where the last one ended.
#pragma once

#include <algorithm>
#include <cstdint>

namespace benchrvv {

class Turns {
public:
    /// The turns of the set of data with the number `variant`.
    Turns(int kinds, std::int64_t rows, int variant) : kinds_(kinds), turn_(variant * rows) {}

    /// How many sets it takes for every kind to come up.
    static int sets_for(int kinds, std::int64_t rows) {
        rows = std::max<std::int64_t>(rows, 1);
        return static_cast<int>((kinds + rows - 1) / rows);
    }

    /// The kind of the next row. The kinds move on by one in every round, so that each visits every
    /// vector lane.
    int next_kind() {
        const std::int64_t turn = turn_++;
        return static_cast<int>((turn + turn / kinds_) % kinds_);
    }

    /// In place of `next_kind`, for a set that has only two kinds: whether it is the first one's
    /// turn.
    bool next_is_even() { return turn_++ % 2 == 0; }

private:
    int kinds_;
    std::int64_t turn_;
};

}  // namespace benchrvv
