#include "backend/call/forms/shared.hpp"

namespace benchrvv::call {

Form form_of(const Problem& /*problem*/, const Lnorm& lnorm) {
    Form form{.arrangement = Arrangement::rows, .numbers = numbers_of(lnorm)};
    // A kernel may have `rms` built in, as it has its algorithm, so a statement need not name it.
    const double is_rms = lnorm.root_mean_square ? 1 : 0;
    form.numbers.push_back({"rms", is_rms, is_rms, Number::Type::integer});
    return form;
}

}  // namespace benchrvv::call
