#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "gamesolve/cli/progress.hpp"
#include "gamesolve/formats/text/diagnostics.hpp"

namespace gamesolve::cli {

using detail::Source;

/// Errors, warnings and remarks for a person, on standard error and clear of the progress line.
class Messages {
 public:
  explicit Messages(ProgressLine& progress);

  void error(const Error& error, const Source& source);
  void warning(const Error& warning, const Source& source);
  /// Unlike the rest, this may be called from any thread. It does not repeat itself.
  void warning_at_once(const std::string& message);
  void write(std::string_view text);

 private:
  ProgressLine& progress_;
  bool colour_;
  std::mutex warnings_lock_;
  std::set<std::string> warnings_;
};

}  // namespace gamesolve::cli
