#pragma once

// A package holds the whole program twice. Two variants within one program would share their
// inline functions, and the linker could keep the copy that needs the newer processor.
namespace gamesolve::platform {

/// Whether this processor and system run code compiled with -march=x86-64-v3.
bool runs_x86_64_v3();

/// Becomes the program at `path`, which is relative to this program's folder. Returns if that is
/// missing, cannot be run, or has another owner.
void hand_over(const char* path, char* const* argv);

}  // namespace gamesolve::platform
