#pragma once

#include <string>
#include <vector>

namespace gamesolve::test {

/// The lines of ../shared/data/`name`. Without that folder: no lines, and a note of the skip.
std::vector<std::string> shared_lines(const std::string& name);

}  // namespace gamesolve::test
