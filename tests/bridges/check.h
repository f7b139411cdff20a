// Ends an example at the first call that is refused.

#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "zopt.h"

#define CHECK(call) check(call, __LINE__)

static inline void check(ZoptStatus status, int line) {
    if (status != ZoptStatus_OK) {
        fprintf(stderr, "line %d: %s (%s)\n", line, zopt_status_message(status), zopt_last_error());
        exit(1);
    }
}
