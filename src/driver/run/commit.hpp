#pragma once

namespace benchrvv {

/// The commit that the program was built from; empty outside a checkout.
const char* build_commit();

}  // namespace benchrvv
