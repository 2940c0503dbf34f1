#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

Form form_of(const Problem& /*problem*/, const Binary& binary) {
    return {
        .numbers = {scale("src_scale", binary.src_scale), scale("src1_scale", binary.src1_scale),
                    scale("dst_scale", binary.dst_scale),
                    zero_point("src_zero_point", binary.src_zero_point),
                    zero_point("src1_zero_point", binary.src1_zero_point),
                    zero_point("dst_zero_point", binary.dst_zero_point)},
        .broadcasts = broadcasts_of_src1};
}

}  // namespace benchrvv::call
