#pragma once

#include "src/tool/Instance.h"

namespace clfold::tool
{
/** Runs an instance's layer through a class with ACL's name, on its tensors. Empty if no such class takes the layer. */
std::function<void()> acl_call(Instance &instance);
} // namespace clfold::tool
