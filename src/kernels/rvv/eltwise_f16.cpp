#include "kernels/rvv/eltwise.hpp"

namespace benchrvv::rvv {

template Operation formula_operation<DataType::f16>(const Eltwise&);

}  // namespace benchrvv::rvv
