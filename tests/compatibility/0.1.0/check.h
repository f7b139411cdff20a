// Ends an example at the first call that gives another status than expected.

#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "zopt.h"

#define EXPECT(expected, call) expect_status(expected, call, __LINE__)
#define CHECK(call) EXPECT(ZoptStatus_OK, call)

static inline void expect_status(ZoptStatus expected, ZoptStatus status, int line) {
    if (status != expected) {
        fprintf(stderr, "line %d: %s (%s)\n", line, zopt_status_message(status), zopt_last_error());
        exit(1);
    }
}
