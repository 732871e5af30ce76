#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace gamesolve {

/// A part of the search that a checkpoint keeps, as pieces of bytes. The checkpoint checks them,
/// and hands them back only for the same position, rules and keys. Threads and memory may differ.
class Savable {
 public:
  using Piece = std::span<const std::byte>;
  using Put = std::function<void(Piece)>;
  static constexpr std::size_t most_piece_bytes = std::size_t{8} << 20;

  virtual ~Savable() = default;

  /// Puts what is most worth keeping, in about `allowance` bytes. It is called in the midst of a
  /// search: from a check of the limits on the leading thread, while any others go on.
  virtual void save(const Put& put, std::size_t allowance) const = 0;
  /// Takes the pieces in their order, before the search. It may drop what it has no room for.
  /// False if save() cannot have made the piece.
  virtual bool load(Piece piece) = 0;
};

/// By their names in a checkpoint. A part whose pieces change their meaning needs a new name, since
/// only unknown names are passed over.
using Savables = std::map<std::string, std::unique_ptr<Savable>>;

/// The part that two functions make.
inline std::unique_ptr<Savable> make_savable(
    std::function<void(const Savable::Put&, std::size_t allowance)> save,
    std::function<bool(Savable::Piece)> load) {
  struct Functions final : Savable {
    void save(const Put& put, std::size_t allowance) const override { saves(put, allowance); }
    bool load(Piece piece) override { return loads(piece); }

    std::function<void(const Put&, std::size_t)> saves;
    std::function<bool(Piece)> loads;
  };
  auto part = std::make_unique<Functions>();
  part->saves = std::move(save);
  part->loads = std::move(load);
  return part;
}

}  // namespace gamesolve
