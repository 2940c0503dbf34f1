#include "driver/data/stock.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "driver/data/hunter.hpp"
#include "reference/format.hpp"
#include "reference/loops.hpp"

namespace benchrvv {
namespace {

Stock permutation(std::size_t size, Random& random) {
    Stock values(size);
    std::iota(values.begin(), values.end(), 0);
    random.shuffle(values);
    return values;
}

class StockMaker {
public:
    StockMaker(const Problem& problem, const Hints& hints, Argument argument, Random random)
        : problem_(problem),
          hints_(hints),
          argument_(argument),
          coding_(problem, argument),
          subject_coding_(problem, hints.subject),
          type_(coding_.type),
          elements_(problem.tensors[argument].elements()),
          size_(std::min(elements_, stock_capacity)),
          is_subject_(argument == hints.subject),
          domain_(is_subject_ ? hints.domain : Domain::any),
          random_(random) {}

    Stock conditions(DataKind kind) {
        const bool tame = kind == DataKind::tame;
        return generate([&] {
            const int truth = tame ? random_.integer(1, 8) : random_.integer(-128, 127);
            return truth * random_.below(2);
        });
    }

    Stock ordinary() {
        return generate([&] {
            if (!is_integer(type_))
                return into_domain(random_.either_sign(random_.real(0x1p-6, 8)));
            return into_domain(random_.either_sign(random_.integer(1, 127)));
        });
    }

    Stock tame() {
        if (hints_.tame && argument_ < post_op_operand(0)) {
            return generate([&] { return into_domain(coding_.shifted(hints_.tame(random_))); });
        }
        if (is_subject_)
            return generate([&] { return coding_.shifted(random_.integer(-8, 8) / 2.0); });
        return generate(
            [&] { return coding_.shifted(random_.either_sign(random_.integer(1, 8))); });
    }

    Stock hunting(const Stock& subject) {
        if (has_all_pairs()) return pairs(subject);
        // One extreme value in a tiny broadcast operand would decide much of the output.
        if (elements_ < 4 && elements_ < problem_.elements()) {
            const bool is_compared = hints_.is_comparison && argument_ == Argument::src1;
            return is_compared && !subject.empty() ? among(subject) : moderate();
        }
        const bool is_operand = is_subject_ || argument_ == Argument::src1;
        Hunter hunter(problem_, hints_, argument_,
                      is_operand ? Hunter::Role::operand : Hunter::Role::modifier, random_);
        std::vector<double> values = hunter.draw(size_);
        if (domain_ != Domain::any) {
            for (double& value : values) value = random_.one_in(32) ? value : into_domain(value);
        }
        if (argument_ == Argument::src1 && !subject.empty()) {
            for (std::size_t at = random_.below(5); at < values.size();
                 at += random_.integer(1, 9)) {
                const std::uint32_t bits = subject[at % subject.size()];
                values[at] = hunter.related_to(subject_number(bits));
            }
        }
        Stock stock = encoded(values);
        if (is_operand) cover_type(stock);
        return stock;
    }

private:
    template <class Draw>
    Stock generate(Draw draw) {
        std::vector<double> values(size_);
        std::ranges::generate(values, draw);
        return encoded(values);
    }

    Stock encoded(const std::vector<double>& values) {
        Stock stock = encode_stock(type_, values);
        for (std::int64_t index = 0; index < size_ && !is_integer(type_); ++index) {
            if (std::isnan(values[index])) stock[index] = some_nan();
        }
        return stock;
    }

    /// Quiet or signalling, with payloads that a careless conversion loses or carries out of.
    std::uint32_t some_nan() {
        const std::uint32_t exponent = reference::encode(type_, reference::infinity);
        const std::uint32_t unit = exponent & -exponent;
        const std::uint32_t payload = random_.pick(std::array{1U, unit / 2, unit - 1});
        return exponent | payload | (random_.one_in(2) ? exponent + unit : 0);
    }

    [[nodiscard]] double subject_number(std::uint32_t bits) const {
        return subject_coding_.number(reference::decode(subject_coding_.type, bits));
    }

    [[nodiscard]] double into_domain(double value) const {
        if (domain_ == Domain::any) return value;
        if (domain_ == Domain::positive || is_integer(type_)) {
            return coding_.shifted(std::abs(value - coding_.zero_point));
        }
        const double squashed = std::abs(value) <= 1 ? value : std::tanh(value / 2);
        return domain_ == Domain::zero_to_one ? std::abs(squashed) : squashed;
    }

    /// An integer is large half of the time, since it may be loaded with the wrong sign or width.
    Stock moderate() {
        return generate([&] {
            if (!is_integer(type_)) return random_.either_sign(random_.real(0.5, 4));
            const double highest = reference::format_of(type_).highest;
            return random_.one_in(2) ? coding_.shifted(random_.either_sign(random_.real(2, 7)))
                                     : random_.either_sign(random_.real(0.51, 0.75) * highest);
        });
    }

    /// Values that the subject holds too, and from the middle of its range.
    Stock among(const Stock& subject) {
        return generate([&] {
            std::array<double, 7> sample{};
            for (double& value : sample) {
                value = subject_number(random_.pick(subject));
                if (!std::isfinite(value)) value = 0;
            }
            std::ranges::sort(sample);
            return coding_.stored(sample[sample.size() / 2]);
        });
    }

    /// Whether this is one of two 8-bit operands with room for all their pairs.
    [[nodiscard]] bool has_all_pairs() const {
        const Argument partner = problem_.is_backward() ? Argument::diff_dst : Argument::src1;
        const auto has_room = [&](Argument argument) {
            const Tensor& tensor = problem_.tensors[argument];
            return problem_.reads(argument) && size_of(tensor.type) == 1 &&
                   tensor.elements() == problem_.elements() && tensor.elements() >= stock_capacity;
        };
        return (is_subject_ || argument_ == partner) && has_room(hints_.subject) &&
               has_room(partner) && !wastes_negatives();
    }

    /// The subject holds each value 256 times; its partner meets each of those with another value.
    Stock pairs(const Stock& subject) {
        if (is_subject_) {
            Stock stock = permutation(stock_capacity, random_);
            for (std::uint32_t& bits : stock) bits %= 256;
            return stock;
        }
        const Stock partners = permutation(256, random_);
        Stock turns = permutation(256, random_);
        Stock stock(subject.size());
        std::ranges::transform(subject, stock.begin(),
                               [&](std::uint32_t bits) { return partners[turns[bits]++ % 256]; });
        return stock;
    }

    /// Whether a negative subject makes the result unspecified.
    [[nodiscard]] bool wastes_negatives() const {
        return subject_coding_.type == DataType::s8 && subject_coding_.zero_point >= 0 &&
               hints_.domain == Domain::positive &&
               is_integer(problem_.tensors[problem_.main_output()].type);
    }

    /// Scatters every value of an 8-bit or 16-bit type over a stock that has room for them.
    void cover_type(Stock& stock) {
        if (size_of(type_) > 2) return;
        std::size_t values = std::size_t{1} << 8 * size_of(type_);
        if (wastes_negatives() && stock.size() < 16 * values) values /= 2;
        if (stock.size() < values) return;
        const Stock places = permutation(stock.size(), random_);
        for (std::uint32_t bits = 0; bits < values; ++bits) stock[places[bits]] = bits;
    }

    const Problem& problem_;
    const Hints& hints_;
    Argument argument_;
    Coding coding_;
    Coding subject_coding_;
    DataType type_;
    std::int64_t elements_;
    std::int64_t size_;
    bool is_subject_;
    Domain domain_;
    Random random_;
};

}  // namespace

Stock encode_stock(DataType type, const std::vector<double>& values) {
    Stock stock(values.size());
    reference::with_type(type, [&](auto known) {
        reference::for_each_index(std::ssize(values), [from = values.data(),
                                                       to = stock.data()](auto index) {
            constexpr DataType stored = decltype(known)::value;
            const double value = from[index];
            to[index] = reference::encode<stored>(stored == DataType::u8 ? std::abs(value) : value);
        });
    });
    return stock;
}

Stock make_stock(const Problem& problem, const Hints& hints, Argument argument, DataKind kind,
                 const Stock& subject, Random random) {
    StockMaker maker(problem, hints, argument, random);
    if (is_condition(argument)) return maker.conditions(kind);
    if (kind == DataKind::ordinary) return maker.ordinary();
    return kind == DataKind::tame ? maker.tame() : maker.hunting(subject);
}

}  // namespace benchrvv
