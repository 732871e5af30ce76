#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace gamesolve::test {

/// Marks a case that reads ../shared/data: `TEST_CASE("name" * NeedsSharedData())`. It is skipped
/// without that folder. CTest runs such cases as FOLDER_shared_data, so that the skip shows.
struct NeedsSharedData {
  void fill(doctest::detail::TestCase& test) const;
};

/// The lines of ../shared/data/`name`. Fails a case that is not marked, or if there are none.
std::vector<std::string> shared_lines(const std::string& name);

}  // namespace gamesolve::test
