#include "gamesolve/cli/command.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {

const Command* Command::subcommand(std::string_view word) const {
  const auto found = std::ranges::find(subcommands, word, &Command::name);
  return found == subcommands.end() ? nullptr : &*found;
}

std::vector<std::string> Command::subcommand_names() const {
  std::vector<std::string> names(subcommands.size());
  std::ranges::transform(subcommands, names.begin(), &Command::name);
  return names;
}

Flags Command::all_flags() const {
  Flags all;
  for (const Flags& group : flags) {
    for (const Flag& flag : group) {
      if (std::ranges::find(all, flag.name, &Flag::name) == all.end()) all.push_back(flag);
    }
  }
  return all;
}

std::vector<CommandPath> all_commands(const Command& program) {
  std::vector<CommandPath> paths = {{&program, program.name}};
  for (const Command& command : program.subcommands) {
    for (const CommandPath& below : all_commands(command)) {
      paths.push_back({below.command, program.name + ' ' + below.words});
    }
  }
  return paths;
}

std::string Arguments::text(std::string_view flag, std::string_view fallback) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::string(fallback) : found->second;
}

std::optional<double> Arguments::quantity(std::string_view flag) const {
  const auto found = quantities.find(flag);
  return found == quantities.end() ? std::nullopt : std::optional(found->second);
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

std::optional<std::string> likely_meant(std::string_view word,
                                        const std::vector<std::string>& names) {
  // With as many mistakes, a short word would be near to anything.
  return detail::nearest(word, names, word.size() < 3 ? 0 : word.size() < 6 ? 1 : 2);
}

}  // namespace gamesolve::cli
