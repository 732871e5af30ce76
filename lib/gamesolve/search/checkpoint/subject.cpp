#include "gamesolve/search/checkpoint/subject.hpp"

#include <algorithm>
#include <vector>

#include "gamesolve/core/checksum.hpp"
#include "gamesolve/core/history.hpp"

namespace gamesolve::detail::checkpoint {
namespace {

std::uint64_t sum_of(std::string_view text, std::uint64_t before) {
  return checksum(std::as_bytes(std::span(text)), before);
}

std::string board_text(const AnyState& state) {
  Setup setup = state.setup();
  std::string text = state.turn() == Player::first ? "1" : "2";
  for (const auto& [name, value] : setup.options) text += ' ' + name + '=' + value.text;
  for (const std::vector<Token>& row : setup.rows) {
    text += " /";
    for (const Token& cell : row) text += ' ' + cell.text;
  }
  setup.turn = Token(state.variant().info->player_name(state.turn()));
  // Keys may change with a release, so one is added only where the board does not tell all.
  const Result<AnyState::Pointer> again = state.read(setup);
  return again && (*again)->key() == state.key() ? text : text + " key " + state.key();
}

std::string position_text(const Position& root) {
  std::string text = board_text(root.state());
  if (const auto plies = root.plies_left()) text += "\nplies-left " + std::to_string(*plies);
  if (!root.has_draw_rules()) return text;
  text += "\nclock " + std::to_string(root.history()->clock);
  if (root.claimable_draw()) text += "\nclaimable";
  std::vector<std::string> repeated;
  for (const AnyState* state : root.history()->repeated()) repeated.push_back(board_text(*state));
  std::ranges::sort(repeated);
  for (const std::string& board : repeated) text += "\nrepeated " + board;
  return text;
}

}  // namespace

Subject::Subject(const Position& root, const AnyEngine& engine)
    : variant(root.variant()),
      position(position_text(root)),
      rules(static_cast<std::uint64_t>(root.scoring())),
      keys(engine.key_version()) {
  constexpr int most_plies = 2000;
  constexpr int most_plies_of_a_game = 200;
  Random random(1);
  AnyState::Pointer state = root.shared_state();
  for (int ply = 0, first_ply = 0; ply < most_plies; ++ply) {
    const CanonicalKey key = engine.canonical_key(*state);
    keys = sum_of(state->key(), sum_of(key.key, keys + key.banked));

    // The order of the legal moves is no part of the rules.
    const std::vector<std::string> moves = state->legal_moves();
    const std::uint64_t draw = random.next();
    int chosen = 0;
    std::uint64_t highest = 0;
    for (int move = 0; move < std::ssize(moves); ++move) {
      const std::uint64_t lot = sum_of(moves[move], draw);
      rules += lot;
      if (lot >= highest) chosen = move;
      highest = std::max(highest, lot);
    }
    const AnyState::Next next =
        moves.empty() ? AnyState::Next{{}, state} : state->successor(chosen);
    state = next.state;
    const std::optional<Score> result = state->final_value();
    const int traits = 2 * int{next.zeroing} + static_cast<int>(state->turn());
    rules = scramble(scramble(rules + traits) + result.value_or(max_score + 1));
    if (result || ply - first_ply >= most_plies_of_a_game) {
      state = root.shared_state();
      first_ply = ply;
    }
  }
}

Subject::Subject(ByteReader& bytes)
    : variant(bytes.text()),
      position(bytes.text()),
      rules(bytes.number<std::uint64_t>()),
      keys(bytes.number<std::uint64_t>()) {}

void Subject::write(ByteWriter& bytes) const {
  bytes.text(variant).text(position).number(rules).number(keys);
}

std::optional<std::string> Subject::mismatch(const Subject& wanted) const {
  if (variant != wanted.variant)
    return "is a checkpoint for " + variant + ", and not for " + wanted.variant;
  if (position != wanted.position) return "is a checkpoint for another position";
  if (rules != wanted.rules) return "is a checkpoint for other rules that were called " + variant;
  return std::nullopt;
}

}  // namespace gamesolve::detail::checkpoint
