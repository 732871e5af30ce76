#include "gamesolve/games/chess/rules.hpp"

#include <array>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::chess {
namespace {

using detail::in_quotes;

constexpr Size board_size{8, 8};
constexpr int most_men = 16;

struct CastlingRight {
  char letter;
  Square king;
  Square rook;
};
constexpr std::array<CastlingRight, 4> castling_rights = {
    {{'K', 4, 7}, {'Q', 4, 0}, {'k', 60, 63}, {'q', 60, 56}}};

Cell cell_of(Square square) {
  return board_size.cell_at(flipped_square(square));
}
Square square_of(Cell cell) {
  return flipped_square(board_size.index_of(cell));
}

/// The board with White's pieces as ours, so that its squares are the real ones.
Board upright(const Board& board) {
  return board.turn == Player::first ? board : passed(board);
}

char symbol_at(const Board& white, Square square) {
  if ((white.occupied() & bit(square)) == 0) return '.';
  const char letter = letter_of(white.piece_at(square));
  return (white.ours & bit(square)) != 0 ? letter : detail::to_lower(letter);
}

std::string side_name(bool white) {
  return white ? "White" : "Black";
}

/// The pieces, with White to move.
Result<Board> read_pieces(const Setup& setup) {
  if (const auto size = setup.size(board_size, board_size, board_size); !size) return size.error();
  Board board;
  std::array<bool, 2> has_king{};
  for (int index = 0; index < 64; ++index) {
    const Token& cell = setup.rows[index / 8][index % 8];
    if (cell.text == ".") continue;
    const std::optional<Piece> piece =
        cell.text.size() == 1 ? piece_lettered(detail::to_upper(cell.text[0])) : std::nullopt;
    if (!piece) return Error{in_quotes(cell.text) + " is not a chess piece", cell.place};
    const bool white = cell.text[0] == letter_of(*piece);
    const Square square = flipped_square(index);
    if (piece == Piece::pawn && (rank_of(square) == 0 || rank_of(square) == 7)) {
      return Error{"a pawn cannot stand on the first or last rank", cell.place};
    }
    if (piece == Piece::king && std::exchange(has_king[white ? 0 : 1], true)) {
      return Error{side_name(white) + " has a second king; capitals are White's pieces and " +
                       "small letters Black's",
                   cell.place};
    }
    board.put(*piece, square, white);
    if (count(white ? board.ours : board.theirs) > most_men) {
      return Error{side_name(white) + " has more than 16 pieces", cell.place};
    }
  }
  if (!has_king[0] || !has_king[1]) {
    return Error{side_name(!has_king[0]) + " has no king", setup.board_place()};
  }
  return board;
}

bool is_opening_array(Board white) {
  white.castling = Rules::start().castling;
  return white == Rules::start();
}

bool is_possible(const Board& white, const CastlingRight& right) {
  const bool is_white = right.king < 8;
  return symbol_at(white, right.king) == (is_white ? 'K' : 'k') &&
         symbol_at(white, right.rook) == (is_white ? 'R' : 'r');
}

std::string castling_text(const Board& white) {
  std::string text;
  for (const CastlingRight& right : castling_rights) {
    if ((white.castling & bit(right.rook)) != 0) text += right.letter;
  }
  return text.empty() ? "-" : text;
}

Result<void> read_castling(const Setup& setup, Board& white, std::vector<Error>& warnings) {
  const Token* given = setup.option("castling");
  if (given != nullptr && given->text != "-" &&
      given->text.find_first_not_of("KQkq") != std::string::npos) {
    return Error{
        "castling rights are some of the letters KQkq, or -, not " + in_quotes(given->text),
        given->place};
  }
  std::string dropped;
  for (const CastlingRight& right : castling_rights) {
    if (given != nullptr && given->text.find(right.letter) == std::string::npos) continue;
    if (is_possible(white, right)) {
      white.castling |= bit(right.rook);
    } else {
      dropped += right.letter;
    }
  }
  if (given != nullptr && !dropped.empty()) {
    warnings.push_back({"dropped the castling rights " + dropped +
                            ": the king or the rook is not on its home square",
                        given->place});
  }
  // The convention of problems: castling is allowed unless it is known not to be.
  if (given == nullptr && white.castling != 0 && !is_opening_array(white)) {
    warnings.push_back(
        {"no castling rights are given, so they are taken to be " + castling_text(white),
         setup.board_place()});
  }
  return {};
}

Result<Board> with_turn(const Setup& setup, const Board& white) {
  const auto by_letter = stated_turn(setup, {"w", "b"});
  const auto stated = by_letter ? by_letter : stated_turn(setup, {"white", "black"});
  if (!stated) return stated.error();
  const Board black = passed(white);
  if (!*stated && !in_check(white) && !in_check(black) && !is_opening_array(white)) {
    return Error{"the board does not tell who is to move; give the turn, white or black",
                 setup.board_place()};
  }
  const bool white_moves = *stated ? **stated == Player::first : !in_check(black);
  const Board& waiting = white_moves ? black : white;
  if (in_check(waiting)) {
    const Cell king = cell_of(waiting.real(waiting.our_king));
    return Error{
        side_name(!white_moves) + " is in check, but " + side_name(white_moves) + " is to move",
        setup.rows[king.row.index][king.column.index].place};
  }
  return white_moves ? white : black;
}

Result<void> read_en_passant(const Setup& setup, Board& board, std::vector<Error>& warnings) {
  const Token* given = setup.option("en-passant");
  if (given == nullptr || given->text == "-") return {};
  const std::optional<Square> named = square_named(given->text);
  if (!named) {
    return Error{"the en passant square is one such as e6, or -, not " + in_quotes(given->text),
                 given->place};
  }
  const Square target = board.real(*named);
  if (rank_of(target) != 5 || (board.theirs & board.pawns & bit(target - 8)) == 0 ||
      (board.occupied() & (bit(target) | bit(target + 8))) != 0) {
    warnings.push_back({"dropped the en passant square " + square_name(*named) +
                            ": no pawn can just have passed over it",
                        given->place});
  } else if (en_passant_capturers(board, target) != 0) {
    board.en_passant = static_cast<std::uint8_t>(target);
  }
  return {};
}

std::string figurine(char symbol) {
  const std::size_t index = std::string_view("KQRBNPkqrbnp").find(symbol);
  return {'\xE2', '\x99', static_cast<char>(0x94 + index)};
}

}  // namespace

Board Rules::start() {
  Board board;
  for (int file = 0; file < 8; ++file) {
    const Piece piece = *piece_lettered("RNBQKBNR"[file]);
    board.put(piece, file, true);
    board.put(Piece::pawn, 8 + file, true);
    board.put(Piece::pawn, 48 + file, false);
    board.put(piece, 56 + file, false);
  }
  for (const CastlingRight& right : castling_rights) board.castling |= bit(right.rook);
  return board;
}

Result<Board> Rules::read(const Setup& setup, std::vector<Error>& warnings) {
  Result<Board> white = read_pieces(setup);
  if (!white) return white;
  if (const auto done = read_castling(setup, *white, warnings); !done) return done.error();
  Result<Board> board = with_turn(setup, *white);
  if (!board) return board;
  if (const auto done = read_en_passant(setup, *board, warnings); !done) return done.error();
  return board;
}

Setup Rules::write(const Board& board) {
  const Board white = upright(board);
  Setup setup;
  setup.draw(board_size, [&](Cell cell) { return symbol_at(white, square_of(cell)); });
  setup.options["castling"] = {castling_text(white)};
  if (board.en_passant != 0) {
    setup.options["en-passant"] = {square_name(board.real(board.en_passant))};
  }
  return setup;
}

Picture Rules::picture(const Board& board) {
  const Board white = upright(board);
  Picture picture;
  picture.tiles = Grid<Tile>::generate(board_size, [&](Cell cell) {
    const Square square = square_of(cell);
    const char symbol = symbol_at(white, square);
    Tile tile;
    tile.dark = (light_squares & bit(square)) == 0;
    if (symbol == '.') return tile;
    tile.kind = Tile::Kind::glyph;
    tile.text = {symbol};
    tile.glyph = figurine(symbol);
    tile.owner = (white.ours & bit(square)) != 0 ? Player::first : Player::second;
    return tile;
  });
  for (int index = 0; index < 8; ++index) {
    picture.column_labels.push_back(column_letters(Column{index}));
    picture.row_labels.push_back(std::to_string(8 - index));
  }
  return picture;
}

std::vector<Cell> Rules::move_cells(const Board& board, Move move) {
  return {cell_of(board.real(move.from)), cell_of(board.real(move.to))};
}

}  // namespace gamesolve::chess
