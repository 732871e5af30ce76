#include "gamesolve/formats/notations/sgf.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/formats/records/movetext.hpp"
#include "gamesolve/formats/records/properties.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::mnk {
namespace {

using namespace detail;
using Names = std::pair<std::string_view, std::string_view>;

constexpr std::array<Names, 10> sgf_tags = {{{"EV", "Event"},
                                             {"PC", "Site"},
                                             {"DT", "Date"},
                                             {"RO", "Round"},
                                             {"PB", "Black"},
                                             {"PW", "White"},
                                             {"BR", "BlackElo"},
                                             {"WR", "WhiteElo"},
                                             {"AN", "Annotator"},
                                             {"RE", "Result"}}};
constexpr std::array<Names, 3> results = {{{"B+", "1-0"}, {"W+", "0-1"}, {"0", "1/2-1/2"}}};
/// The properties of a move that PGN has glyphs for, with their values.
constexpr std::array<Names, 6> glyphs = {{{"TE[1]", "!"},
                                          {"TE[2]", "!!"},
                                          {"BM[1]", "?"},
                                          {"BM[2]", "??"},
                                          {"IT[]", "!?"},
                                          {"DO[]", "?!"}}};
/// What says how to read the game, or how to draw it, and so is no tag.
constexpr std::string_view structural =
    " GM FF CA AP ST SZ RU PL AB AW AE B W C TE BM IT DO LB TR CR SQ MA SL AR LN DD VW MN BL WL ";

/// These ways to open a game all go on by the rules of renju.
bool is_renju_opening(std::string_view rule) {
  const std::string name = lowercase(rule);
  return std::ranges::any_of(
      std::array{"rif", "sakata", "yamaguchi", "tarannikov", "taraguchi", "soosyrv"},
      [&](const char* opening) { return name.starts_with(opening); });
}

bool is_structural(const std::string& name) {
  return structural.find(' ' + name + ' ') != std::string_view::npos;
}

template <std::size_t Count>
std::string_view translated(const std::array<Names, Count>& names, std::string_view word,
                            bool to_sgf) {
  for (const auto& [sgf, pgn] : names) {
    if ((to_sgf ? pgn : sgf) == word) return to_sgf ? sgf : pgn;
  }
  return word;
}

bool recognises(std::string_view text, bool named) {
  text = from_first_tree(text);
  return !text.empty() && (named || text.substr(0, 4096).find("GM[4]") != std::string_view::npos);
}

class Reader {
 public:
  explicit Reader(Draft& draft) : setup_(draft.setup), annotations_(draft.annotations) {}

  Result<void> read(const GameTree& tree) {
    if (const Token* game = root_value(tree, "GM"); game != nullptr && game->text != "4")
      return Error{"this is no record of gomoku, which has GM[4]", game->place};
    if (const Token* rule = root_value(tree, "RU"); rule != nullptr && !rule->text.empty())
      setup_.options["rule"] = {is_renju_opening(rule->text) ? "renju" : rule->text, rule->place};
    if (const Token* stated = root_value(tree, "SZ")) {
      Token size = *stated;
      std::ranges::replace(size.text, ':', 'x');
      if (size.text.find('x') == std::string::npos) size.text += 'x' + stated->text;
      setup_.options["size"] = size;
    }
    const Result<Size> size = setup_.size({15, 15}, {1, 1}, {20, 20});
    if (!size) return size.error();
    size_ = *size;
    for (const auto& [name, values] : tree.nodes.front()) {
      if (is_structural(name.text)) continue;
      if (annotations_.tags.size() == max_tags) return too_many("tags", name.place, max_tags);
      Token value = values.front();
      if (name.text == "RE") value.text = std::string(translated(results, value.text, false));
      annotations_.add_tag(translated(sgf_tags, name.text, false), value);
    }
    return read_line(tree, {}, 0);
  }

 private:
  int ply() const { return static_cast<int>(setup_.moves.size()); }

  Result<Cell> cell_at(std::string_view point, Place place) const {
    if (point.size() == 2) {
      const Cell cell{Row{point[1] - 'a'}, Column{point[0] - 'a'}};
      if (size_.contains(cell)) return cell;
    }
    return Error{
        in_quotes(point) + " is not a point of this board; they count from aa at the top left",
        place};
  }

  /// `others` are the variations on the tree's first move.
  Result<void> read_line(const GameTree& tree, std::span<const GameTree> others, int depth) {
    if (depth > max_nesting) return Error{"variations may nest at most 64 deep", last_place_};
    const auto read_others = [&]() -> Result<void> {
      for (const GameTree& other : std::exchange(others, {})) {
        annotations_.add_note(ply(), "(");
        if (Result<void> read = read_line(other, {}, depth + 1); !read) return read;
        annotations_.add_note(ply(), ")");
      }
      return {};
    };
    for (const std::vector<Property>& node : tree.nodes) {
      const Result<bool> moved = read_node(node, depth);
      if (!moved) return moved.error();
      if (Result<void> read = *moved ? read_others() : Result<void>(); !read) return read;
    }
    if (Result<void> read = read_others(); !read) return read;
    if (tree.branches.empty()) return {};
    return read_line(tree.branches.front(), std::span(tree.branches).subspan(1), depth);
  }

  /// Tells whether the node has a move.
  Result<bool> read_node(const std::vector<Property>& node, int depth) {
    bool moved = false;
    for (const Property& property : node) {
      const std::string& name = property.name.text;
      last_place_ = property.name.place;
      Result<void> read;
      if (name == "B" || name == "W") {
        moved = true;
        read = read_move(property, depth);
      } else if (name == "AB" || name == "AW" || name == "AE" || name == "PL") {
        if (depth > 0 || ply() > 0)
          return Error{"stones can be set up only before the first move", last_place_};
        read = read_setup(property);
      }
      if (!read) return read.error();
    }
    for (const auto& [name, values] : node) {
      const std::string whole = name.text + '[' + values.front().text + ']';
      if (const std::string_view glyph = translated(glyphs, whole, false); glyph != whole)
        annotations_.add_glyph(ply(), glyph);
    }
    for (const auto& [name, values] : node) {
      if (name.text == "C") annotations_.add_comment(ply(), values.front().text);
    }
    return moved;
  }

  Result<void> read_move(const Property& move, int depth) {
    if (move.values.size() > 1) return Error{"a move has one value", move.values[1].place};
    const Token& point = move.values.front();
    const Result<Cell> cell = cell_at(point.text, point.place);
    if (!cell) return cell.error();
    std::string name = column_letters(cell->column) + std::to_string(size_.rows - cell->row.index);
    if (depth > 0) {
      annotations_.add_note(ply(), name);
      return {};
    }
    const std::string side = move.name.text == "B" ? "X" : "O";
    if (ply() == 0 && !setup_.turn) setup_.turn = Token{side, move.name.place};
    if ((side == setup_.turn->text) != (ply() % 2 == 0))
      return Error{"it is not this side's turn", move.name.place};
    setup_.moves.emplace_back(std::move(name), point.place);
    return {};
  }

  Result<void> read_setup(const Property& property) {
    const std::string& name = property.name.text;
    if (name == "PL") {
      const Token& side = property.values.front();
      setup_.turn = Token{side.text == "B" ? "X" : side.text == "W" ? "O" : side.text, side.place};
      return {};
    }
    if (setup_.rows.empty())
      setup_.rows.assign(size_.rows, std::vector(size_.columns, Token{".", property.name.place}));
    for (const Token& value : property.values) {
      // `aa:cc` is a rectangle.
      const std::size_t colon = value.text.find(':');
      const Result<Cell> from = cell_at(value.text.substr(0, colon), value.place);
      const Result<Cell> to = cell_at(value.text.substr(colon + 1), value.place);
      if (!from || !to) return (from ? to : from).error();
      if (to->row.index < from->row.index || to->column.index < from->column.index)
        return Error{"a rectangle runs from its top left to its bottom right", value.place};
      for (int row = from->row.index; row <= to->row.index; ++row) {
        for (int column = from->column.index; column <= to->column.index; ++column)
          setup_.rows[row][column] = {name == "AB" ? "X" : name == "AW" ? "O" : ".", value.place};
      }
    }
    return {};
  }

  Setup& setup_;
  Annotations& annotations_;
  Size size_{};
  Place last_place_;
};

Result<void> read_sgf(std::string_view text, Draft& draft) {
  const Result<GameTree> tree = read_game_tree(text, true);
  if (!tree) return tree.error();
  return Reader(draft).read(*tree);
}

std::string value_of(std::string_view text) {
  std::string value = "[";
  for (const char c : printable(text)) {
    if (c == ']' || c == '\\') value += '\\';
    value += c;
  }
  return value + ']';
}

/// One move with its notes, or the notes before a line's first move.
struct Node {
  std::string properties;
  std::string comment;
  std::vector<std::vector<Node>> variations;
};

/// The nodes of movetext up to its end or its closing bracket. The first has no move.
std::vector<Node> nodes_of(MovetextScanner& scanner, int rows, bool is_black) {
  using Kind = MovetextItem::Kind;
  std::vector<Node> line(1);
  for (MovetextItem item = scanner.next(); item.kind != Kind::end && item.kind != Kind::close;
       item = scanner.next()) {
    const int row = item.kind == Kind::move ? parse_integer(item.text.substr(1)).value_or(0) : 0;
    const std::string_view glyph = translated(glyphs, item.text, true);
    Node& last = line.back();
    if (item.kind == Kind::open) {
      last.variations.push_back(nodes_of(scanner, rows, line.size() > 1 ? !is_black : is_black));
    } else if (row >= 1 && row <= rows && is_letter(item.text[0])) {
      const std::string point = {to_lower(item.text[0]), static_cast<char>('a' + rows - row)};
      line.push_back({(std::exchange(is_black, !is_black) ? "B[" : "W[") + point + ']'});
    } else if (item.kind == Kind::glyph && glyph != item.text) {
      last.properties += glyph;
    } else {
      (last.comment += last.comment.empty() ? "" : " ") += item.text;
    }
  }
  return line;
}

void write_line(std::string& text, std::span<const Node> line, bool is_root) {
  std::vector<const Node*> branching;
  for (const Node& node : line) {
    const bool is_first = &node == line.data();
    if (!node.variations.empty()) {
      text += "\n(";
      branching.push_back(&node);
    }
    const bool shows =
        !node.properties.empty() || !node.comment.empty() || !node.variations.empty();
    if (is_first && is_root ? !node.variations.empty() : shows || line.size() == 1) text += ';';
    text += node.properties + (node.comment.empty() ? "" : 'C' + value_of(node.comment));
  }
  for (; !branching.empty(); branching.pop_back()) {
    text += ')';
    for (const std::vector<Node>& variation : branching.back()->variations) {
      text += "\n(";
      write_line(text, variation, false);
      text += ')';
    }
  }
}

Result<std::string> write_sgf(const Record& record, const Annotations& annotations) {
  const Setup first = record.setup();
  if (const Token* k = first.option("k"); k != nullptr && k->text != "5")
    return Error{"SGF has only five in a row, and k is " + k->text};
  const int rows = static_cast<int>(first.rows.size());
  const int columns = static_cast<int>(first.rows[0].size());
  std::string text = "(;GM[4]FF[4]CA[UTF-8]SZ[" + std::to_string(columns) +
                     (rows == columns ? "" : ':' + std::to_string(rows)) + ']';
  if (const Token* rule = first.option("rule")) text += "RU" + value_of(rule->text);
  Annotations notes;
  for (const auto& [name, value] : annotations.tags) {
    const std::string property(translated(sgf_tags, name, true));
    const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (std::ranges::all_of(property, is_capital) && !is_structural(property)) {
      text += property + value_of(property == "RE" ? translated(results, value.text, true)
                                                   : std::string_view(value.text));
    } else {
      notes.add_comment(0, name + ": " + value.text);
    }
  }
  for (const auto& [property, stone] : {std::pair{"AB", "X"}, {"AW", "O"}}) {
    std::string points;
    for (int index = 0; index < rows * columns; ++index) {
      if (first.rows[index / columns][index % columns].text != stone) continue;
      points += {'[', static_cast<char>('a' + index % columns),
                 static_cast<char>('a' + index / columns), ']'};
    }
    if (!points.empty()) text += property + points;
  }
  const bool is_black = record.first.turn() == Player::first;
  if (!is_black) text += "PL[W]";
  for (const std::string& comment : record.comments) notes.add_comment(0, comment);
  for (const auto& [ply, note] : annotations.notes) notes.add_note(ply, note);
  const std::string movetext = write_annotated_moves(first.moves, notes);
  MovetextScanner scanner(movetext, MovetextStyle::plain, true);
  write_line(text, nodes_of(scanner, rows, is_black), true);
  return text + ")\n";
}

}  // namespace

RecordFormat sgf_format() {
  return {.name = "sgf",
          .recognises = recognises,
          .first_length = [](std::string_view text) { return first_tree_length(text, true); },
          .read = read_sgf,
          .write = write_sgf,
          .writes_notes = true};
}

}  // namespace gamesolve::mnk
