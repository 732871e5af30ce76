#include "gamesolve/cli/checkpointing.hpp"

#include <fmt/format.h>

#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/formats/checkpoint_file.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {

Flags checkpoint_flags() {
  Flag file =
      search_flag("checkpoint", "FILE", "Save progress there, and go on from it if it exists");
  file.written = true;
  return {file, search_flag("checkpoint-every", "TIME", "The time between saves. 5m by default")};
}

std::optional<Seconds> checkpoint_interval(const Arguments& arguments) {
  const std::optional<double> seconds = arguments.quantity("checkpoint-every");
  return seconds ? std::optional(Seconds(*seconds)) : std::nullopt;
}

Result<std::shared_ptr<CheckpointStore>> read_checkpoint_flags(const Arguments& arguments) {
  if (!arguments.has("checkpoint")) {
    if (arguments.has("checkpoint-every"))
      return usage_error("--checkpoint-every needs --checkpoint FILE");
    return std::shared_ptr<CheckpointStore>();
  }
  const std::string path = arguments.text("checkpoint");
  if (path.empty() || path == "-") return usage_error("--checkpoint needs the name of a file");
  platform::handle_termination();
  return checkpoint_file(path);
}

Result<Solution> solve_with_checkpoint(Invocation& invocation, Solver& solver,
                                       const Position& position, Query query,
                                       const std::shared_ptr<CheckpointStore>& checkpoint) {
  const std::string name = checkpoint->name();
  std::optional<Error> unsaved;
  query.checkpoint = checkpoint;
  query.checkpoint_every = checkpoint_interval(invocation.arguments);
  query.on_checkpoint = [&](const CheckpointEvent& event) {
    if (event.kind == CheckpointEvent::saved) {
      unsaved.reset();
    } else if (event.kind == CheckpointEvent::not_saved) {
      unsaved = event.error;
      invocation.warn_at_once("the checkpoint was not saved: " + event.error.message);
    } else {
      invocation.say(fmt::format("Going on from {}, which holds {} nodes and {:.1f} s of work.",
                                 name, detail::with_commas(event.nodes), event.seconds));
    }
    if (event.kind == CheckpointEvent::resumed_in_part) {
      invocation.warn_at_once("another version of this program saved " + name +
                              ": its proven bounds are used, but not all of its table entries");
    }
  };
  Result<Solution> solution = solver.solve(position, query);
  if (!solution || solution->exact) return solution;
  if (unsaved) {
    invocation.note_fault(unsaved->fault);
  } else {
    invocation.say("Progress is saved in " + name + "; the same command goes on from there.");
  }
  return solution;
}

}  // namespace gamesolve::cli
