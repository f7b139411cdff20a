// Stands in for bcryptprimitives.dll, which Rust's standard library imports and Wine 8 lacks.

#include <stddef.h>

unsigned char SystemFunction036(void *bytes, unsigned long count);

int ProcessPrng(void *bytes, size_t count) { return SystemFunction036(bytes, (unsigned long)count); }
