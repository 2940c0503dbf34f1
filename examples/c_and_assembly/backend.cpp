// A backend around one kernel in C and one in assembly.
#include <benchrvv/backend.hpp>

using namespace benchrvv;

extern "C" void square_f32(const float* src, float* dst, std::size_t count);
extern "C" void abs_f32(const float* src, float* dst, std::size_t count);

static Kernel wrap(const char* name, decltype(abs_f32)* function, std::size_t count) {
    return {name, [=](const Buffers& buffers) {
                function(static_cast<const float*>(buffers[Argument::src]),
                         static_cast<float*>(buffers[Argument::dst]), count);
            }};
}

int main() {
    return serve([](const Problem& problem) {
        const auto* eltwise = std::get_if<Eltwise>(&problem.operation);
        const Tensor& data = problem.tensors[Argument::src];
        if (!eltwise || problem.is_backward() || data.type != DataType::f32 || data.has_padding() ||
            problem.post_op_count != 0 || problem.dropout.probability != 0) {
            return unsupported("only forward eltwise on dense f32, without attributes");
        }
        switch (eltwise->algorithm) {
            case EltwiseAlgorithm::square:
                return wrap("c:square", square_f32, data.elements());
            case EltwiseAlgorithm::abs:
                return wrap("assembly:abs", abs_f32, data.elements());
            default:
                return unsupported("only square and abs");
        }
    });
}
