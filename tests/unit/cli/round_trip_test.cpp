// A printed case parses back to the same problem, whatever options it was made from.
#include <bit>
#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "cases.hpp"
#include "driver/error.hpp"

namespace benchrvv::test {
namespace {

/// Draws commands from a template: `{a|b}` is one of its parts, `%f` any finite float, `%p` a
/// positive one, and `%i` a small size.
class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    std::string fill(std::string_view pattern) {
        std::string text;
        while (!pattern.empty()) {
            if (pattern.front() == '{') {
                const std::size_t end = pattern.find('}');
                const auto parts = cli::split(pattern.substr(1, end - 1), '|');
                text += fill(parts[random_() % parts.size()]);
                pattern.remove_prefix(end + 1);
            } else if (pattern.front() == '%') {
                text +=
                    pattern[1] == 'i' ? std::to_string(1 + random_() % 9) : real(pattern[1] == 'p');
                pattern.remove_prefix(2);
            } else {
                text += pattern.front();
                pattern.remove_prefix(1);
            }
        }
        return text;
    }

private:
    std::string real(bool positive) {
        const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random_()));
        if (!std::isfinite(value)) return "0";
        return fmt::format("{:.12e}", positive ? std::abs(value) : value);
    }

    std::mt19937 random_;
};

void expect_round_trip(const Case& original) {
    SCOPED_TRACE(cli::join(original.words, " "));
    const std::vector<Case> again = cases_of(original.words);
    ASSERT_EQ(again.size(), 1U);
    EXPECT_TRUE(again[0].problem == original.problem);
    EXPECT_EQ(again[0].identity, original.identity);
    EXPECT_EQ(again[0].name, original.name);
    EXPECT_EQ(again[0].skip_reason, original.skip_reason);
    EXPECT_EQ(again[0].filter.names, original.filter.names);
    ASSERT_EQ(again[0].values.size(), original.values.size());
    for (std::size_t index = 0; index < original.values.size(); ++index) {
        EXPECT_EQ(*again[0].values[index].values, *original.values[index].values);
    }
}

void expect_round_trips(const std::string& pattern) {
    constexpr int commands = 300;
    Generator generator(1);
    int accepted = 0;
    for (int command = 0; command < commands; ++command) {
        std::vector<Case> cases;
        try {
            cases = cases_of(words_of(generator.fill("--canonical={0|0|1} " + pattern)));
        } catch (const InputError&) {
            continue;
        }
        ++accepted;
        for (const Case& original : cases) expect_round_trip(original);
    }
    EXPECT_GT(accepted, commands / 4);
}

constexpr const char* post_ops =
    "{relu|RELU:%f|linear:%f:%f:3|hardswish|hardswish:0:0|clip:-1|pow:%f:0|elu:-0|sum|sum:%f:-%i|"
    "binary_add:s8|mul:bf16:%i:axb|max:f32:per_tensor:any:99x9x1}"
    "{|+srelu|+sum:1:0:s32|+select:u8.per_oc.abx:%i.axb|+select:f32|+ge:f16:PER_OC:aBx8b}";

TEST(RoundTrip, Eltwise) {
    expect_round_trips(
        std::string("--eltwise dir={|FWD_I|fwd_b} dt={|s8|dnnl_bf16|f64} tag={|nwc|aBx%ib} "
                    "alg={|HardSwish|clip|pow|eltwise_elu_use_dst_for_bwd} alpha={|%f|-0} "
                    "beta={|%f|4294967295} mb={|%i} inplace={0|TRUE} skip-impl={|ref,\"a:b\"} "
                    "attr-dropout={|||0.3|0.1:%i:undef|1:0:axb:0:true} src={||%f,-inf|%i} "
                    "attr-fpmath={|bf16:true} attr-post-ops=") +
        post_ops + "{|,} %ix%ix%i{|_n\"a*b\"|nx=1_n}");
}

TEST(RoundTrip, Binary) {
    expect_round_trips(
        std::string("--binary sdt={|s8:u8|f16:f32} ddt={|s32} stag={||axb:abx|aBx8b:any} "
                    "dtag={||acb} strides={||::|200x20x2::|::1x9x81} alg={|SUB|select} "
                    "attr-scales={|src0:0:%p|src1:common:%p+src:common:1} inplace={0|1} "
                    "src1={|%i} attr-post-ops=") +
        post_ops + " {3x4x5:3x4x5|%ix%ix%i:1|1x4x1:%ix4|3x4x5:1x4}{|_nname}");
}

TEST(RoundTrip, Bnorm) {
    expect_round_trips(
        "--bnorm dir={|FWD_I|BWD_D|BWD_W} dt={|bf16|s8} tag={||axb|aBx16b} flags={|G|RHC|AGG} "
        "strides={||||999x99x1:|:1x9x99} mb={|%i} inplace={0|1} attr-post-ops={||relu:%f} "
        "check-alg={|alg_1} debug-check-ws={|true} src={|%i} "
        "{|mb%i_}ic%i{|iw%i|iw%i|ih%i|ih2iw%i|id%i|id2ih2iw%i}{|eps%p}{|n\"a:1\"|_nb}");
}

TEST(RoundTrip, Matrix) {
    expect_round_trips(
        "--matrix alg={ADD_LD|1d_2d,bcst_colvector_const_ld|transpose,relu_ld|eltwise_mult} "
        "ctx-exe={|%i:auto} ld={|1%i} block={|||2x1} bias={|||%f} inplace={0|0|1} src={|%f} "
        "{2|4|6}x%i{|_nm}");
}

}  // namespace
}  // namespace benchrvv::test
