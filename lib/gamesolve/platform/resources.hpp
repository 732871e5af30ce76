#pragma once

#include <cstddef>

namespace gamesolve::platform {

/// The least of the machine's memory, its container's limit and the process's own.
std::size_t usable_memory();

/// The cores that this process may run on, or fewer if its container has a quota or a limit on its
/// address space leaves no room for so many stacks.
int usable_cores();

/// For a program to call before it starts a thread, so that it runs under `ulimit -v`.
void fit_allocator_to_limits();

}  // namespace gamesolve::platform
