#include "gamesolve/core/position.hpp"

#include <algorithm>
#include <typeinfo>
#include <utility>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/first_player.hpp"
#include "gamesolve/core/history.hpp"
#include "gamesolve/core/rules.hpp"

namespace gamesolve {
namespace {

/// The cells that a move filled or, if it filled none, changed.
std::vector<Cell> changed_cells(const Picture& before, const Picture& after) {
  std::vector<Cell> filled;
  std::vector<Cell> changed;
  const Size size = before.tiles.size();
  for (int i = 0; i < size.cells(); ++i) {
    const Cell cell = size.cell_at(i);
    const Tile& old = before.tiles.at(cell);
    const Tile* now = after.tiles.find(cell);
    if (now != nullptr && *now == old) continue;
    (old.kind == Tile::Kind::empty ? filled : changed).push_back(cell);
  }
  return filled.empty() ? changed : filled;
}

}  // namespace

Position::Position(std::shared_ptr<const detail::AnyState> state,
                   std::optional<int> stated_plies_left,
                   std::shared_ptr<const detail::History> history)
    : state_(std::move(state)),
      history_(std::move(history)),
      plies_left_(stated_plies_left),
      drawn_(history_ ? history_->automatic_draw() : std::nullopt) {}

const GameInfo& Position::info() const {
  return *state_->variant().info;
}

Scoring Position::scoring() const {
  return state_->variant().scoring;
}

std::string Position::variant() const {
  return state_->variant().name;
}

std::vector<std::string_view> Position::hints() const {
  return state_->hints();
}

Position Position::start() const {
  const detail::AnyState::Pointer state = state_->start();
  return {state, std::nullopt,
          history_ ? detail::History::begin(state, 0, 0, history_->in_force) : nullptr};
}

Player Position::turn() const {
  return state_->turn();
}

std::optional<Ending> Position::ending() const {
  const std::optional<Score> finished = state_->final_value();
  if (!finished && !drawn_ && plies_left_ != 0) return std::nullopt;
  const Score value = finished.value_or(0);
  const Outcome outcome = outcome_of(value);
  std::optional<Player> winner;
  if (value != 0) winner = value > 0 ? turn() : opponent(turn());
  const Score score = scoring() == Scoring::outcome ? static_cast<int>(outcome) : value;
  return Ending{
      outcome, winner, score, value, !finished && !drawn_, finished ? std::nullopt : drawn_};
}

std::optional<int> Position::plies_left() const {
  if (plies_left_ || !state_->variant().can_cycle) return plies_left_;
  return default_plies_left;
}

Position Position::with_plies_left(int plies) const {
  Position changed = *this;
  if (plies_left()) changed.plies_left_ = std::clamp(plies, 0, max_plies_left);
  return changed;
}

Position Position::as_root() const {
  Position root = *this;
  root.plies_left_ = plies_left();
  root.claims_draws_ = true;
  return root;
}

bool Position::has_draw_rules() const {
  return history_ && history_->in_force;
}

Position Position::without_draw_rules() const {
  if (!has_draw_rules()) return *this;
  return {state_, plies_left_,
          detail::History::begin(state_, history_->clock, history_->ply, false)};
}

std::optional<DrawRule> Position::claimable_draw() const {
  return history_ ? history_->claim() : std::nullopt;
}

int Position::plies_before_claim() const {
  if (!has_draw_rules()) return max_score;
  // A mate stands, even on the ply that completes the count.
  return history_->has_repeated ? 1 : std::max(history_->rules().claim_clock - history_->clock, 1);
}

bool Position::is_dead() const {
  return state_->is_dead();
}

Position Position::drawn_by(DrawRule rule) const {
  Position ended = *this;
  ended.drawn_ = rule;
  return ended;
}

Position Position::played_on() const {
  Position open = *this;
  open.drawn_.reset();
  return open;
}

Position Position::with_history(std::shared_ptr<const detail::History> history) const {
  Position changed = *this;
  changed.history_ = std::move(history);
  return changed;
}

std::vector<std::string> Position::legal_moves() const {
  return ending() ? std::vector<std::string>() : state_->legal_moves();
}

Successor Position::successor(std::string move, std::shared_ptr<const detail::AnyState> next,
                              bool zeroing) const {
  const Step step{next->turn() == turn(), scoring() == Scoring::outcome};
  const auto left = plies_left_ ? std::optional(*plies_left_ - 1) : std::nullopt;
  auto history = history_ ? detail::History::extend(history_, {move, next, zeroing}) : nullptr;
  Position after(std::move(next), left, std::move(history));
  after.claims_draws_ = claims_draws_;
  if (claims_draws_) after.drawn_ = after.claimable_draw();
  return {std::move(move), std::move(after), step};
}

std::vector<Successor> Position::successors() const {
  std::vector<Successor> all;
  if (ending()) return all;
  auto nexts = state_->successors();
  all.reserve(nexts.size());
  for (auto& next : nexts)
    all.push_back(successor(std::move(next.move), std::move(next.state), next.zeroing));
  return all;
}

Result<Successor> Position::play(std::string_view move) const {
  if (ending()) return detail::move_after_the_end(move);
  auto next = state_->play(move);
  if (!next) return next.error();
  return successor(std::move(next->move), std::move(next->state), next->zeroing);
}

Result<Position> Position::after(std::string_view move) const {
  auto next = play(move);
  if (!next) return next.error();
  return std::move(next->position);
}

std::optional<std::uint64_t> Position::perft(int plies, const std::function<bool()>& stop) const {
  if (plies < 0 || plies > plies_left_.value_or(plies)) return 0;
  return state_->perft(plies, stop);
}

Setup Position::setup() const {
  Setup setup = state_->setup();
  setup.game = info().name;
  for (std::size_t row = 0; detail::is_begun_by_o(info()) && row < setup.rows.size(); ++row) {
    for (Token& cell : setup.rows[row]) detail::exchange_x_and_o(cell.text);
  }
  for (const auto& option : state_->variant().options) setup.options.insert(option);
  if (plies_left_) setup.options["plies-left"] = {std::to_string(*plies_left_)};
  if (history_) write_history(*history_, setup);
  setup.turn = Token{info().player_name(turn())};
  return setup;
}

Picture Position::picture() const {
  return detail::is_begun_by_o(info()) ? picture_of(setup(), info()) : state_->picture();
}

std::vector<Cell> Position::move_cells(std::string_view move) const {
  const auto next = play(move);
  if (!next) return {};
  if (auto cells = state_->move_cells(next->move)) return std::move(*cells);
  return changed_cells(picture(), next->position.picture());
}

std::optional<std::vector<std::string>> Position::moves_reaching() const {
  // A list of moves begins with X.
  return detail::is_begun_by_o(info()) ? std::nullopt : state_->moves_reaching();
}

std::string Position::key() const {
  return state_->key();
}

std::string Position::history_key() const {
  if (!has_draw_rules()) return {};
  std::string key = std::to_string(history_->clock) + (claimable_draw() ? '!' : ' ');
  for (const detail::AnyState* repeated : history_->repeated()) key += repeated->key();
  return key;
}

bool Position::operator==(const Position& other) const {
  if (info().players != other.info().players) return false;
  if (plies_left() != other.plies_left() || history_key() != other.history_key() ||
      state_->variant().name != other.state_->variant().name) {
    return false;
  }
  // One variant may have several types of rules, as Kalah has for few stones and for many.
  const detail::AnyState& ours = *state_;
  const detail::AnyState& theirs = *other.state_;
  return typeid(ours) == typeid(theirs) ? key() == other.key() : setup() == other.setup();
}

}  // namespace gamesolve
