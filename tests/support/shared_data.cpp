#include "support/shared_data.hpp"

#include <filesystem>
#include <fstream>
#include <string_view>

namespace gamesolve::test {
namespace {

constexpr const char* folder = "../shared/data/";
constexpr const char* suite = "shared_data";

}  // namespace

void NeedsSharedData::fill(doctest::detail::TestCase& test) const {
  test.m_test_suite = suite;
  test.m_skip = !std::filesystem::is_directory(folder);
}

std::vector<std::string> shared_lines(const std::string& name) {
  const bool marked =
      doctest::getContextOptions()->currentTest->m_test_suite == std::string_view(suite);
  REQUIRE_MESSAGE(marked, "a case that reads shared data must be marked with NeedsSharedData()");
  const std::string path = folder + name;
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  REQUIRE_MESSAGE(!lines.empty(), path, " is missing or empty");
  return lines;
}

}  // namespace gamesolve::test
