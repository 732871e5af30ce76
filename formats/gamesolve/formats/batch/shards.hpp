#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"

namespace gamesolve::detail {

/// Gives `print` the lines that one unsharded batch would have written, until it returns false. The
/// files may come in any order. A shard that is missing, repeated, cut short or of another run is
/// an error.
Result<void> join_shards(const std::vector<std::string>& paths,
                         const std::function<bool(std::string_view line)>& print);

}  // namespace gamesolve::detail
