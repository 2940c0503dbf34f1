#include "driver/run/sweeping.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "driver/accuracy/points.hpp"
#include "driver/accuracy/tally.hpp"
#include "driver/check/acceptance.hpp"
#include "driver/check/errors.hpp"
#include "driver/check/expectation.hpp"
#include "driver/check/fill.hpp"
#include "driver/check/worst_mismatches.hpp"
#include "driver/families/rules.hpp"
#include "driver/run/verdicts.hpp"
#include "reference/storage.hpp"

namespace benchrvv {
namespace {

using namespace accuracy;
using namespace reference;

/// Of a case that has no reason to be skipped.
Argument swept_argument(const Problem& problem) {
    return rules_of(problem).swept_argument(problem).value_or(Argument::src);
}

std::string reason_to_skip(const Case& test_case) {
    const Problem& problem = test_case.problem;
    const std::optional<Argument> swept = rules_of(problem).swept_argument(problem);
    if (!swept) {
        return "mode A needs each result to be a function of its own element of src";
    }
    if (problem.elements() == 0) return "mode A needs a tensor with elements";
    if (std::ranges::count(test_case.values, *swept, &InlineValues::argument) > 0) {
        return fmt::format("mode A chooses the values of {}: use --range", argument_name(*swept));
    }
    return "";
}

void fill_other_inputs(const Job& job) {
    Case filled = job.test_case;
    const auto one = std::make_shared<const std::vector<double>>(1, 1.0);
    for (const Argument argument : filled.problem.arguments()) {
        if (filled.problem.reads(argument) &&
            std::ranges::count(filled.values, argument, &InlineValues::argument) == 0) {
            filled.values.push_back({argument, one});
        }
    }
    fill_inputs(filled, DataKind::ordinary, job.options.seed,
                job.memory.reserve(job.test_case.problem));
}

/// One kernel's way through the points. A call takes the next of them in the tensor's logical
/// order, and the last call repeats the last point to fill it.
class Sweeper {
public:
    Sweeper(const Job& job, const Points& points)
        : job_(job),
          problem_(job.test_case.problem),
          points_(points),
          swept_(swept_argument(problem_)),
          input_(problem_.tensors[swept_]),
          output_(problem_.tensors[problem_.main_output()]),
          order_(logical_indices(input_.tensor())) {}

    void run(Backend& backend) {
        const Staging staging{.offset = job_.options.offset};

        for (start_ = 0; start_ < points_.size(); start_ += problem_.elements()) {
            call(backend, staging);
            job_.memory.inspect();

            looks_untouched_ = false;
            expect(problem_, job_.memory.inputs(), job_.memory.outputs(),
                   settings_for(job_, staging), [&](const Piece& piece) { count(piece, staging); });
            if (looks_untouched_ || start_ == 0) judge(backend, staging);
        }
    }

    /// Sweeps once more, for the worst mismatches and errors. Only a kernel that failed pays for
    /// that.
    Errors describe_failure(Backend& backend, Check& check) {
        const Staging staging{.offset = job_.options.offset};
        const Buffers& inputs = job_.memory.inputs();
        Errors errors;
        WorstMismatches worst;
        CompareSettings settings = settings_for(job_, staging);
        settings.gathered = &worst;
        for (start_ = 0; start_ < points_.size(); start_ += problem_.elements()) {
            call(backend, staging);
            const Check part = compare_outputs(problem_, inputs, job_.memory.outputs(), settings);
            if (check.first_mismatches.empty()) check.first_mismatches = part.first_mismatches;
            if (part.mismatches > 0)
                errors.add(Errors::of(problem_, inputs, job_.memory.outputs(), settings));
        }
        worst.report(check);
        return errors;
    }

    [[nodiscard]] const Tally& tally() const { return tally_; }
    [[nodiscard]] Acceptance our_bounds() const { return as_bounds(approximation_); }

private:
    void call(Backend& backend, const Staging& staging) {
        for_each_box(whole(input_.tensor()), [&](const Box& box) { feed(box); });
        job_.memory.stage(staging);
        backend.call();
    }

    void feed(const Box& box) {
        const std::int64_t first = start_ + order_.first(box);
        std::ranges::transform(order_.distances(box), bits_.begin(), [&](std::int64_t distance) {
            return points_.bits(std::min(first + distance, points_.size() - 1));
        });
        store(input_, box, job_.memory.inputs()[swept_], bits_);
    }

    /// Throws for the faults that are graver than wrong values, such as outputs that were never
    /// written.
    void judge(Backend& backend, const Staging& staging) {
        Verdicts verdicts(job_, problem_);
        const Check& check =
            verdicts.judge(staging, [&](const Staging& other) { call(backend, other); });
        const std::optional<Failure> fault = fault_in(check);
        if (fault && fault->kind() != FailureKind::wrong_value) throw Failure(*fault);
    }

    void count(const Piece& piece, const Staging& staging) {
        approximation_ = piece.approximation;
        load(input_, piece.box, job_.memory.inputs()[swept_], inputs_);
        load(output_, piece.box, job_.memory.outputs()[piece.argument], got_);
        const reference::Format format = format_of(output_.tensor().type);
        const double poison = poison_value(output_.tensor().type, staging.poison());
        const std::int64_t left = points_.size() - start_ - order_.first(piece.box);
        const auto distances = order_.distances(piece.box);
        for (std::int64_t index = 0; index < std::ssize(distances); ++index) {
            if (distances[index] >= left) continue;
            tally_.add(format, piece, index, inputs_[index], got_[index]);
            looks_untouched_ = looks_untouched_ ||
                               looks_untouched(format, piece.exact[index], got_[index], poison);
        }
    }

    const Job& job_;
    const Problem& problem_;
    const Points& points_;
    Argument swept_;
    Locator input_;
    Locator output_;
    Locator order_;
    std::int64_t start_ = 0;
    Tally tally_;
    Approximation approximation_;

    PerElement<std::uint32_t> bits_;
    PerElement<double> inputs_;
    PerElement<double> got_;
    /// Whether a result of the present call does.
    bool looks_untouched_ = false;
};

results::WorstPoint point_of(const Extreme& extreme) {
    return {.input = results::shortest(extreme.input),
            .exact = extreme.exact,
            .got = results::shortest(extreme.got)};
}

results::Accuracy describe(const Tally& tally, const Points& points) {
    results::Accuracy accuracy{.points = tally.points,
                               .exhaustive = points.is_exhaustive(),
                               .outside_contract = tally.outside_contract,
                               .unspecified = tally.unspecified,
                               .flushed = tally.flushed};
    if (const auto& worst = tally.worst) {
        accuracy.max_abs = tally.max_absolute;
        accuracy.max_rel = tally.max_relative;
        accuracy.worst.emplace(point_of(*worst)).ulp = results::rounded(worst->amount);
    }
    if (const auto& closest = tally.closest_to_bound) {
        accuracy.closest_to_bound.emplace(point_of(*closest)).share =
            results::rounded(closest->amount);
    }
    for (int bucket = 0; bucket < Tally::buckets; ++bucket) {
        if (tally.histogram[bucket] == 0) continue;
        accuracy.histogram.emplace_back(fmt::format("{}", Tally::upper_bound(bucket)),
                                        tally.histogram[bucket]);
    }
    return accuracy;
}

void sweep_kernel(const Job& job, const Trial& trial, const Points& points) {
    const auto sweeper = std::make_unique<Sweeper>(job, points);
    sweeper->run(trial.backend);
    const Tally& tally = sweeper->tally();
    trial.result.accuracy = describe(tally, points);
    trial.result.need.keep(job.test_case.contract, sweeper->our_bounds());
    if (tally.outside_contract == 0) return;
    Check& check = trial.result.check.emplace();
    check.compared = tally.points;
    check.mismatches = tally.outside_contract;
    check.unspecified = tally.unspecified;
    check.max_ulp = tally.worst.value_or(Extreme{}).amount;

    trial.result.explain_wrong_values(sweeper->describe_failure(trial.backend, check));
    throw Failure(FailureKind::wrong_value, fmt::format("{} of {} values are outside the contract",
                                                        tally.outside_contract, tally.points));
}

}  // namespace

void sweep_kernels(const Job& job) {
    const auto skip = [&](const std::string& reason) {
        for (const Trial& trial : job.trials) trial.result.skip(reason);
    };
    if (const std::string reason = reason_to_skip(job.test_case); !reason.empty()) {
        return skip(reason);
    }
    const Problem& problem = job.test_case.problem;
    const DataType type = problem.tensors[swept_argument(problem)].type;
    const Points points(type, job.test_case.contract.range, job.options.points);

    fill_other_inputs(job);
    for (const Trial& trial : job.trials) trial.attempt([&] { sweep_kernel(job, trial, points); });
}

}  // namespace benchrvv
