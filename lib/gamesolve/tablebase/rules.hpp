#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/search/endgame_hints.hpp"

// What retrograde analysis needs of a game, with the game's types erased.
namespace gamesolve::detail {

/// A table's byte for one state: 0 for a tie, else one more than the plies to the end. Turns
/// alternate, so an even code is a win and an odd one a loss.
using Code = std::uint8_t;
inline constexpr int max_code = 255;

constexpr bool is_win(int code) {
  return code != 0 && code % 2 == 0;
}
constexpr Score score_of_code(int code) {
  return code == 0 ? 0 : code % 2 == 0 ? win_in(code - 1) : loss_in(code - 1);
}
constexpr int code_of_score(Score score) {
  return score == 0 ? 0 : plies_of(score) + 1;
}

/// Tables are built, checked and loaded in blocks of so many entries.
inline constexpr std::size_t block_size = 4096;

constexpr std::size_t blocks_in(std::size_t entries) {
  return (entries + block_size - 1) / block_size;
}

/// A table while it is built. Its arrays are padded to whole blocks and start as zeros.
struct Sheet {
  std::size_t size = 0;
  /// Final once the entry is closed. Until then, what its best exit gives.
  Code* codes = nullptr;
  /// How many more quiet moves must be refuted to make the entry a loss; 0 once it is closed.
  std::uint8_t* open = nullptr;
  /// For each code, a row with a byte for each block: whether the block may hold that code.
  std::uint8_t* marks = nullptr;
  /// A bit for each entry that has the code in hand.
  std::uint64_t* frontier = nullptr;

  std::uint8_t& mark(int code, std::size_t block) const {
    return marks[code * blocks_in(size) + block];
  }
  void set_code(std::size_t index, int code) const {
    codes[index] = static_cast<Code>(code);
    std::atomic_ref(mark(code, index / block_size)).store(1, std::memory_order_relaxed);
  }
};

/// The two inner loops for one class. Threads may run either on different blocks at once.
class Sweeper {
 public:
  virtual ~Sweeper() = default;

  /// Fills a block with what its states' exits give, and returns the number of states. `finished`
  /// has the codes of every class that they lead to. Throws if the game broke its contract.
  virtual std::size_t seed(Sheet sheet, std::size_t block,
                           std::span<const Code* const> finished) const = 0;
  /// Tells the predecessors of a block's frontier that it has `code`, and clears that frontier.
  virtual void spread(Sheet sheet, std::size_t block, int code, Sheet twin, bool shared) const = 0;
};

struct MaterialClass {
  Material material;
  Material twin;
  int pieces;
  std::size_t size;
  std::string name;  ///< in a store
};

class TablebaseRules {
 public:
  virtual ~TablebaseRules() = default;

  virtual std::string name() const = 0;
  virtual int version() const = 0;
  virtual int usual_pieces() const = 0;
  virtual int material_limit() const = 0;
  virtual std::vector<Material> materials() const = 0;
  virtual MaterialClass describe(Material material) const = 0;
  virtual std::vector<Material> exits(Material material) const = 0;
  virtual std::unique_ptr<Sweeper> sweeper(Material material) const = 0;
};

}  // namespace gamesolve::detail
