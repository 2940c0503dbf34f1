// The polynomials that scripts/coefficients.sollya fits, lowest degree first. There is one for each
// `Precision`, of the lowest degree that keeps its functions within their bounds.
#pragma once

#include <array>

namespace benchrvv::rvv::coefficients {

// 2^r on [-1/2, 1/2]
inline constexpr std::array exp2_full{1.0F,           0x1.62e42ap-1F, 0x1.ebf9bap-3F,
                                      0x1.c6b69ap-5F, 0x1.3ceaf8p-7F, 0x1.5bfd58p-10F};
inline constexpr std::array exp2_half{1.0F, 0x1.62f5fap-1F, 0x1.f00c4cp-3F, 0x1.c2a254p-5F};

// e^r on [-ln 2 / 2, ln 2 / 2]
inline constexpr std::array exp_full{1.0F,          1.0F,          0x1.fffdfcp-2F,
                                     0x1.5557bp-3F, 0x1.572a3p-5F, 0x1.1061e6p-7F};
inline constexpr std::array exp_half{1.0F, 0x1.000cdap0F, 0x1.021dc6p-1F, 0x1.52495cp-3F};
// The same, closer where logistic is most sensitive
inline constexpr std::array logistic_exp{1.0F,           0x1.fffff8p-1F, 0x1.fffdeap-2F,
                                         0x1.5559e4p-3F, 0x1.572ebep-5F, 0x1.0fc88cp-7F};

// e^r - 1 on the same interval
inline constexpr std::array expm1_full{
    0.0F, 1.0F, 0x1.fffffep-2F, 0x1.5554bp-3F, 0x1.555716p-5F, 0x1.12279ep-7F, 0x1.6b7376p-10F};
inline constexpr std::array expm1_half{0.0F, 1.0F, 0x1.00022cp-1F, 0x1.57089cp-3F, 0x1.54de0ep-5F};

// log(1 + f) on [sqrt(1/2) - 1, sqrt 2 - 1]
inline constexpr std::array log_full{0.0F,
                                     1.0F,
                                     -0x1.00006cp-1F,
                                     0x1.5558f4p-2F,
                                     -0x1.ff6974p-3F,
                                     0x1.97b1ap-3F,
                                     -0x1.612166p-3F,
                                     0x1.4b5ep-3F,
                                     -0x1.9d02acp-4F};
inline constexpr std::array log_half{
    0.0F, 1.0F, -0x1.ff865ap-2F, 0x1.57c3a2p-2F, -0x1.14645ep-2F, 0x1.6d6008p-3F};

// log(1 + f) / f on [0, 1]
inline constexpr std::array log1p_ratio_full{
    1.0F,           -0x1.ffff14p-2F, 0x1.5535dep-2F, -0x1.fd1368p-3F,
    0x1.884554p-3F, -0x1.19af8ep-3F, 0x1.44707ap-4F, -0x1.eca398p-6F,
    0x1.5fa0dap-8F};
inline constexpr std::array log1p_ratio_half{1.0F, -0x1.fdb898p-2F, 0x1.3ca566p-2F, -0x1.4a78aap-3F,
                                             0x1.61204ep-5F};

// r coth(r ln 2 / 2) on [-1/2, 1/2], in powers of r^2
inline constexpr std::array coth{0x1.715476p1F, 0x1.d9312ep-4F, -0x1.e57b88p-11F};

// tanh(x) / x on [-5, 5], in powers of x^2
inline constexpr std::array tanh_half_numerator{0x1.37ffbap6F, 0x1.ff4b46p2F, 0x1.ac7efep-5F};
inline constexpr std::array tanh_half_denominator{0x1.3803ep6F, 0x1.0fb91cp5F, 1.0F};

// Phi(-a) e^(a^2 / 2) on [0, 13.4], where Phi is the normal distribution function
inline constexpr std::array normal_tail_full_numerator{0x1.c7af4cp3F, 0x1.34cfdcp3F, 0x1.840958p1F,
                                                       0x1.985c8ep-2F};
inline constexpr std::array normal_tail_full_denominator{0x1.c7af4ep4F, 0x1.503284p5F,
                                                         0x1.95ac1ep4F, 0x1.e58c16p2F, 1.0F};
inline constexpr std::array normal_tail_half_numerator{0x1.9b9738p1F, 0x1.c8801ep0F,
                                                       0x1.990192p-2F};
inline constexpr std::array normal_tail_half_denominator{0x1.9b94c8p2F, 0x1.16787ep3F, 0x1.203a7p2F,
                                                         1.0F};

}  // namespace benchrvv::rvv::coefficients
