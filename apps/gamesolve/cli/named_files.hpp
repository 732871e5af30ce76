#pragma once

#include <string>
#include <vector>

#include "gamesolve/cli/command.hpp"

namespace gamesolve::cli {

/// The files that a command line names, so that no result is written over what the command reads.
class NamedFiles {
 public:
  NamedFiles() = default;
  NamedFiles(const Command& command, const Arguments& arguments);

  /// A usage error if a file to be written is also read, or is written twice.
  Result<void> check() const;
  /// The same for a file that the command line does not name.
  Result<void> check_read(const std::string& path) const;

  bool names_standard_input() const;

 private:
  struct Written {
    std::string flag;
    std::string path;
  };

  std::vector<std::string> read_;
  std::vector<Written> written_;
  bool may_rewrite_ = false;
};

}  // namespace gamesolve::cli
