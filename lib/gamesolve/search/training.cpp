#include "gamesolve/search/training.hpp"

#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/platform/resources.hpp"
#include "gamesolve/search/any_engine.hpp"

namespace gamesolve {

Result<Training> train(const Position& position, const SolverOptions& options, const Query& query) {
  if (!options.tables) return Error{"there is no store to keep a guide in", {}, Fault::usage};
  if (!query.time && !query.max_nodes && query.stop == nullptr)
    return Error{"training never ends by itself, so give it a limit", {}, Fault::usage};
  // The walks store nothing, so the smallest tables do.
  SolverOptions own{.memory = std::size_t{1} << 20, .threads = 1, .tables = options.tables};
  if (const auto checked = Solver(own).probe(position); !checked) return checked.error();
  if (position.ending()) return Error{"the game is over, so there is nothing to learn from"};

  own.threads = options.threads > 0 ? options.threads : platform::usable_cores();
  detail::Monitor monitor(query);
  try {
    return position.state().make_engine(own)->train(position, monitor, !options.use_stored);
  } catch (const BrokenRules& broken) {
    return Error{broken.message_for(position.variant())};
  }
}

}  // namespace gamesolve
