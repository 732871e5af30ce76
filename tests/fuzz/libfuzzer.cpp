#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "fuzz/target.hpp"

// libFuzzer's entry points. It leaves flags that begin with two dashes to us:
//
//   gamesolve_fuzz                                  lists the targets
//   gamesolve_fuzz --target=NAME --seed-into=DIR    writes a target's seeds
//   gamesolve_fuzz --target=NAME DIR|FILE           fuzzes it, or repeats a finding
namespace {

const gamesolve::fuzz::Target* chosen = nullptr;

std::string flag_value(int count, char** words, std::string_view flag) {
  for (int i = 1; i < count; ++i) {
    if (std::string_view(words[i]).starts_with(flag)) return words[i] + flag.size();
  }
  return "";
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter,concurrency-mt-unsafe)
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  const auto& targets = gamesolve::fuzz::targets();
  const std::string name = flag_value(*count, *words, "--target=");
  const auto found = std::ranges::find(targets, name, &gamesolve::fuzz::Target::name);
  if (found == targets.end()) {
    for (const auto& target : targets) std::cout << target.name << '\n';
    std::exit(name.empty() ? 0 : 2);
  }
  chosen = &*found;
  const std::filesystem::path folder = flag_value(*count, *words, "--seed-into=");
  if (folder.empty()) return 0;
  std::filesystem::create_directories(folder);
  int number = 0;
  for (const std::string& seed : chosen->seeds()) {
    std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
  }
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter,concurrency-mt-unsafe)
