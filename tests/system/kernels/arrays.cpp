// Each function uses n elements of an array that has room for 37.
#include <array>
#include <cstddef>
#include <string>
#include <vector>

static void fill(volatile float* array, std::size_t n) {
    for (std::size_t i = 0; i < n; ++i) array[i] = 1;
}

template <class Element>
void in_template(std::size_t n) {
    static std::array<Element, 37> cache;
    static const std::string made_once(100, 'x');
    fill(cache.data(), n);
}

void in_vector(std::size_t n) {
    std::vector<float> row(37);
    fill(row.data(), n);
}
