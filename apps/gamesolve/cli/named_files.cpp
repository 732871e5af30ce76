#include "gamesolve/cli/named_files.hpp"

#include <algorithm>

#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::cli {
namespace {

bool stands_for_files(std::string_view placeholders) {
  const auto has = [&](const char* name) { return placeholders.find(name) != std::string::npos; };
  return has("FILE") || has("BOOK") || has("PROOF");
}

}  // namespace

NamedFiles::NamedFiles(const Command& command, const Arguments& arguments)
    : may_rewrite_(command.rewrites_input) {
  if (stands_for_files(command.operands.usage)) read_ = arguments.operands;
  for (const Flag& flag : command.all_flags()) {
    if (!arguments.has(flag.name) || !stands_for_files(flag.value)) continue;
    const std::string path = arguments.text(flag.name);
    if (flag.written) {
      if (path != "-") written_.push_back({flag.name == "output" ? "-o" : "--" + flag.name, path});
    } else if (flag.repeatable) {
      std::ranges::copy(arguments.lists.at(flag.name), std::back_inserter(read_));
    } else {
      read_.push_back(path);
    }
  }
}

Result<void> NamedFiles::check() const {
  for (auto one = written_.begin(); one != written_.end(); ++one) {
    for (auto other = one + 1; other != written_.end(); ++other) {
      if (!platform::same_destination(one->path, other->path)) continue;
      return usage_error(other->flag + " needs a file of its own, and not that of " + one->flag);
    }
  }
  for (const std::string& path : read_) {
    if (Result<void> safe = check_read(path); !safe) return safe;
  }
  return check_read("-");
}

Result<void> NamedFiles::check_read(const std::string& path) const {
  if (may_rewrite_) return {};
  for (const Written& file : written_) {
    if (!platform::would_replace(file.path, path)) continue;
    return usage_error(file.flag + " needs a file of its own: it would replace the input " +
                       detail::input_name(path));
  }
  return {};
}

bool NamedFiles::names_standard_input() const {
  return std::ranges::count(read_, "-") > 0;
}

}  // namespace gamesolve::cli
