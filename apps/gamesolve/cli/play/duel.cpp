#include "gamesolve/cli/play/duel.hpp"
#include "gamesolve/analysis/play/match.hpp"
#include "gamesolve/analysis/play/move_picker.hpp"
#include "gamesolve/cli/play/picture_look.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

using detail::joined;
using terminal::Colour;
using terminal::Key;

std::string verdict(const Position& position, const Valuation& valuation) {
  return valuation.outcome ? detail::describe(position, valuation) : "unproven";
}

/// In brackets, and then the estimate if nothing is proven.
std::string remark_on(const Position& position, const Valuation& valuation) {
  const std::string proven = " (" + verdict(position, valuation) + ')';
  if (valuation.outcome || !valuation.estimate) return proven;
  return proven + ". Estimate: " + detail::describe(position, *valuation.estimate);
}

Colour tint_of(Outcome outcome) {
  if (outcome == Outcome::tie) return Colour::yellow;
  return outcome == Outcome::win ? Colour::green : Colour::red;
}

class Duel final : public Playable {
 public:
  Duel(const Record& record, const DuelOptions& options, const Search& search)
      : match_(record),
        picker_(record.position),
        options_(options),
        solver_(search.options),
        random_(options.seed) {
    limits_.time = search.query.time;
    const Size size = position().picture().tiles.size();
    const std::vector<Cell> targets = picker_.targets();
    cursor_ = {Row{size.rows / 2}, Column{size.columns / 2}};
    if (!targets.empty()) cursor_ = targets[targets.size() / 2];
  }

  bool over() const override { return resigned_ || position().ending(); }
  bool lingers() const override { return options_.human[0] || options_.human[1]; }
  Setup setup() const override { return match_.record().setup(); }
  std::optional<std::string> typing() const override { return typed_; }

  std::string status() const override {
    const GameInfo& info = position().info();
    if (resigned_)
      return "Game over: " + info.player_name(position().turn()) + " resigns, and " +
             info.player_name(opponent(position().turn())) + " has won";
    const std::string standing = detail::describe_status(position());
    if (over() || options_.human[0] == options_.human[1]) return standing;
    return standing + (solver_to_move() ? " (the solver)" : " (you)");
  }

  terminal::BoardLook look() const override {
    const bool picking = !picker_.path().empty();
    std::map<Cell, Colour> tints = picking ? std::map<Cell, Colour>{} : tints_;
    if (picking) {
      for (const Cell target : picker_.targets()) tints[target] = Colour::blue;
    }
    terminal::BoardLook board =
        look_of(position().picture(), picking ? picker_.path() : match_.last_move_cells(), tints);
    if (lingers()) board.cursor = cursor_;
    return board;
  }

  std::string resume_flags() const override {
    std::string flags;
    if (options_.human[0] == options_.human[1]) {
      flags = options_.human[0] ? " --side both" : " --side none";
    } else if (solver_to_move()) {
      flags = options_.human[0] ? " --side first" : " --side second";
    }
    if (options_.strength == play::Strength::perfect) return flags;
    return flags + " --strength " +
           std::string(play::strength_names[static_cast<int>(options_.strength)]);
  }

  bool solver_to_move() const override { return !over() && !is_human(position().turn()); }

  Result<void> move_solver(Host& host) override {
    const auto choice = think(host, [&](const Query& limits) {
      return choose_move(solver_, position(), options_.strength, limits, random_);
    });
    if (!choice) return {};
    if (!*choice) return choice->error();
    const std::string remark = remark_on(position(), (*choice)->valuation);
    if ((*choice)->move.empty()) return claim(position().turn(), host);
    const Player solver = position().turn();
    const Result<void> made = make((*choice)->move, host, remark);
    // The laws let a player claim with the move that he is about to make.
    return made && !over() && position().claimable_draw() ? claim(solver, host) : made;
  }

  std::string commands() const override {
    const std::vector<std::string> moves = position().legal_moves();
    return (moves.empty() ? "Type" : "Type a move such as " + moves.front() + ", or") +
           " moves, hint, values, undo, redo, resign" +
           (position().claimable_draw() ? ", claim" : "");
  }

  Result<void> obey(std::string_view line, Host& host) override {
    // A game's own move wins over a command of the same name.
    const std::string command = position().play(line) ? "" : detail::lowercase(line);
    if (command == "undo") return undo(host);
    if (command == "redo") return redo(host);
    if (over()) return Error{"The game is over."};
    if (command == "resign") return resign(host);
    if (command == "hint") return hint(host);
    if (command == "claim") return claim(position().turn(), host);
    if (command == "values") return values(host);
    if (command != "moves") return make(line, host);
    host.say("Legal moves: " + joined(position().legal_moves(), " "));
    return {};
  }

  std::string keys() const override {
    if (over()) return "<: undo  Ctrl-S: save  Esc: quit";
    return "Point or type  ?: hint  Tab: values  < >: undo, redo  Ctrl-S: save  Esc: quit";
  }

  Result<void> press(const terminal::Input& input, std::optional<Cell> clicked,
                     Host& host) override {
    if (input.is(Key::tab)) return obey("values", host);
    if (typed_.empty()) {
      if (input.is('?')) return obey("hint", host);
      if (input.is('<')) return obey("undo", host);
      if (input.is('>')) return obey("redo", host);
    } else if (input.is(Key::enter)) {
      host.enter(std::exchange(typed_, {}));
      return {};
    } else if (input.is(Key::backspace)) {
      typed_.pop_back();
    }
    if (clicked || input.is(Key::enter) || (typed_.empty() && input.is(' '))) {
      cursor_ = clicked.value_or(cursor_);
      return point(host);
    }
    if (input.is(Key::character)) typed_ += input.character;
    cursor_ = moved_cursor(input, cursor_, position().picture().tiles.size()).value_or(cursor_);
    return {};
  }

 private:
  const Position& position() const { return match_.position(); }
  bool is_human(Player player) const { return options_.human[player == Player::first ? 0 : 1]; }

  /// What the search gives, or nothing if the player left meanwhile.
  template <class Search>
  std::optional<std::invoke_result_t<Search, Query>> think(Host& host, Search search) {
    std::optional<std::invoke_result_t<Search, Query>> found;
    const bool finished = host.wait_for([&](const std::atomic<bool>& stop) {
      Query limits = limits_;
      limits.stop = &stop;
      found = search(limits);
    });
    return finished ? found : std::nullopt;
  }

  void begin_turn(Host& host) {
    picker_ = play::MovePicker(position());
    tints_.clear();
    if (over()) return;
    if (!solver_to_move() || !lingers()) host.show_board();
    if (!solver_to_move() && picker_.targets().empty() && position().legal_moves().size() == 1) {
      host.say("Your only move is " + position().legal_moves().front() + '.');
    }
  }

  Result<void> make(std::string_view move, Host& host, const std::string& remark = {}) {
    const std::string mover = position().info().player_name(position().turn());
    if (Result<void> played = match_.play(move); !played) {
      return Error{"Illegal move: " + played.error().message};
    }
    host.say(mover + " plays " + match_.record().moves.back() + remark);
    begin_turn(host);
    return {};
  }

  Result<void> claim(Player player, Host& host) {
    if (!match_.claim_draw()) return Error{"No draw can be claimed here."};
    host.say(position().info().player_name(player) + " claims a draw");
    begin_turn(host);
    return {};
  }

  Result<void> point(Host& host) {
    if (over()) return Error{"The game is over."};
    typed_.clear();
    const auto moves = picker_.point_at(cursor_);
    if (!moves) return Error{"Illegal move: " + moves.error().message};
    if (moves->size() == 1) return make(moves->front(), host);
    if (moves->empty()) {
      host.say(picker_.path().empty() ? "Choose a move." : "Now choose where it goes.");
    } else {
      typed_ = moves->front();
      host.say("Type one of: " + joined(*moves, " "));
    }
    return {};
  }

  Result<void> resign(Host& host) {
    resigned_ = true;
    begin_turn(host);
    return {};
  }

  Result<void> redo(Host& host) {
    const std::vector<std::string> moves = resigned_ ? std::vector<std::string>() : match_.redo();
    if (moves.empty()) return Error{"There is no move to play again."};
    host.say("Played again " + joined(moves, " "));
    begin_turn(host);
    return {};
  }

  Result<void> undo(Host& host) {
    if (std::exchange(resigned_, false)) {
      host.say("Took back the resignation");
      begin_turn(host);
      return {};
    }
    const auto taken = match_.undo([&](Player player) { return is_human(player); });
    if (taken.empty()) return Error{"There is no move of yours to take back."};
    host.say("Took back " + joined(taken, " "));
    begin_turn(host);
    return {};
  }

  Result<void> hint(Host& host) {
    const auto choice = think(host, [&](const Query& limits) {
      return choose_move(solver_, position(), play::Strength::perfect, limits, random_);
    });
    if (!choice) return {};
    if (!*choice) return choice->error();
    const auto& [move, valuation] = **choice;
    host.say("Hint: " + (move.empty() ? "claim" : move) + remark_on(position(), valuation));
    picker_ = play::MovePicker(position());
    if (const auto cells = position().move_cells(move); !cells.empty()) cursor_ = cells.front();
    return {};
  }

  Result<void> values(Host& host) {
    const auto valued = think(
        host, [&](const Query& limits) { return play::value_moves(solver_, position(), limits); });
    if (!valued) return {};
    if (!*valued) return valued->error();
    const std::vector<MoveValuation>& moves = **valued;
    // Moves of one value share a line, since some games have hundreds.
    constexpr std::size_t most_worth_naming = 40;
    const auto value_of = [&](const MoveValuation& move) {
      const bool is_worth_it = moves.size() <= most_worth_naming || &move - moves.data() < 10;
      const bool is_guess = !move.outcome && move.estimate && is_worth_it;
      return verdict(position(), move) +
             (is_guess ? "; " + detail::describe(position(), *move.estimate) : "");
    };
    std::vector<std::string> names;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const std::vector<Cell> cells = position().move_cells(move->move);
      if (move->outcome && cells.size() == 1) tints_[cells.front()] = tint_of(*move->outcome);
      names.push_back(move->move);
      const std::string value = value_of(*move);
      const bool last = move + 1 == moves.end();
      if (!last && value_of(move[1]) == value) continue;
      if (last && names.size() > most_worth_naming) {
        names = {names.size() == moves.size() ? "Every move" : "Every other move"};
      }
      host.say(joined(std::exchange(names, {}), " ") + ": " + value);
    }
    return {};
  }

  play::Match match_;
  play::MovePicker picker_;
  DuelOptions options_;
  Solver solver_;
  Query limits_;
  Random random_;
  Cell cursor_;
  std::string typed_;
  bool resigned_ = false;         ///< by the side to move
  std::map<Cell, Colour> tints_;  ///< the values of moves, once asked for
};

}  // namespace

std::unique_ptr<Playable> playable_duel(const Record& record, const DuelOptions& options,
                                        const Search& search) {
  return std::make_unique<Duel>(record, options, search);
}

}  // namespace gamesolve::cli
