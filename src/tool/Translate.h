#pragma once

#include "src/tool/Call.h"

namespace clfold::tool
{
/** Refuses options that the operation does not take. */
Call translate(const Layer &layer);
} // namespace clfold::tool
