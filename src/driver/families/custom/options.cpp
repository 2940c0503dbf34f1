#include <algorithm>

#include "driver/families/list.hpp"
#include "driver/grammar/text.hpp"

namespace benchrvv::cli {
namespace {

/// Each fits in an `int`, and no product of them overflows a length.
constexpr std::int64_t largest_custom_size = (std::int64_t{1} << 31) - 1;
constexpr double largest_custom_product = 0x1p48;

class CustomFamily final : public Family {
public:
    CustomFamily()
        : Family({.name = "custom",
                  .summary = "Any kernel from --source, held against your own --ref",
                  .descriptor =
                      "The values of --sizes in their order, as in 3x64x128[_nNAME].\n"
                      "  NAME=1,2,3 or NAME=@FILE.npy before it gives an input your own values",
                  .example = "--source=dot.c --call='*s = dot(n, x, y)' --custom --ref='*s = "
                             "dot_plain(n, x, y)' "
                             "--in='float x[n]; float y[n]' --out='float s[1]' 1000"}) {}

    Problem make(Draft& draft) const override {
        const Shape sizes = parse_shape(draft.descriptor);
        if (sizes.size() > Custom::max_sizes)
            refuse("it has more than the limit of {} sizes", Custom::max_sizes);
        double product = 1;
        for (const std::int64_t size : sizes) {
            if (size > largest_custom_size)
                refuse("{} is more than the limit of {} for a size", size, largest_custom_size);
            product *= static_cast<double>(std::max<std::int64_t>(size, 1));
        }
        if (product > largest_custom_product)
            refuse("the product of the sizes is more than the limit of 2^48");
        draft.descriptor = to_text(sizes);
        Problem problem{.threads = 0, .custom = Custom{.size_count = sizes.size()}};
        std::ranges::copy(sizes, problem.custom->size_list.begin());
        return problem;
    }

    [[nodiscard]] std::vector<Outline> outlines(const SizeLimits& limits) const override {
        Outline outline{.descriptor = [](const Point& sizes) { return to_text(sizes); }};
        for (const SizeLimit& limit : limits) outline.dials.push_back({.name = limit.name});
        if (limits.empty()) outline.dials.emplace_back();
        return {outline};
    }
};

}  // namespace

const Family& custom_family() {
    static const CustomFamily family;
    return family;
}

}  // namespace benchrvv::cli
