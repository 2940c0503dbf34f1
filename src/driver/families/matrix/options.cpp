#include <algorithm>
#include <array>

#include "driver/grammar/axes.hpp"
#include "driver/grammar/inline_values.hpp"

namespace benchrvv::cli {
namespace {

constexpr auto operation_names = [] {
    auto names = names_of<MatrixOperation>;
    std::ranges::transform(all_of<MatrixOperation>(), names.begin(), libxsmm_name);
    return names;
}();

using Sizes = std::array<std::int64_t, 2>;

Sizes parse_sizes(std::string_view text, std::string_view form) {
    const Shape shape = parse_shape(text);
    if (shape.size() != 2) refuse("{} does not have the form {}", quote(text), form);
    return {shape[0], shape[1]};
}

Spelled<std::int64_t> parse_leading_dimension(std::string_view text) {
    if (text == "0") refuse("ld = 0 is less than M, so the columns would overlap");
    return {text.empty() ? 0 : parse_integer(text), std::string(text)};
}

/// Odd and even gaps, one that makes each column start a cache line, and one as long as a column.
std::vector<std::string> leading_dimensions_with_gaps(const Problem& problem) {
    const std::int64_t length = problem.tensors[Argument::dst].sizes[1];
    return {std::to_string(length + 1), std::to_string(length + 6),
            std::to_string(length / 16 * 16 + 16), std::to_string(2 * length + 3)};
}

Spelled<Sizes> parse_block(std::string_view text) {
    if (text.empty()) return {};
    const Sizes block = parse_sizes(text, "BMxBN");
    if (block[0] == 0 || block[1] == 0) refuse("a block cannot have a size of 0");
    return {block, std::string(text)};
}

Spelled<float> parse_bias(std::string_view text) {
    const float bias = parse_finite_float(text);
    return {bias, to_text(bias)};
}

/// Why the first input and the output cannot be one buffer; empty if they can.
std::string_view obstacle_to_in_place(MatrixOperation operation, const Problem& problem) {
    if (operation == MatrixOperation::transpose) return "a transpose cannot work in place";
    if (!problem.has(Argument::src)) return "the operation has no input to work in place on";
    if (operation == MatrixOperation::tiled_broadcast ||
        name_of(operation).find("colvector") != std::string_view::npos) {
        return "a column vector cannot be broadcast in place";
    }
    const bool converts =
        problem.tensors[Argument::src].type != problem.tensors[Argument::dst].type;
    return converts ? "a conversion between widths cannot work in place" : "";
}

class MatrixFamily final : public Family {
public:
    MatrixFamily()
        : Family({.name = "matrix",
                  .summary = "LIBXSMM's 41 element-wise matrix operations",
                  .descriptor = "MxN[_nNAME]: N columns of M neighbouring elements. For transpose, "
                                "M rows of N",
                  .example = "--matrix alg=add_ld,sigmoid_ld ld=80 64x32",
                  .sweep_descriptor = "128x128"}) {
        add_inline_values(*this, {{Argument::src, "The first input, in storage order without gaps"},
                                  {Argument::src1, "The second input"},
                                  {Argument::dst, "The old output, where it is read"}});
    }

    Problem make(Draft& draft) const override {
        const MatrixOperation operation = draft[operation_];
        const auto [m, n] = parse_sizes(draft.descriptor, "MxN");
        const std::int64_t leading_dimension =
            draft.value_if(has_leading_dimension(operation), leading_dimension_,
                           "only the _ld operations have a leading dimension");
        const auto [block_m, block_n] = draft.value_if(
            operation == MatrixOperation::tiled_broadcast, block_, "only 1D_2D has blocks");
        const float bias =
            draft.value_if(has_bias(operation), bias_, "only the _const_ld operations add a bias");

        Problem problem =
            make_problem(Matrix{operation, bias}, {m, n, leading_dimension, block_m, block_n});
        const std::string_view obstacle = obstacle_to_in_place(operation, problem);
        problem.in_place = draft.value_if(obstacle.empty(), in_place_, obstacle);
        problem.threads = draft[threads_];
        return problem;
    }

    /// Every operation has an old output, even those that only overwrite it.
    [[nodiscard]] const Tensor* tensor_for_values(const Problem& problem,
                                                  Argument argument) const override {
        return problem.has(argument) ? &problem.tensors[argument] : nullptr;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& /*limits*/) const override {
        return {shape_outlines(2).at(1)};
    }

private:
    Key<MatrixOperation> operation_ =
        add(algorithm_axis<MatrixOperation>(operation_names, "copy", true));
    Key<std::int64_t> leading_dimension_ =
        add(make_axis({.name = "ld",
                       .placeholder = "N",
                       .help = "Elements from one column to the next, for _ld forms (default M)",
                       .parameters = {{"ld", leading_dimensions_with_gaps}}},
                      parse_leading_dimension));
    Key<Sizes> block_ = add(make_axis(
        {.name = "block", .placeholder = "BMxBN", .help = "The tiles of 1D_2D (default MxN)"},
        parse_block));
    Key<float> bias_ =
        add(make_axis({.name = "bias",
                       .placeholder = "NUMBER",
                       .help = "The constant of the _const_ld forms",
                       .default_text = "0",
                       .parameters = {real_parameter("bias", {"1.5", "-0.3", "1000.1"})}},
                      parse_bias));
    Key<int> threads_ = add_thread_count(*this);
    Key<bool> in_place_ = add(in_place_axis("Write over the first input"));
};

}  // namespace

const Family& matrix_family() {
    static const MatrixFamily family;
    return family;
}

}  // namespace benchrvv::cli
