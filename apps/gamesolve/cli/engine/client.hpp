#pragma once

#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::cli {

/// The program at the other end of standard input and output.
class Client {
 public:
  Client(Invocation& invocation, detail::LineReader lines)
      : invocation_(invocation), lines_(std::move(lines)) {}

  /// Valid until the next call. Nothing at the end of the input, and after Ctrl-C.
  std::optional<std::string_view> receive() {
    const std::optional<detail::Line> line = lines_.next();
    const std::lock_guard lock(output_lock_);
    if (!line || invocation_.should_stop()) return std::nullopt;
    // No protocol knows this command, so a line that is too long is answered like any other fault.
    return line->error ? "?" : line->text;
  }

  /// At once, and from any thread. A line end is added if there is none.
  void send(std::string_view text) {
    const std::lock_guard lock(output_lock_);
    invocation_.print_line(text);
    invocation_.flush();
  }

  const std::string& engine_name() const { return invocation_.program.name; }

 private:
  Invocation& invocation_;
  detail::LineReader lines_;
  std::mutex output_lock_;
};

}  // namespace gamesolve::cli
