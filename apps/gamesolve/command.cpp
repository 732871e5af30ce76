#include "gamesolve/cli/command.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::cli {

Flags Command::all_flags() const {
  Flags all;
  for (const Flags& group : flags) {
    for (const Flag& flag : group) {
      if (std::ranges::find(all, flag.name, &Flag::name) == all.end()) all.push_back(flag);
    }
  }
  return all;
}

std::string Arguments::text(std::string_view flag, std::string_view fallback) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::string(fallback) : found->second;
}

Result<long long> Arguments::number(std::string_view flag, long long fallback, long long least,
                                    long long most) const {
  if (!has(flag)) return fallback;
  const auto value = detail::parse_integer<long long>(text(flag));
  if (value && *value >= least && *value <= most) return *value;
  return usage_error("--" + std::string(flag) + " takes a whole number from " +
                     std::to_string(least) + " to " + std::to_string(most) + ", not " +
                     detail::in_quotes(text(flag)));
}

}  // namespace gamesolve::cli
