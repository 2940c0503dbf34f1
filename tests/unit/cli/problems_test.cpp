// What the words mean. The system tests cover how they are read and refused.
#include <cmath>

#include <gtest/gtest.h>

#include "cases.hpp"

namespace benchrvv::test {
namespace {

using enum Argument;

Case only_case(std::string_view command) {
    const std::vector<Case> cases = cases_of(words_of(command));
    EXPECT_EQ(cases.size(), 1U);
    return cases.at(0);
}

Problem problem_of(std::string_view command) {
    return only_case(command).problem;
}

Shape strides_of(const Tensor& tensor) {
    return {tensor.strides.begin(), tensor.strides.begin() + tensor.rank};
}

Options options_of(const std::string& command) {
    return request_of(words_of(command + " --eltwise 1")).options;
}

TEST(Eltwise, AbsentParametersTakeTheUsualValues) {
    using enum EltwiseAlgorithm;
    const auto eltwise = [](const std::string& options) {
        return std::get<Eltwise>(problem_of("--eltwise " + options + " 4").operation);
    };
    EXPECT_EQ(eltwise("alg=hardswish"), (Eltwise{hardswish, 1.0F / 6, 0.5F}));
    EXPECT_EQ(Eltwise{hardswish}, (Eltwise{hardswish, 1.0F / 6, 0.5F}));
    EXPECT_EQ(Eltwise{swish}, (Eltwise{swish, 1, 0}));
    EXPECT_EQ(eltwise("alg=hardsigmoid beta=0"), (Eltwise{hardsigmoid, 1.0F / 6, 0}));
    EXPECT_EQ(eltwise("alg=clip_v2_dst"), (Eltwise{clip_v2_dst, 0, 6}));
    EXPECT_EQ(eltwise("alg=pow alpha=3"), (Eltwise{pow, 3, 2}));
    EXPECT_EQ(eltwise("alg=eltwise_elu_use_dst_for_bwd"), (Eltwise{elu_dst, 1, 0}));
    EXPECT_EQ(eltwise("alg=SRELU"), (Eltwise{soft_relu, 1, 0}));
    EXPECT_EQ(eltwise("alg=swish alpha=2 alpha="), (Eltwise{swish, 1, 0}));
    EXPECT_EQ(eltwise("dir=bwd_d"), (Eltwise{relu, 0, 0, Direction::backward}));
}

TEST(Eltwise, DropoutHasAMaskUnlessItsTagIsUndef) {
    const Problem masked = problem_of("--eltwise tag=ba attr-dropout=0.25:7:any:9:true 2x3");
    EXPECT_EQ(masked.dropout, (Dropout{0.25F, 7, 9}));
    EXPECT_EQ(masked.tensors[dropout_mask], make_tensor(DataType::u8, {2, 3}, "ba"));
    EXPECT_FALSE(problem_of("--eltwise attr-dropout=0.25:7:undef 4").has(dropout_mask));
    EXPECT_EQ(problem_of("--eltwise attr-dropout=0:7 4"), problem_of("--eltwise 4"));
}

TEST(Binary, AShortShapeIsPaddedOnTheRight) {
    const Problem problem = problem_of("--binary 8x1x6:1x7");
    EXPECT_EQ(problem.tensors[src1].shape(), (Shape{1, 7, 1}));
    EXPECT_EQ(problem.tensors[dst].shape(), (Shape{8, 7, 6}));
}

TEST(Binary, AnyFollowsTheFirstSourceEvenWhereThatIsBroadcast) {
    const Problem problem = problem_of("--binary stag=axb:any 2x1x1:2x3x5");
    EXPECT_EQ(strides_of(problem.tensors[src1]), (Shape{15, 1, 3}));
    EXPECT_EQ(strides_of(problem.tensors[dst]), (Shape{15, 1, 3}));
}

TEST(Binary, EachTensorTakesItsOwnStrides) {
    const Problem problem = problem_of("--binary strides=9x1::1x4 2x3:2x3");
    EXPECT_EQ(strides_of(problem.tensors[src]), (Shape{9, 1}));
    EXPECT_EQ(strides_of(problem.tensors[src1]), (Shape{3, 1}));
    EXPECT_EQ(strides_of(problem.tensors[dst]), (Shape{1, 4}));
}

TEST(Binary, ScalesMayHaveAPlusInAnExponent) {
    const Problem problem =
        problem_of("--binary attr-scales=src1:common:4.29497e+09+src0:common:2 4:4");
    EXPECT_EQ(std::get<Binary>(problem.operation), (Binary{BinaryAlgorithm::add, 2, 4.29497e9F}));
}

TEST(PostOps, KeepTheirOrderNumbersAndMasks) {
    const Problem problem = problem_of(
        "--binary ddt=s8 attr-post-ops=sum:2:-3:u8+linear:2:1:3+binary_div:f16:per_oc+"
        "select:bf16.9:per_dim_2+add:f32:16+hardswish 2x3x4x5:2x3x4x5");
    ASSERT_EQ(problem.post_op_count, 6U);
    EXPECT_EQ(problem.post_ops()[0], PostOp(Sum{2, -3, DataType::u8}));
    EXPECT_EQ(problem.post_ops()[1], PostOp(Eltwise{EltwiseAlgorithm::linear, 2, 1}));
    EXPECT_EQ(problem.post_ops()[2], PostOp(BinaryAlgorithm::div));
    EXPECT_EQ(problem.post_ops()[5], PostOp(Eltwise{EltwiseAlgorithm::hardswish, 1.0F / 6, 0.5F}));
    EXPECT_EQ(problem.tensors[post_op_operand(2)], make_tensor(DataType::f16, {1, 3, 1, 1}));
    EXPECT_EQ(problem.tensors[post_op_operand(3)], make_tensor(DataType::bf16, {2, 1, 1, 5}));
    EXPECT_EQ(problem.tensors[post_op_condition(3)], make_tensor(DataType::s8, {1, 1, 4, 1}));
    EXPECT_EQ(problem.tensors[post_op_operand(4)].elements(), 1);
}

TEST(Bnorm, MissingSizesAreImplied) {
    const auto shape = [](const std::string& descriptor) {
        return problem_of("--bnorm " + descriptor).tensors[src].shape();
    };
    EXPECT_EQ(shape("ic3"), (Shape{2, 3}));
    EXPECT_EQ(shape("iw5_mb007_ic+3"), (Shape{7, 3, 5}));
    EXPECT_EQ(shape("ic3ih4"), (Shape{2, 3, 4, 4}));
    EXPECT_EQ(shape("ic9ic3id0ih4iw5"), (Shape{2, 3, 4, 5}));
    EXPECT_EQ(shape("ic3id4eps1_nname"), (Shape{2, 3, 4, 4, 4}));
    EXPECT_EQ(shape("mb=8 mb1ic3id4ih5iw6"), (Shape{8, 3, 4, 5, 6}));
}

TEST(Bnorm, FlagsAndEpsilon) {
    EXPECT_EQ(std::get<Bnorm>(problem_of("--bnorm dir=BWD_WB flags=AHG eps1e-3ic2").operation),
              (Bnorm{.direction = Direction::backward_with_weights,
                     .epsilon = 1e-3F,
                     .given_statistics = true,
                     .shift = true,
                     .add_relu = true}));
}

TEST(Matrix, SizesReachTheProblem) {
    using enum MatrixOperation;
    EXPECT_EQ(problem_of("--matrix alg=BCST_COLVECTOR_CONST_LD ld=9 bias=2 4x3"),
              make_problem(Matrix{bcst_colvector_const_ld, 2}, {4, 3, 9}));
    EXPECT_EQ(problem_of("--matrix alg=1d_2d block=2x3 4x6"),
              make_problem(Matrix{tiled_broadcast}, {4, 6, 0, 2, 3}));
}

TEST(Skips, AreTheInvalidCasesAndTheMissingTypes) {
    for (const char* command :
         {"--eltwise alg=clip alpha=2 beta=1 4", "--eltwise alg=elu_dst alpha=-1 4",
          "--eltwise alg=round dir=BWD_D 4", "--eltwise inplace=1 attr-post-ops=sum 4",
          "--binary inplace=1 1:4", "--binary attr-post-ops=sum 1:4",
          "--binary inplace=1 attr-post-ops=sum 4:4", "--binary inplace=1 ddt=s32 4:4",
          "--binary inplace=1 dtag=ba 2x3:2x3", "--binary inplace=1 dtag=aB4b 2x3:2x3"}) {
        EXPECT_TRUE(only_case(command).skip_reason.starts_with("Invalid case: ")) << command;
    }
    for (const char* command : {"--eltwise dt=f64 4", "--binary sdt=f32:f8_e4m3 4:4",
                                "--eltwise attr-post-ops=add:f8_e5m2 4", "--bnorm dt=f64 ic2"}) {
        EXPECT_TRUE(only_case(command).skip_reason.starts_with("Data type not supported: "))
            << command;
    }
}

TEST(Skips, LeaveOutWhatOnlyBenchdnnCannotRun) {
    for (const char* command :
         {"--eltwise alg=tanh dir=BWD_D inplace=1 4", "--eltwise alg=round dt=s8 4",
          "--binary inplace=1 stag=nhwc:any dtag=acdb 2x3x4x5:1",
          "--binary inplace=1 dtag=ba 1x3:1", "--binary inplace=1 dtag=aB4b 2x8:1",
          "--binary inplace=1 strides=9x1:: 2x3:1"}) {
        EXPECT_EQ(only_case(command).skip_reason, "") << command;
    }
}

TEST(Threads, ACasesOwnCountOverridesThatOfTheRun) {
    for (const std::string rest : {"eltwise 4", "binary 4:4", "bnorm ic4", "matrix 4x4"}) {
        std::vector<std::string> words = words_of("threads=3 --" + rest);
        words.insert(words.end() - 1, {"ctx-init=8", "ctx-exe=auto,1,4:auto:auto"});
        std::vector<int> threads;
        for (const Case& one : cases_of(words)) threads.push_back(one.problem.threads);
        EXPECT_EQ(threads, (std::vector{3, 1, 4})) << rest;
    }
    EXPECT_NE(only_case("mode=M --eltwise ctx-exe=2 4").skip_reason, "");
}

TEST(Identity, IgnoresTheNameTheFilterAndTheSpelling) {
    const Case named = only_case("--canonical --eltwise impl=x alg=RELU alpha=0.0 mb=3 1x2_nfirst");
    EXPECT_EQ(named.identity, "--eltwise --alg=relu --alpha=0 --beta=0 3x2");
    EXPECT_EQ(named.name, "first");
    EXPECT_EQ(named.filter.names, std::vector<std::string>{"x"});
    EXPECT_FALSE(named.filter.skip);
}

TEST(RunOptions, ReachTheirFields) {
    const Options options = options_of(
        "mode=cp backend=a,b vlen=128,512 threads=3 jobs=4 seed=18446744073709551615 offset=0 "
        "tolerance=benchdnn timeout=1.5 -v6 start=7 shard=2/3 --fail-fast --cold-cache=all+tlb:1G "
        "pin=0,2-4 output=csv:a:b output=json:c summary=no-impl global-skip-impl=ref mem-check=0");
    EXPECT_EQ(options.mode, Mode::check_and_time);
    EXPECT_EQ(options.backends, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(options.vlens, (std::vector{128, 512}));
    EXPECT_EQ(std::tuple(options.threads, options.jobs, options.verbosity, options.start),
              std::tuple(3, 4, 6, 7));
    EXPECT_EQ(options.seed, ~std::uint64_t{0});
    EXPECT_EQ(options.offset, 0);
    EXPECT_EQ(options.timeout, 1.5);
    EXPECT_EQ(options.tolerance, Tolerance::benchdnn);
    EXPECT_EQ(std::pair(options.shard.index, options.shard.count), std::pair(2, 3));
    EXPECT_TRUE(options.fail_fast && options.cold_cache && options.summarize_failures);
    EXPECT_FALSE(options.summarize_implementations || options.check_memory);
    EXPECT_EQ(options.pinned_cpus, (std::vector{0, 2, 3, 4}));
    ASSERT_EQ(options.outputs.size(), 2U);
    EXPECT_EQ(options.outputs[0].path, "a:b");
    EXPECT_EQ(options.global_filter.names, std::vector<std::string>{"ref"});
}

TEST(RunOptions, TheUsersLimitOverridesThatOfAMode) {
    EXPECT_EQ(options_of("mode=F").max_milliseconds, 10);
    EXPECT_EQ(options_of("max-ms-per-prb=50 mode=F").max_milliseconds, 50);
    EXPECT_EQ(options_of("mode=S").fixed_samples, 1);
    EXPECT_FALSE(options_of("mode=S").warm_up);
    EXPECT_TRUE(options_of("mode=S mode=P").warm_up);
}

TEST(RunOptions, PinAndVerboseNeedNoValue) {
    const Options options = options_of("--pin --verbose");
    EXPECT_EQ(options.pinned_cpus.size(), 1U);
    EXPECT_EQ(options.verbosity, 1);
}

TEST(RunOptions, AnEmptyValueRestoresTheDefault) {
    EXPECT_EQ(options_of("threads=3 threads=").threads, 1);
    EXPECT_EQ(options_of("backend=a backend=").backends, std::vector<std::string>{"rvv"});
}

TEST(RunOptions, ASweepNeedsNoDescriptor) {
    const Suite request =
        request_of(words_of("--eltwise alg=exp,log range=-1:inf points=all mode=A"));
    EXPECT_EQ(request.case_count, 2);
    const InputRange range =
        request.cases()().value_or(Case{}).contract.range.value_or(InputRange{});
    EXPECT_EQ(std::pair(range.low, range.high), std::pair(-1.0, HUGE_VAL));
    EXPECT_EQ(request.options.points, 0);
}

}  // namespace
}  // namespace benchrvv::test
