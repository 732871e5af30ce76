#include "gamesolve/games/othello/rules.hpp"

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::othello {
namespace {

constexpr Board opening = {only(28) | only(35), only(27) | only(36)};

std::string name_of(Player player) {
  return player == Player::first ? "X" : "O";
}

}  // namespace

bool names_pass(std::string_view text) {
  const std::string word = detail::lowercase(text);
  return word == "pass" || word == "pa" || word == "ps" || word == "--";
}

Result<Rules> Rules::create(const Setup& setup) {
  const Result<Size> size = setup.size({8, 8}, {4, 4}, {8, 8});
  if (!size) return size.error();
  if (size->columns != size->rows || size->rows % 2 != 0) {
    const Token* option = setup.option("size");
    return Error{"an Othello board is 4x4, 6x6 or 8x8, not " + to_string(*size),
                 option != nullptr ? option->place : setup.board_place()};
  }
  return Rules(Field(size->rows));
}

Options Rules::options() const {
  return {{"size", {to_string(size())}}};
}

Rules::State Rules::start() const {
  return state_of(opening, Player::first);
}

std::string Rules::move_name(const State& /*state*/, Move move) const {
  if (move == pass) return "pass";
  const Cell cell = cell_of(move);
  return column_letters(cell.column) + std::to_string(cell.row.index + 1);
}

Result<Rules::Move> Rules::parse_move(const State& state, std::string_view text) const {
  const std::string mover = name_of(state.turn);
  if (names_pass(text)) {
    if (state.legal == 0) return pass;
    return Error{mover + " cannot pass while there is a move, such as " +
                 move_name(state, first_of(state.legal))};
  }
  if (text.size() != 2 || !detail::is_letter(text[0]) || !detail::is_digit(text[1])) {
    return Error{detail::in_quotes(text) + " is not a move; write a square, such as d3, or pass"};
  }
  const std::string name = detail::lowercase(text);
  const Cell cell{Row{name[1] - '1'}, Column{name[0] - 'a'}};
  if (!size().contains(cell)) return Error{name + " is off the " + to_string(size()) + " board"};
  const int square = square_of(cell);
  if (state.legal == 0) return Error{mover + " has no move and must pass"};
  if ((state.board.discs() & only(square)) != 0) return Error{name + " is taken"};
  if ((state.legal & only(square)) == 0) {
    return Error{mover + " would turn over no disc by playing " + name};
  }
  return static_cast<Move>(square);
}

std::vector<Cell> Rules::move_cells(const State& /*state*/, Move move) const {
  if (move == pass) return {};
  return {cell_of(move)};
}

// After a pass the number of discs no longer tells whose turn it is.
std::optional<Player> Rules::evident_turn(Board x_to_move) const {
  const bool x_can_move = state_of(x_to_move, Player::first).legal != 0;
  const bool o_can_move = state_of(x_to_move.passed(), Player::second).legal != 0;
  if (x_can_move != o_can_move) return x_can_move ? Player::first : Player::second;
  const int discs = count(x_to_move.discs());
  const int discs_before_any_pass = field_.side == 8 ? 11 : 6;
  if (x_can_move && discs > discs_before_any_pass) return std::nullopt;
  return discs % 2 == 0 ? Player::first : Player::second;
}

Result<Rules::State> Rules::read(const Setup& setup, std::vector<Error>& warnings) const {
  Board board{0, 0};
  std::optional<Place> hole;
  for (int index = 0; index < field_.cells; ++index) {
    const Cell cell = size().cell_at(index);
    const Token& token = setup.rows[cell.row.index][cell.column.index];
    const Squares square = only(square_of(cell));
    if (token.text == "X") {
      board.mine |= square;
    } else if (token.text == "O") {
      board.theirs |= square;
    } else if (token.text != ".") {
      return Error{detail::in_quotes(token.text) + " is not a square; write X, O or .",
                   token.place};
    } else if (!hole && (square & opening.discs()) != 0) {
      hole = token.place;
    }
  }
  if (board.discs() == 0) {
    return Error{"the board is empty, but Othello starts with four discs in the centre",
                 setup.board_place()};
  }
  if (hole) warnings.push_back({"no game leaves this centre square empty", *hole});

  const Result<std::optional<Player>> stated = stated_turn(setup);
  if (!stated) return stated.error();
  const std::optional<Player> mover = *stated ? *stated : evident_turn(board);
  if (!mover) {
    return Error{
        "the board does not show whose turn it is, since a side may have passed; give "
        "the turn, X or O",
        setup.board_place()};
  }
  return state_of(*mover == Player::first ? board : board.passed(), *mover);
}

Setup Rules::write(const State& state) const {
  const Board board = state.turn == Player::first ? state.board : state.board.passed();
  Setup setup;
  setup.turn = Token{name_of(state.turn)};
  setup.draw(size(), [&](Cell cell) {
    const Squares square = only(square_of(cell));
    return (board.mine & square) != 0 ? 'X' : (board.theirs & square) != 0 ? 'O' : '.';
  });
  return setup;
}

}  // namespace gamesolve::othello
