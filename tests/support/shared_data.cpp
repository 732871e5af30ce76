#include "support/shared_data.hpp"

#include <cstdio>
#include <fstream>

namespace gamesolve::test {

std::vector<std::string> shared_lines(const std::string& name) {
  const std::string path = "../shared/data/" + name;
  std::ifstream file(path);
  if (!file) std::printf("skipped: %s is not there\n", path.c_str());
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

}  // namespace gamesolve::test
