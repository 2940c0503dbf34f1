#include "driver/data/stretches.hpp"

#include <algorithm>
#include <bit>

#include "driver/data/draw.hpp"
#include "driver/data/places.hpp"
#include "driver/data/stock.hpp"

namespace benchrvv {
namespace {

// Each call costs a round trip to the backend, which is most of the time of a small case.
constexpr std::int64_t most_calls = 4;
// One strip of f32 at LMUL 8 and the default VLEN.
constexpr std::int64_t least_length = 64;

}  // namespace

Stretches::Stretches(const Problem& problem, const Hints& hints)
    : problem_(problem), hints_(hints) {
    std::int64_t narrowest = size_of(DataType::f32);
    for (const Argument argument : problem.arguments()) {
        if (!problem.reads(argument)) continue;
        inputs_.push_back(argument);
        if (is_condition(argument)) continue;
        narrowest = std::min(narrowest, size_of(problem.tensors[argument].type));
    }
    list_stretches();

    std::int64_t length = stretch_bytes / narrowest;
    for (std::int64_t first = 0; first < std::ssize(stretches_) && std::ssize(calls_) < most_calls;
         first += room(length)) {
        const std::int64_t calls_left = most_calls - std::ssize(calls_);
        const auto fits = [&] {
            return calls_left * room(length) >= std::ssize(stretches_) - first;
        };
        // The likeliest classes come first, so they keep their length: two strips in the first
        // call, and one in the second. The others share what room is left.
        if (calls_.size() == 1 && !fits()) length /= 2;
        while (calls_.size() > 1 && !fits() && length > least_length) length /= 2;
        calls_.push_back({first, length});
    }
}

void Stretches::list_stretches() {
    stretches_.emplace_back();
    const Argument subject = hints_.subject;
    if (!problem_.reads(subject)) return;

    const std::vector<Band> subjects =
        subject_bands({problem_, subject}, all_thresholds(problem_, hints_));
    for (const Band& band : subjects) stretches_.push_back({{subject, band}});

    for (const Argument argument : inputs_) {
        if (argument != subject) list_stretches_with(argument, subjects);
    }
}

void Stretches::list_stretches_with(Argument other, const std::vector<Band>& subjects) {
    const Argument subject = hints_.subject;
    const Coding coding(problem_, other);
    // In case there is no room for all, the likeliest come right after the subject's signs and
    // zero.
    auto place = std::min<std::ptrdiff_t>(4, std::ssize(stretches_));
    const auto add_early = [&](Stretch stretch) {
        stretches_.insert(stretches_.begin() + place++, std::move(stretch));
    };
    if (is_condition(other)) {
        add_early({{other, {0, 0}}});
        add_early({{other, {1, reference::format_of(coding.type).highest}}});
        return;
    }
    const std::vector<Band> bands = operand_bands(coding);
    for (const Band& band : bands) add_early({{other, band}});
    if (other >= post_op_operand(0)) return;

    // A shortcut that looks at one operand may forget what the other can hold.
    const auto wild = [&](Argument argument) {
        Band band = ordinary_band({problem_, argument});
        band.spread = Spread::wild;
        return std::pair(argument, band);
    };
    const std::vector<Band> companions = operand_bands({problem_, subject});
    for (const Band& band : bands) add_early({wild(subject), {other, band}});
    for (const Band& band : companions) add_early({{subject, band}, wild(other)});
    // Both positive, both zero, both huge and so on, and then each sign against the other.
    for (std::size_t index = 0; index < std::min(bands.size(), companions.size()); ++index) {
        add_early({{subject, companions[index]}, {other, bands[index]}});
    }
    if (bands.size() > 1 && companions.size() > 1) {
        add_early({{subject, companions[0]}, {other, bands[1]}});
        add_early({{subject, companions[1]}, {other, bands[0]}});
    }
    if (other != Argument::src1) return;

    // A second source is as much the function's subject as the first.
    for (const Band& band : subject_bands(coding, {0, 2.5})) stretches_.push_back({{other, band}});
    for (const Band& band : subjects) stretches_.push_back({{subject, band}, {other, band}});
}

bool Stretches::starts_all_ordinary() const {
    return problem_.tensors[problem_.main_output()].padded_elements() <= calls_.front().length;
}

std::int64_t Stretches::room(std::int64_t length) const {
    return std::max<std::int64_t>(
        problem_.tensors[problem_.main_output()].padded_elements() / length, 1);
}

void Stretches::draw(const Stretch& stretch, Argument argument, std::span<double> values,
                     Random& random) const {
    const auto special = std::ranges::find(stretch, argument, &Stretch::value_type::first);
    if (special != stretch.end()) return special->second.draw(values, random);
    const Domain domain = argument == hints_.subject ? hints_.domain : Domain::any;
    ordinary_band({problem_, argument}, domain).draw(values, random);
    if (!is_condition(argument)) return;
    for (double& value : values) value *= random.below(2);
}

void Stretches::fill(int call, const Random& random, const Buffers& inputs) const {
    const auto [first, length] = calls_.at(call);
    const Tensor& output = problem_.tensors[problem_.main_output()];
    for (const Argument argument : inputs_) {
        // A stretch is a run in the output's memory, which is the order that a kernel works in.
        const Tensor& tensor = problem_.tensors[argument];
        const Tensor order = make_tensor_like(tensor.type, tensor.shape(),
                                              tensor.sizes == output.sizes ? output : tensor);

        // A larger tensor repeats them. The period is a power of two, which makes that quick.
        const std::uint64_t period = std::bit_ceil(stretches_.size()) * length;
        std::vector<double> values(std::min<std::uint64_t>(order.padded_elements(), period));
        Random stream = random.fork(static_cast<std::uint64_t>(argument));
        for (std::int64_t start = 0; start < std::ssize(values); start += length) {
            draw(stretches_[(first + start / length) % stretches_.size()], argument,
                 std::span(values).subspan(start, std::min(length, std::ssize(values) - start)),
                 stream);
        }
        const Stock stock = encode_stock(tensor.type, values);
        fill_by_place(tensor, order, inputs[argument],
                      [bits = stock.data(), period](std::uint64_t place) {
                          return bits[place & (period - 1)];
                      });
    }
}

}  // namespace benchrvv
