// The reference's formulas against the textbook ones, in so many bits that nothing cancels.
#include <cmath>
#include <string>

#include <gtest/gtest.h>
#include <mpfr.h>

#include "bench.hpp"

namespace benchrvv::reference {
namespace {

class Real {
public:
    Real(double value = 0) {
        mpfr_init2(number_, 768);
        mpfr_set_d(number_, value, MPFR_RNDN);
    }
    Real(const Real& other) : Real() { mpfr_set(number_, other.number_, MPFR_RNDN); }
    Real& operator=(const Real&) = delete;
    ~Real() { mpfr_clear(number_); }

    [[nodiscard]] double to_double() const { return mpfr_get_d(number_, MPFR_RNDN); }

    template <class Function, class... Operands>
    static Real of(Function function, const Operands&... operands) {
        Real result;
        function(result.number_, operands.number_..., MPFR_RNDN);
        return result;
    }

    friend Real operator+(const Real& a, const Real& b) { return of(mpfr_add, a, b); }
    friend Real operator-(const Real& a, const Real& b) { return of(mpfr_sub, a, b); }
    friend Real operator*(const Real& a, const Real& b) { return of(mpfr_mul, a, b); }
    friend Real operator/(const Real& a, const Real& b) { return of(mpfr_div, a, b); }

private:
    mpfr_t number_;
};

Real textbook(const Eltwise& eltwise, const Real& x) {
    const Real alpha = eltwise.alpha;
    const auto logistic_of = [](const Real& t) { return 1 / (1 + Real::of(mpfr_exp, 0 - t)); };
    const auto softplus_of = [](const Real& t) {
        return Real::of(mpfr_log1p, Real::of(mpfr_exp, t));
    };
    switch (forward_form(eltwise.algorithm)) {
        using enum EltwiseAlgorithm;
        case exp:
            return Real::of(mpfr_exp, x);
        case log:
            return Real::of(mpfr_log, x);
        case sqrt:
            return Real::of(mpfr_sqrt, x);
        case tanh:
            return Real::of(mpfr_tanh, x);
        case logistic:
            return logistic_of(x);
        case elu:
            return x.to_double() > 0 ? x : alpha * (Real::of(mpfr_exp, x) - 1);
        case swish:
            return x * logistic_of(alpha * x);
        case soft_relu:
            return softplus_of(alpha * x) / alpha;
        case mish:
            return x * Real::of(mpfr_tanh, softplus_of(x));
        case gelu_erf:
            return x * (1 + Real::of(mpfr_erf, x / Real::of(mpfr_sqrt, Real(2)))) / 2;
        case gelu_tanh: {
            const Real root = Real::of(mpfr_sqrt, 2 / Real::of(mpfr_const_pi));
            return x * (1 + Real::of(mpfr_tanh, root * (x + 0.044715 * x * x * x))) / 2;
        }
        case hardswish: {
            const Real gate = alpha * x + eltwise.beta;
            return gate.to_double() <= 0 ? 0 : gate.to_double() >= 1 ? x : x * gate;
        }
        default:
            return alpha * Real::of(mpfr_pow, x, Real(eltwise.beta));
    }
}

/// A difference quotient, so that no derivative is written down a second time.
Real slope(const Eltwise& eltwise, const Real& x) {
    const Real step = x * 0x1p-100;
    return (textbook(eltwise, x + step) - textbook(eltwise, x - step)) / (2 * step);
}

std::vector<double> sample(EltwiseAlgorithm algorithm) {
    using enum EltwiseAlgorithm;
    const bool positive = algorithm == log || algorithm == sqrt || algorithm == pow;
    const double reach = algorithm == gelu_erf || algorithm == gelu_tanh ? 14 : 100;
    std::vector<double> points;
    double size = reach;
    while (size > 1e-30) {
        points.push_back(static_cast<float>(size));
        if (!positive) points.push_back(static_cast<float>(-size));
        size *= size > 0.01 ? 0.93 : 0.01;
    }
    return points;
}

std::vector<double> exact_results(const Eltwise& eltwise, const std::vector<double>& points) {
    const Bench bench(
        eltwise_problem(eltwise, DataType::f32, std::ssize(points)),
        {{Argument::src, points}, {Argument::dst, points}, {Argument::diff_dst, {1}}});
    std::vector<double> results;
    bench.evaluate([&](const Piece& piece) {
        results.insert(results.end(), piece.exact.begin(), piece.exact.begin() + piece.box.size());
    });
    return results;
}

std::vector<Eltwise> smooth_functions() {
    using enum EltwiseAlgorithm;
    return {{exp},          {log},           {sqrt},       {tanh},
            {logistic},     {elu, 1.5},      {swish, 1},   {swish, -0.25},
            {soft_relu, 1}, {soft_relu, -2}, {mish},       {gelu_erf},
            {gelu_tanh},    {pow, 2, -1.25}, {pow, -1, 3}, {hardswish, 0.25, 0.5}};
}

TEST(Mpfr, FunctionsAndDerivativesAgreeToAThousandthOfAnUlp) {
    for (Eltwise eltwise : smooth_functions()) {
        const std::vector<double> points = sample(eltwise.algorithm);
        const std::vector<double> values = exact_results(eltwise, points);
        eltwise.direction = Direction::backward;
        const std::vector<double> slopes = exact_results(eltwise, points);
        for (std::size_t index = 0; index < points.size(); ++index) {
            SCOPED_TRACE(std::string(name_of(eltwise.algorithm)) + " at " +
                         std::to_string(points[index]));
            const double value = textbook(eltwise, points[index]).to_double();
            const double rise = slope(eltwise, points[index]).to_double();
            ASSERT_NEAR(values[index], value, single.ulp(value) / 1000);
            ASSERT_NEAR(slopes[index], rise, single.ulp(rise) / 1000);
        }
    }
}

TEST(Mpfr, DerivativesFromTheResultAreTheSameDerivatives) {
    using enum EltwiseAlgorithm;
    for (const auto algorithm : {elu_dst, tanh_dst, logistic_dst, exp_dst, sqrt_dst}) {
        const Eltwise eltwise{algorithm, 1.5, 0, Direction::backward};
        for (const double x : {-1.25, -0.25, 0.5, 1.5}) {
            if (algorithm == sqrt_dst && x < 0) continue;
            const double y = textbook(eltwise, x).to_double();
            EXPECT_NEAR(exact_results(eltwise, {y})[0], slope(eltwise, x).to_double(), 3e-7)
                << name_of(algorithm);
        }
    }
}

}  // namespace
}  // namespace benchrvv::reference
