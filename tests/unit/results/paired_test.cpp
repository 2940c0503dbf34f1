#include "driver/results/compare/paired.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace benchrvv::results {
namespace {

Record timed(const std::vector<Samples>& turns) {
    Record record{.time = Time{.sampled = true, .turns_ns = turns}};
    Samples& all = record.time->samples_ns;
    for (const Samples& turn : turns) all.insert(all.end(), turn.begin(), turn.end());
    record.time->median_ns = quantile(all, 0.5);
    return record;
}

Against judged(const std::vector<Samples>& former, const std::vector<Samples>& latest) {
    return judge_against(timed(former), timed(latest), {.threshold = 0.05, .tests = 500});
}

/// Both revisions share a load that triples their times. One process in six is 30% slow for life.
Against noisy_case(double change, std::mt19937& random) {
    const auto fraction = [&] { return std::ldexp(static_cast<double>(random()), -32); };
    std::vector<Samples> former;
    std::vector<Samples> latest;
    while (former.size() < 100 && !is_settled(turn_ratios(former, latest), 0.05)) {
        const double before = fraction() < 1.0 / 6 ? 130 : 100;
        const double after = (fraction() < 1.0 / 6 ? 130 : 100) * change;
        former.emplace_back();
        latest.emplace_back();
        for (int sample = 0; sample < 5; ++sample) {
            const double load = 1 + 2 * fraction();
            former.back().push_back(before * load * (1 + 0.05 * fraction()));
            latest.back().push_back(after * load * (1 + 0.05 * fraction()));
        }
    }
    return judged(former, latest);
}

TEST(SignTest, IsTheBinomialTail) {
    EXPECT_NEAR(sign_test(8, 10), 56.0 / 1024, 1e-12);
    EXPECT_NEAR(sign_test(20, 20), 1.0 / 1048576, 1e-15);
    EXPECT_NEAR(sign_test(0, 7), 1, 1e-12);
}

TEST(Paired, NoiseFailsNoneOf500CasesAndHidesFewSlowdowns) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    int false_alarms = 0;
    int found = 0;
    for (int index = 0; index < 500; ++index) {
        false_alarms += noisy_case(1, random).is_slower ? 1 : 0;
        found += noisy_case(1.15, random).is_slower ? 1 : 0;
    }
    EXPECT_EQ(false_alarms, 0);
    EXPECT_GE(found, 490);
}

TEST(Paired, TheManySamplesOfOneSlowProcessAreOneWitness) {
    const Against against = judged({Samples(200, 100)}, {Samples(200, 130)});
    EXPECT_EQ(against.verdict, "inconclusive");
    EXPECT_TRUE(against.is_slower);
    EXPECT_FALSE(is_settled({1.3}, 0.05));
}

TEST(Paired, AChangeMustPassTheThreshold) {
    const auto verdict = [](double time) {
        return judged({20, Samples(5, 100)}, {20, Samples(5, time)}).verdict;
    };
    EXPECT_EQ(verdict(104), "unchanged");
    EXPECT_EQ(verdict(106), "slower");
    EXPECT_EQ(verdict(90), "faster");
}

TEST(Paired, AKernelThatLosesItsCyclesDoesNotPass) {
    const Record former{.model = Model{.instructions = 100, .cycles = 300}};
    const Record latest{.model = Model{.instructions = 50}};
    EXPECT_TRUE(judge_against(former, latest, {.threshold = 0.05}).is_slower);
    EXPECT_FALSE(judge_against(latest, latest, {.threshold = 0.05}).is_slower);
    EXPECT_FALSE(judge_against(former, former, {.threshold = 0.05}).is_slower);
}

}  // namespace
}  // namespace benchrvv::results
