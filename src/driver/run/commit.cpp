// A file of its own, because it is compiled again after every commit.
#include "driver/run/commit.hpp"

namespace benchrvv {

const char* build_commit() {
    return BENCHRVV_BUILD_COMMIT;
}

}  // namespace benchrvv
