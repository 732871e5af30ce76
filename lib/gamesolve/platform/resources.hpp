#pragma once

#include <cstddef>

namespace gamesolve::platform {

/// The least of the machine's memory, its container's limit and the process's own.
std::size_t usable_memory();

/// The cores that this process may run on, or fewer if its container has a quota.
int usable_cores();

}  // namespace gamesolve::platform
