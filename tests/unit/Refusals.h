#pragma once

#include "arm_compute/core/Error.h"

#include <doctest/doctest.h>

/** The status is an error whose description holds these words. */
#define CHECK_REFUSED(status, words)                                                                                   \
    do                                                                                                                 \
    {                                                                                                                  \
        const std::string reason = (status).error_description();                                                       \
        CHECK_MESSAGE(reason.find(words) != std::string::npos, "the reason was: " << reason);                          \
    } while (false)
