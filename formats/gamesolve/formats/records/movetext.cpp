#include "gamesolve/formats/records/movetext.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using Kind = MovetextItem::Kind;

/// Without blanks, and with the characters that a typewriter has.
std::string plain_spelling(std::string_view word) {
  if (std::ranges::all_of(word, [](unsigned char c) { return c > ' ' && c < 0x80; }))
    return std::string(word);
  std::string plain;
  while (!word.empty()) {
    const char32_t c = take_character(word);
    if (c == U'\u2013' || c == U'\u2014' || c == U'\u2212' || c == U'\u2011') {
      plain += '-';
    } else if (c == U'\u00bd') {
      plain += "1/2";
    } else if (c != ' ' && c != '\t' && c != '\n') {
      append_utf8(plain, c);
    }
  }
  return plain;
}

void add_mark(Annotations& annotations, int ply, std::string_view mark) {
  // A check and a capture in passing show in the move itself.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 23> glyphs = {
      {{"=", "$10"},   {"\u221e", "$13"}, {"~", "$13"},   {"\u2a72", "$14"}, {"+=", "$14"},
       {"+/=", "$14"}, {"\u2a71", "$15"}, {"=+", "$15"},  {"=/+", "$15"},    {"\u00b1", "$16"},
       {"+/-", "$16"}, {"\u2213", "$17"}, {"-/+", "$17"}, {"+-", "$18"},     {"-+", "$19"},
       {"N", "$146"},  {"+", ""},         {"++", ""},     {"#", ""},         {"ep", ""},
       {"e.p.", ""},   {"E.P.", ""},      {"-", ""}}};
  if (mark[0] == '$' || (mark.size() <= 2 && (mark[0] == '!' || mark[0] == '?')))
    return annotations.add_glyph(ply, mark);
  for (const auto& [spelling, glyph] : glyphs) {
    if (spelling != mark) continue;
    if (!glyph.empty()) annotations.add_glyph(ply, glyph);
    return;
  }
  annotations.add_comment(ply, mark);
}

class Reader {
 public:
  Reader(std::string_view text, Place start, Movetext& game, const WordSplitter& split)
      : locator_(text, start), game_(game), split_(split) {}

  Result<void> read(MovetextScanner& scanner) {
    for (MovetextItem item = scanner.next(); item.kind != Kind::end; item = scanner.next()) {
      if (Result<void> added = add(item); !added) return added;
    }
    if (depth_ > 0) return Error{"this variation is never closed", variation_};
    return {};
  }

  const std::string& result() const { return result_; }

 private:
  Result<void> add(const MovetextItem& item) {
    const auto error = [&](std::string_view why) {
      return Error{std::string(why), locator_.place(item.begin)};
    };
    Annotations& annotations = game_.annotations;
    const int ply = static_cast<int>(game_.moves.size());
    if (item.kind == Kind::fault) return error(item.text);
    if (item.kind == Kind::tag && (!result_.empty() || ply > 0 || depth_ > 0))
      return error("a tag cannot stand among the moves");
    if (!result_.empty() && item.kind != Kind::comment && item.kind != Kind::glyph &&
        item.kind != Kind::open && depth_ == 0) {
      return error("only {comments} may follow the game's result");
    }
    switch (item.kind) {
      case Kind::tag:
        return add_tag(item);
      case Kind::move:
        return add_move(item);
      case Kind::glyph:
        add_mark(annotations, ply, item.text);
        break;
      case Kind::comment:
        annotations.add_comment(ply, item.text);
        break;
      case Kind::open:
        if (depth_ == max_nesting) return error("variations may nest at most 64 deep");
        if (depth_++ == 0) variation_ = locator_.place(item.begin);
        annotations.add_note(ply, "(");
        break;
      case Kind::close:
        if (depth_-- == 0) return error("this ')' closes no variation");
        annotations.add_note(ply, ")");
        break;
      case Kind::result:
      case Kind::setup:
        if (depth_ > 0) {
          annotations.add_comment(ply, item.text);
        } else if (item.kind == Kind::result) {
          result_ = plain_spelling(item.text);
          std::ranges::replace(result_, ':', '-');
        } else {
          if (game_.setups.size() == max_tags)
            return too_many("setup commands", locator_.place(item.begin), max_tags);
          game_.setups.push_back({game_.moves.size(), locator_.token(item.text)});
        }
        break;
      default:
        break;
    }
    return {};
  }

  Result<void> add_move(const MovetextItem& item) {
    Token word{plain_spelling(item.text), locator_.place(item.begin)};
    if (game_.moves.size() >= max_items) return too_many("moves", word.place);
    if (!split_) {
      keep(std::move(word));
      return {};
    }
    Result<std::vector<Token>> moves = split_(word);
    if (!moves) return moves.error();
    for (Token& move : *moves) keep(std::move(move));
    return {};
  }

  void keep(Token move) {
    if (depth_ > 0)
      return game_.annotations.add_note(static_cast<int>(game_.moves.size()), move.text);
    game_.moves.push_back(std::move(move));
  }

  Result<void> add_tag(const MovetextItem& item) {
    const Place start = locator_.place(item.begin);
    if (++tags_read_ > max_tags) return too_many("tags", start, max_tags);
    Token value{unescaped(item.value), locator_.place(item.value.data())};
    if (same_letters(item.text, "FEN")) {
      if (game_.fen && *game_.fen != value) return Error{"this game has a second FEN tag", start};
      if (!trim(value.text).empty()) game_.fen = std::move(value);
    } else if (!same_letters(item.text, "SetUp")) {
      game_.annotations.add_tag(item.text, std::move(value));
    }
    return {};
  }

  Locator locator_;
  Movetext& game_;
  const WordSplitter& split_;
  std::size_t tags_read_ = 0;
  int depth_ = 0;
  Place variation_;  ///< where the outermost open one began
  std::string result_;
};

/// Joins pieces of movetext by blanks and line ends.
class LineFiller {
 public:
  void add(std::string_view piece, bool joined = false) {
    constexpr std::size_t width = 76;  // which leaves room for what is joined to a piece
    if (!text_.empty() && !joined && text_.back() != '(') {
      const bool fits = text_.size() - line_ + 1 + piece.size() <= width;
      text_ += fits ? ' ' : '\n';
      if (!fits) line_ = text_.size();
    }
    text_ += printable(piece);
  }

  std::string finish() const { return text_ + '\n'; }

 private:
  std::string text_;
  std::size_t line_ = 0;
};

}  // namespace

Result<void> read_movetext(std::string_view text, MovetextStyle style, Movetext& game,
                           const WordSplitter& split) {
  MovetextScanner scanner(text, style);
  for (std::string_view title = scanner.take_title(); !title.empty();) {
    std::string_view line = trim(take_line(title));
    if (line.starts_with('#') || line.starts_with('%')) line = trim(line.substr(1));
    if (!line.empty()) game.titles.emplace_back(line);
  }
  Reader reader(text, {1, 1}, game, split);
  Result<void> read = reader.read(scanner);
  if (reader.result().size() > 1 && game.annotations.tag("Result") == nullptr)
    game.annotations.add_tag("Result", {reader.result()});
  return read;
}

Result<Movetext> read_annotated_moves(const Token& text, MovetextStyle style,
                                      const WordSplitter& split) {
  Movetext game;
  MovetextScanner scanner(text.text, style, true);
  Reader reader(text.text, text.place, game, split);
  if (const Result<void> done = reader.read(scanner); !done) return done.error();
  if (!game.annotations.tags.empty() || game.fen || !game.setups.empty())
    return Error{"only moves belong here, not tags", text.place};
  if (reader.result().size() > 1) game.annotations.add_tag("Result", {reader.result()});
  return game;
}

std::size_t first_game_length(std::string_view text, MovetextStyle style) {
  MovetextScanner scanner(text, style);
  scanner.take_title();
  std::string_view first_tag;
  const char* result = nullptr;
  bool has_moves = false;
  int depth = 0;
  for (MovetextItem item = scanner.next(); item.kind != Kind::end; item = scanner.next()) {
    const std::size_t at = item.begin - text.data();
    if (item.kind == Kind::tag) {
      if (has_moves || result != nullptr || item.text == first_tag) return at;
      if (first_tag.empty()) first_tag = item.text;
    } else if (item.kind == Kind::open || item.kind == Kind::close) {
      depth += item.kind == Kind::open ? 1 : -1;
    } else if (depth > 0 || item.kind == Kind::comment || item.kind == Kind::glyph) {
      continue;
    } else if (result != nullptr) {
      // Other words on the result's line are a mistake in this game.
      if (item.kind == Kind::number || std::find(result, item.begin, '\n') != item.begin) return at;
      result = item.begin;
    } else if (item.kind == Kind::result) {
      result = item.begin;
    } else if (*item.begin != '[') {
      has_moves = true;
    }
  }
  return text.size();
}

std::string unescaped(std::string_view value) {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const bool escapes = value[at] == '\\' && at + 1 < value.size() &&
                         (value[at + 1] == '\\' || value[at + 1] == '"');
    text += value[escapes ? ++at : at];
  }
  return text;
}

std::string write_tag(const Tag& tag) {
  std::string text = '[' + tag.name + " \"";
  for (const char c : tag.value.text) {
    if (c == '\\' || c == '"') text += '\\';
    text += c == '\n' ? ' ' : c;
  }
  return printable(text) + "\"]\n";
}

std::string write_annotated_moves(const std::vector<Token>& moves, const Annotations& annotations) {
  std::string text;
  for (std::size_t ply = 0; ply <= moves.size(); ++ply) {
    if (ply > 0) (text += text.empty() ? "" : " ") += moves[ply - 1].text;
    const auto note = annotations.notes.find(static_cast<int>(ply));
    if (note == annotations.notes.end()) continue;
    const bool is_joined = note->second.starts_with('!') || note->second.starts_with('?');
    (text += text.empty() || is_joined ? "" : " ") += note->second;
  }
  return text;
}

std::string write_movetext(const std::vector<std::string>& moves, const Annotations& annotations,
                           int first_ply, std::string_view result) {
  LineFiller lines;
  std::vector<int> plies = {first_ply};  // the next one of the main line and each open variation
  bool after_move = false;
  bool needs_number = true;
  const auto add_move = [&](std::string_view move) {
    const int ply = plies.back()++;
    const std::string number = std::to_string(ply / 2 + 1);
    lines.add((ply % 2 == 0   ? number + ". "
               : needs_number ? number + "... "
                              : "") +
              std::string(move));
    needs_number = false;
    after_move = true;
  };
  for (std::size_t ply = 0; ply <= moves.size(); ++ply) {
    if (ply > 0) add_move(moves[ply - 1]);
    const auto note = annotations.notes.find(static_cast<int>(ply));
    if (note == annotations.notes.end()) continue;
    MovetextScanner scanner(note->second, MovetextStyle::plain, true);
    for (MovetextItem item = scanner.next(); item.kind != Kind::end; item = scanner.next()) {
      if (item.kind == Kind::move) {
        add_move(item.text);
        continue;
      }
      if (item.kind == Kind::glyph) {
        lines.add(item.text, after_move && item.text[0] != '$');
      } else if (item.kind == Kind::comment) {
        lines.add('{' + std::string(item.text) + '}');
      } else if (item.kind == Kind::open) {
        plies.push_back(std::max(plies.back() - 1, first_ply));
        lines.add("(");
      } else if (item.kind == Kind::close && plies.size() > 1) {
        plies.pop_back();
        lines.add(")", true);
      }
      needs_number = needs_number || item.kind != Kind::glyph;
      after_move = false;
    }
  }
  lines.add(result);
  return lines.finish();
}

}  // namespace gamesolve::detail
