#pragma once

/** Marks what the shared library exports. */
#define CLFOLD_API __attribute__((visibility("default")))

namespace clfold
{
}

/** ACL programs find clfold under ACL's name, yet no symbol clashes with ACL's own. */
namespace arm_compute
{
using namespace clfold;
}
