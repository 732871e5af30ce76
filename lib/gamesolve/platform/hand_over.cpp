#include "gamesolve/platform/hand_over.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "gamesolve/platform/os.hpp"

namespace gamesolve::platform {

bool runs_x86_64_v3() {
#if defined(__x86_64__)
  const auto has = [](unsigned leaf, unsigned features) {
    unsigned unused = 0;
    unsigned ecx = 0;
    return __get_cpuid(leaf, &unused, &unused, &ecx, &unused) != 0 && (ecx & features) == features;
  };
  // Each is asked for, since a virtual machine may hide any one. Without LZCNT its code would even
  // run, as another instruction, and give wrong answers. The builtins also ask the system.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
         has(1, bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B |
                    bit_MOVBE | bit_F16C) &&
         has(0x80000001, bit_LAHF_LM | bit_ABM);
#else
  return false;
#endif
}

void hand_over(const char* path, char* const* argv) {
  std::error_code problem;
  const std::filesystem::path self = std::filesystem::canonical(os::program_path(), problem);
  if (problem) return;
  const std::filesystem::path other = self.parent_path() / path;
  // A copy of this program in a shared folder must not run what somebody else put near it.
  if (os::same_owner(self, other)) os::replace_process(other, argv);
}

}  // namespace gamesolve::platform
