#include "gamesolve/formats/minesweeper/game_file.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minesweeper/options.hpp"
#include "gamesolve/minesweeper/analysis.hpp"

namespace gamesolve::minesweeper {
namespace detail {
namespace {

using namespace gamesolve::detail;

/// The rows of a file, which Setup::size() has found to be a rectangle.
class Board {
 public:
  explicit Board(const Setup& setup) : rows_(setup.rows) {
    for (const auto& row : rows_) {
      for (const Token& cell : row) ++counts_[static_cast<unsigned char>(cell.text[0])];
    }
  }

  char at(Cell cell) const { return rows_[cell.row.index][cell.column.index].text[0]; }
  int count(std::string_view symbols) const {
    int sum = 0;
    for (const char symbol : symbols) sum += counts_[static_cast<unsigned char>(symbol)];
    return sum;
  }
  bool has_numbers() const { return count("012345678") > 0 || (count(".") > 0 && count("?") > 0); }

  /// Some programs write a dot for a zero, and others for a covered cell. It is the one that the
  /// board has no other symbol for.
  Result<Grid<Face>> faces(Size size) const {
    const bool dot_is_zero = count("?") > 0;
    const bool unclear = count("0") == 0 ? !dot_is_zero && has_numbers() : dot_is_zero;
    for (const auto& row : rows_) {
      for (const Token& cell : row) {
        if (cell.text == "." && unclear) {
          return Error{"'.' could mean a zero or a covered cell here: write 0 or ?", cell.place};
        }
        if (cell.text.size() != 1 || info().cells.symbols.find(cell.text) == std::string::npos) {
          return Error{in_quotes(cell.text) + " is not a cell", cell.place};
        }
      }
    }
    return Grid<Face>::generate(size, [&](Cell cell) {
      const char symbol = at(cell);
      if (is_digit(symbol)) return static_cast<Face>(symbol - '0');
      if (symbol == '.' && dot_is_zero) return Face::zero;
      return symbol == '!' ? Face::flag : Face::covered;
    });
  }

 private:
  const std::vector<std::vector<Token>>& rows_;
  std::array<int, 256> counts_{};
};

/// Plays the file's moves. Without `mines_known`, the state's mines are a stand-in.
Result<State> replay(State state, const std::vector<Token>& moves, bool mines_known = true) {
  for (const Token& name : moves) {
    const Result<Move> move = parse_move(name.text, state.size());
    if (!move) return Error{move.error().message, name.place};
    if (!mines_known && move->kind == Move::Kind::uncover) {
      return Error{"the board does not say what " + name_of(move->cell) +
                       " hides: mark its mines with *, or give a seed to lay them by",
                   name.place};
    }
    Result<State> next = std::move(state).after(*move);
    if (!next)
      return Error{"cannot play " + name_of(*move) + ": " + next.error().message, name.place};
    state = *std::move(next);
  }
  return state;
}

/// A board's beginning: a state if the mines are known or can be laid by a seed.
struct Beginning {
  View view;
  std::optional<State> state;
};

Result<Beginning> begin_with(Result<State> state, const Setup& setup) {
  if (!state) return placed_in(setup, state.error());
  return Beginning{state->view(), *std::move(state)};
}

Result<Beginning> begin_deal(const Deal& deal, const Grid<Face>& faces, const Setup& setup) {
  Result<State> state = State::start(deal);
  for (int i = 0; state && i < faces.size().cells(); ++i) {
    const Cell cell = faces.size().cell_at(i);
    if (faces.at(cell) == Face::flag) state = std::move(*state).after({Move::Kind::flag, cell});
  }
  return begin_with(std::move(state), setup);
}

Result<Beginning> begin_marked(const Board& board, const View& view, const Setup& setup) {
  const int stars = board.count("*");
  const bool stated = setup.option("mines") != nullptr || setup.option("level") != nullptr;
  if (!stated && board.count("!") > 0) {
    return Error{"say how many mines there are, to tell whether the flags stand on mines",
                 setup.board_place()};
  }
  const bool flags_are_mines = stated && view.mines != stars;
  if (flags_are_mines && view.mines != board.count("*!")) {
    return Error{"there are " + counted(view.mines, "mine") + ", but * marks " +
                     std::to_string(stars) + ": mark them all, or write ! for a flag",
                 place_of(setup, "mines")};
  }
  const auto mines = Grid<bool>::generate(view.faces.size(), [&](Cell cell) {
    return board.at(cell) == '*' || (flags_are_mines && board.at(cell) == '!');
  });
  return begin_with(State::start(mines, view.faces), setup);
}

Result<Beginning> begin_sampled(const View& view, std::uint64_t seed, const Setup& setup) {
  const Result<Grid<bool>> mines = lay_mines(view, seed);
  if (!mines) return placed_in(setup, mines.error());
  return begin_with(State::start(*mines, view.faces), setup);
}

Result<Beginning> begin(const Setup& setup, std::optional<std::uint64_t> fallback_seed) {
  const Result<Deal> deal = read_options(setup, fallback_seed.value_or(0));
  if (!deal) return deal.error();
  if (setup.rows.empty()) return begin_deal(*deal, {}, setup);

  const Board board(setup);
  Result<Grid<Face>> faces = board.faces(deal->size);
  if (!faces) return faces.error();
  const View view{*std::move(faces), deal->mines};
  const auto has = [&](std::string_view option) { return setup.option(option) != nullptr; };
  if (board.count("*") > 0) return begin_marked(board, view, setup);
  if (!has("mines") && !has("level")) {
    return Error{"say how many mines there are, with `mines:` or --mines", setup.board_place()};
  }
  const bool seeded = has("seed") || fallback_seed;
  if (!board.has_numbers() && (seeded || has("first-click") || has("no-guess"))) {
    return begin_deal(*deal, view.faces, setup);
  }
  if (seeded || (view.mines == 0 && board.count("!") == 0))
    return begin_sampled(view, deal->seed, setup);
  // Opening knows no time limit, so it counts only what fits in little memory, and hence little
  // time.
  const Result<void> fits = check(view, {.memory = 512 << 10});
  if (!fits) return placed_in(setup, fits.error());
  return Beginning{view};
}

}  // namespace

char symbol_of(Face face) {
  if (is_number(face)) return static_cast<char>('0' + static_cast<int>(face));
  return face == Face::flag ? '!' : '?';
}

Result<Contents> read_contents(const Setup& setup) {
  Result<Beginning> beginning = begin(setup, std::nullopt);
  if (!beginning) return beginning.error();
  const Result<int> seconds = read_seconds(setup);
  if (!seconds) return seconds.error();
  Contents contents;
  if (beginning->state) {
    Result<State> state = replay(*std::move(beginning->state), setup.moves);
    if (!state) return state.error();
    contents = {state->view(), *state, setup_of({*state, *seconds})};
    contents.canonical.comments = setup.comments;
    return contents;
  }

  const View& view = contents.view = beginning->view;
  Setup& canonical = contents.canonical = {.game = info().name, .comments = setup.comments};
  canonical.options["mines"] = {std::to_string(view.mines)};
  if (*seconds > 0) canonical.options["seconds"] = {std::to_string(*seconds)};
  canonical.draw(view.faces.size(), [&](Cell cell) { return symbol_of(view.faces.at(cell)); });
  if (setup.moves.empty()) return contents;
  const Result<Beginning> stand_in = begin_sampled(view, 0, setup);
  if (!stand_in) return stand_in.error();
  const Result<State> flagged = replay(*stand_in->state, setup.moves, false);
  if (!flagged) return flagged.error();
  contents.view = flagged->view();
  for (const Move move : flagged->history()) canonical.moves.push_back({name_of(move)});
  return contents;
}

}  // namespace detail

Result<SavedGame> resume(const Setup& setup, std::uint64_t fallback_seed) {
  // A file that has moves and no seed was played by seed 0, as `apply` plays it.
  const bool dealt_already = setup.rows.empty() && !setup.moves.empty();
  Result<detail::Beginning> beginning = detail::begin(setup, dealt_already ? 0 : fallback_seed);
  if (!beginning) return beginning.error();
  const Result<int> seconds = detail::read_seconds(setup);
  if (!seconds) return seconds.error();
  Result<State> state = detail::replay(*std::move(beginning->state), setup.moves);
  if (!state) return state.error();
  return SavedGame{*std::move(state), *seconds};
}

Setup setup_of(const SavedGame& game) {
  const State& state = game.state;
  Setup setup{.game = detail::info().name};
  setup.options["mines"] = {std::to_string(state.view().mines)};
  if (game.seconds > 0) setup.options["seconds"] = {std::to_string(game.seconds)};
  if (const std::optional<Deal>& deal = state.deal()) {
    setup.options["size"] = {to_string(deal->size)};
    setup.options["first-click"] = {deal->promise() == FirstClick::zero ? "zero" : "safe"};
    setup.options["seed"] = {std::to_string(deal->seed)};
    if (deal->no_guess) setup.options["no-guess"] = {"yes"};
  } else {
    // One symbol cannot show both a mine and a flag, so flags are written as moves.
    setup.draw(state.size(), [&](Cell cell) {
      const Face face = state.first_faces().at(cell);
      if (face == Face::flag) setup.moves.push_back({name_of({Move::Kind::flag, cell})});
      if (is_number(face)) return detail::symbol_of(face);
      return state.has_mine(cell) ? '*' : '?';
    });
  }
  for (const Move move : state.history()) setup.moves.push_back({name_of(move)});
  return setup;
}

}  // namespace gamesolve::minesweeper
