#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

Form form_of(const Problem& /*problem*/, const Bnorm& bnorm) {
    const bool relu = bnorm.relu || bnorm.add_relu;
    return {
        .arrangement = Arrangement::rows,
        .axis = 1,
        .numbers = {{"eps", bnorm.epsilon}, {"relu", relu ? 1.0 : 0.0, 0, Number::Type::integer}},
        .broadcasts = broadcasts_of_src1};
}

}  // namespace benchrvv::call
