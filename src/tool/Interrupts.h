#pragma once

namespace clfold::tool
{
/** From now on, a signal that ends the process leaves no unfinished file. Call it before any thread is started. */
void tidy_up_on_signals();
} // namespace clfold::tool
