#include "driver/data/rows.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "driver/data/turns.hpp"
#include "reference/format.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace reference;
using Index = std::int64_t;

/// Further rows use the patterns again, with other noise. Drawing one for each would take longer
/// than filling a short row.
constexpr Index most_rounds = 31;

/// The logical indices of a tensor that keeps only some of the dimensions.
Tensor indices_along(Tensor tensor, Axes kept) {
    for (int dimension = 0; dimension < tensor.rank; ++dimension) {
        if (!kept[dimension]) tensor.sizes[dimension] = 1;
    }
    return logical_indices(tensor);
}

double value_at(const RowPattern& row, double place, std::uint64_t noise) {
    const auto fraction = [noise](int shift, int bits) {
        const std::uint64_t count = std::uint64_t{1} << bits;
        return static_cast<int>(noise >> shift & (count - 1)) / static_cast<double>(count);
    };
    if (place == row.spike_place) return row.spike;
    double value = row.centre + row.spread * (2 * fraction(0, 26) - 1) + row.slope * place;
    if (row.grain != 0) value = format_of(DataType::s32).snap(value / row.grain) * row.grain;
    if (fraction(26, 26) < row.filler_share) value = row.filler;
    if (place >= row.gap && place < row.gap_end) value = row.filler;
    return fraction(52, 12) < row.negated_share ? -value : value;
}

}  // namespace

Rows::Rows(const Tensor& tensor, Axes axes)
    : tensor_(tensor),
      axes_(axes),
      places_(indices_along(tensor, axes)),
      row_numbers_(indices_along(tensor, ~axes)),
      length_(std::max<Index>(places_.elements(), 1)) {}

double Rows::some_place(Random& random) const {
    if (random.one_in(2)) return std::floor(random.real(0, length()));
    return random.one_in(2) ? 0 : last_place();
}

RowPattern Rows::around(double centre, double spread) const {
    const Format format = format_of(tensor_.type);
    spread = std::min(spread, (format.highest - format.lowest) / 2);
    return {.centre = std::clamp(centre, format.lowest + spread, format.highest - spread),
            .spread = spread};
}

int Rows::variants(int kinds) const {
    return Turns::sets_for(kinds, row_numbers_.elements()) + 1;
}

void Rows::fill(void* data, int kinds, const Draw& draw, const Patterns& pattern_of) const {
    if (draw.kind != DataKind::hunting || draw.variant + 1 == variants(kinds)) kinds = 1;
    Random random = draw.random;
    const Index rows = row_numbers_.elements();
    std::vector<RowPattern> patterns(std::min(rows, most_rounds * kinds));
    Turns turns(kinds, rows, draw.variant);
    for (RowPattern& pattern : patterns) pattern = pattern_of(turns.next_kind(), random);

    Locator memory(tensor_);
    Locator places(places_);
    Locator row_numbers(row_numbers_);
    PerElement<const RowPattern*> column;
    PerElement<double> values;
    for_each_group(tensor_, axes_, [&](const Group& group) {
        const Index first_row = row_numbers.first(group.results);
        std::ranges::transform(
            row_numbers.distances(group.results), column.begin(), [&](Index row) {
                return &patterns[static_cast<std::uint32_t>(first_row + row) % patterns.size()];
            });
        for_each_box(group.elements, [&](const Box& box) {
            const Index first = places.first(box);
            const Index* const distances = places.distances(box).data();
            const std::uint64_t seed = random.next();
            const auto element = [&, first, distances, seed](Index at, const RowPattern* row) {
                values[at] = value_at(*row, static_cast<double>(first + distances[at]),
                                      Random(seed + at).next());
            };
            Runs(group, box).for_each(element, column);
            store(memory, box, data, values);
        });
    });
}

}  // namespace benchrvv
