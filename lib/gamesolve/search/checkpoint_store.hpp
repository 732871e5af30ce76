#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "gamesolve/core/result.hpp"

namespace gamesolve {

/// Keeps the progress of one solve between runs, as a string of bytes. The library checks every
/// byte that it reads back. checkpoint_file() gives one that is a file.
class CheckpointStore {
 public:
  /// Fills the span with the next bytes, as far as there are any, and gives their number.
  using Read = std::function<Result<std::size_t>(std::span<std::byte>)>;
  using Write = std::function<Result<void>(std::span<const std::byte>)>;

  virtual ~CheckpointStore() = default;

  /// For messages.
  virtual std::string name() const = 0;
  /// From the start. There are no bytes if nothing has been saved.
  virtual Result<Read> open() = 0;
  /// Puts what `fill` writes in the place of the earlier bytes. If either fails, those must stay.
  virtual Result<void> replace(const std::function<Result<void>(const Write&)>& fill) = 0;
};

/// For Query::on_checkpoint.
struct CheckpointEvent {
  enum Kind {
    resumed,
    /// Another version of the game or the library saved it, so some of it had to be left aside.
    resumed_in_part,
    saved,
    /// The earlier checkpoint stays, and the search goes on.
    not_saved,
  };

  Kind kind = saved;
  std::uint64_t nodes = 0;  ///< of all the runs that the checkpoint holds
  double seconds = 0;       ///< the same
  Error error{};            ///< why it was not saved
};

}  // namespace gamesolve
