#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

namespace gamesolve {

struct Tag {
  std::string name;
  Token value;

  bool operator==(const Tag&) const = default;
};

/// What a record says about its game, besides the position and the moves.
struct Annotations {
  /// In their order, and by PGN's names where it has one: `Black`, `White`, `Event`, `Result`.
  std::vector<Tag> tags;
  /// What follows each ply, from 1, as PGN's movetext without move numbers: `?! {Slow.} (d4 d5)`.
  /// A note at 0 stands before the first move.
  std::map<int, std::string> notes;

  /// Letter case in the name does not count. Null if there is no such tag.
  const Token* tag(std::string_view name) const;
  /// The values of a repeated tag are joined.
  void add_tag(std::string_view name, Token value);

  void add_comment(int ply, std::string_view text);
  /// `!`, `?`, `!!`, `??`, `!?`, `?!` or a number such as `$18`.
  void add_glyph(int ply, std::string_view glyph);
  /// Moves that could have been played in place of that ply.
  void add_variation(int ply, const std::vector<std::string>& moves, std::string_view comment = {});
  /// Any piece of movetext.
  void add_note(int ply, std::string_view text);

  bool operator==(const Annotations&) const = default;
};

}  // namespace gamesolve
