// The functions of arrays.S.
#include <stddef.h>

void in_bss(size_t n);
void in_common(size_t n);
void across_labels(size_t n);
void in_frame(size_t n);
