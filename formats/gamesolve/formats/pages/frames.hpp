#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "gamesolve/formats/text/json_writer.hpp"
#include "gamesolve/search/proof.hpp"

namespace gamesolve::detail {

/// The boards that a page can show, each with its caption, as data for page.js. Boards differ
/// little, so each is kept as runs in one list of SVG tags.
class Frames {
 public:
  /// Gives the new frame's number.
  std::size_t add(const Position& position, const std::vector<Cell>& marked,
                  const std::string& caption);
  /// The position after a move, with the move marked.
  std::size_t add_move(const Position& before, const Successor& next);
  /// Adds a frame for each move of a sound proof, and the choices that join them.
  void add_proof(const Proof& proof);

  /// An object that is safe inside a `<script>` element.
  std::string json() const;

 private:
  struct Frame {
    std::vector<std::size_t> runs;  ///< the first tag of a run, its length, and so on
    std::string caption;
    std::string move{};
    std::vector<std::size_t> next{};  ///< in a proof, the frames that can follow
    bool replies = false;             ///< in a proof, the strategy is to move
  };

  void add_strategy(const Proof& proof, const Strategy& strategy);

  std::vector<std::string> tags_;
  std::unordered_map<std::string, std::size_t> tag_numbers_;
  std::vector<Frame> frames_;
  std::vector<std::size_t> roots_;
};

}  // namespace gamesolve::detail
