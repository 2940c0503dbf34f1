// Quotes in batch files. They work as in a shell where they look like a shell's. Elsewhere they are
// plain letters, as they are to benchdnn: in `8_n"conv1"`, in `8_nit's`, or in `--call=f(n,'a')`.
#pragma once

#include <string_view>

#include "driver/shell.hpp"

namespace benchrvv::cli {

/// The word that `text` starts with. `glued_to` is what came before a backslash that joins it.
ShellWord read_batch_word(std::string_view text, std::string_view glued_to = {});

}  // namespace benchrvv::cli
