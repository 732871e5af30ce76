#include "gamesolve/cli/messages.hpp"

#include "gamesolve/cli/output.hpp"

namespace gamesolve::cli {

using detail::Severity;

Messages::Messages(ProgressLine& progress)
    : progress_(progress), colour_(wants_colour(platform::File::standard_error())) {}

void Messages::error(const Error& error, const Source& source) {
  const Source place = error.fault == Fault::input ? source : Source{};
  write(render_error(error, place, Severity::error, colour_));
}

void Messages::warning(const Error& warning, const Source& source) {
  write(render_error(warning, source, Severity::warning, colour_));
}

void Messages::warning_at_once(const std::string& message) {
  const std::lock_guard guard(warnings_lock_);
  if (warnings_.insert(message).second) warning({message}, {});
}

void Messages::write(std::string_view text) {
  progress_.clear();
  // If this fails, there is nobody left to tell.
  static_cast<void>(platform::File::standard_error().write(text));
}

}  // namespace gamesolve::cli
