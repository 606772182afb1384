#pragma once

#include "arm_compute/core/Error.h"

#include <doctest/doctest.h>

/** A case with tensors of a gigabyte, which a 32-bit processor refuses. */
#define LARGE_CASE(name) TEST_CASE((name)*doctest::skip(sizeof(size_t) < 8))

/** The status is an error whose description holds these words. */
#define CHECK_REFUSED(status, words)                                                                                   \
    do                                                                                                                 \
    {                                                                                                                  \
        const std::string reason = (status).error_description();                                                       \
        CHECK_MESSAGE(reason.find(words) != std::string::npos, "the reason was: " << reason);                          \
    } while (false)
