#include "gamesolve/formats/bowling/league_columns.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::bowling {
namespace {

/// Each heading is sought among all, so a wider row is taken for no header.
constexpr std::size_t most_columns = 1000;

using Words = std::initializer_list<std::string_view>;

/// The headings of a row, each of which can be claimed for one purpose.
class Headings {
 public:
  explicit Headings(const std::vector<Token>& cells) {
    for (const Token& cell : cells) {
      std::string& word = words_.emplace_back();
      // A remark in brackets, as in `Total (pins)`, is no part of a heading.
      for (const char c : cell.text.substr(0, cell.text.find('('))) {
        if (detail::is_letter(c) || detail::is_digit(c) || (c & 0x80) != 0) {
          word += detail::to_lower(c);
        }
      }
    }
    claimed_.resize(words_.size());
  }

  /// The column of the earliest of `words` that heads one.
  std::optional<int> claim(Words words) {
    for (const std::string_view word : words) {
      if (const auto column = claim_if([&](std::string_view own) { return own == word; })) {
        return column;
      }
    }
    return std::nullopt;
  }

  /// `3`, `F3`, `Frame 03`, `3rd` or `3rd frame`; and for the tenth, `10a` or `10-2` too.
  std::optional<int> claim_frame(int number) {
    return claim_if([&](std::string_view word) {
      for (const std::string_view prefix : {"frame", "frm", "fr", "f", "0"}) {
        if (word.starts_with(prefix)) word.remove_prefix(prefix.size());
      }
      const std::string digits = std::to_string(number);
      if (!word.starts_with(digits)) return false;
      word.remove_prefix(digits.size());
      if (word.ends_with("frame")) word.remove_suffix(5);
      return word.empty() || word == "st" || word == "nd" || word == "rd" || word == "th" ||
             (number == frames_in_game && word.size() == 1);
    });
  }

  std::optional<int> claim_fill() {
    return claim_if([](std::string_view word) {
      return word.starts_with("fill") || word.starts_with("bonusball") ||
             word.starts_with("extraball");
    });
  }

  std::vector<int> unclaimed() const {
    std::vector<int> columns;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (!claimed_[i] && (i == 0 || !words_[i].empty())) columns.push_back(static_cast<int>(i));
    }
    return columns;
  }

 private:
  template <class Test>
  std::optional<int> claim_if(const Test& test) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (claimed_[i] || !test(words_[i])) continue;
      claimed_[i] = true;
      return static_cast<int>(i);
    }
    return std::nullopt;
  }

  std::vector<std::string> words_;
  std::vector<bool> claimed_;
};

std::vector<int> claim_frames(Headings& headings) {
  std::vector<int> columns;
  for (int number = 1; number <= frames_in_game + 2; ++number) {
    const std::optional<int> column = headings.claim_frame(number);
    if (!column) break;
    columns.push_back(*column);
  }
  if (columns.size() < frames_in_game) return {};
  for (int ball = 0; ball < 2; ++ball) {
    if (const auto column = headings.claim_frame(frames_in_game)) columns.push_back(*column);
    if (const auto column = headings.claim_fill()) columns.push_back(*column);
  }
  std::sort(columns.begin() + frames_in_game - 1, columns.end());
  return columns;
}

/// A misspelt frame such as `7Q` must not pass for a name, or its game would lose a frame.
bool looks_like_name(std::string_view text) {
  const auto is_letter = [](char c) { return detail::is_letter(c) || (c & 0x80) != 0; };
  const auto is_foreign = [&](char c) {
    return is_letter(c) && std::string_view("xfgs").find(detail::to_lower(c)) == text.npos;
  };
  return std::ranges::count_if(text, is_letter) >= 2 &&
         std::ranges::any_of(detail::parse_marks(text, Scoring::traditional).rest, is_foreign) &&
         text.find_first_of("/:") == text.npos;
}

/// Whether the last of the cells from `first` on is a total, and not a frame or a fill ball.
bool ends_with_total(const std::vector<Token>& cells, int first, int count) {
  const std::string& last = cells[count - 1].text;
  if (count - first < 2 || !std::ranges::all_of(last, detail::is_digit)) return false;
  if (count - first == 2 && cells[first].text.size() > 3) return true;
  if (first == 0) return false;
  if (last.size() >= 3) return true;
  return count - first == frames_in_game + 1 && cells[count - 2].text.size() > 1 &&
         last.size() == 2;
}

}  // namespace

std::optional<Result<LeagueColumns>> read_league_header(std::string_view record, int line) {
  LeagueColumns columns{detail::csv_delimiter(record)};
  const auto cells = detail::read_csv_record(record, columns.delimiter, line);
  if (!cells || cells->size() > most_columns) return std::nullopt;
  columns.count = static_cast<int>(cells->size());
  Headings headings(*cells);

  const auto add = [](std::vector<int>& list, std::optional<int> column) {
    if (column) list.push_back(*column);
  };
  add(columns.name, headings.claim({"name", "bowler", "player", "bowlername", "bowlersname",
                                    "playername", "fullname", "firstname", "first"}));
  add(columns.name, headings.claim({"lastname", "surname", "last"}));
  columns.marks = claim_frames(headings);
  if (columns.marks.empty()) {
    add(columns.marks, headings.claim({"marks", "gamemarks", "frames", "linescore", "scoresheet",
                                       "sheet", "balls", "rolls", "throws", "line", "game"}));
  }
  // Beside a handicap, `Total` includes it, and only `Score` is the game's own.
  columns.total = headings.claim(
      {"recordedtotal", "recordedscore", "recorded", "scratch", "scratchscore", "scratchtotal"});
  if (!columns.total && headings.claim({"handicap", "hdcp", "hcp"})) {
    columns.total = headings.claim({"score"});
  }
  if (!columns.total) {
    columns.total = headings.claim({"total", "totalscore", "gametotal", "finalscore", "score",
                                    "totalpins", "pins", "final", "points"});
  }
  if (columns.marks.empty() && (columns.count < 2 || (columns.name.empty() && !columns.total))) {
    return std::nullopt;
  }

  // Set aside, so that none of them is taken for the name or the marks.
  while (headings.claim({"date", "week", "lane", "team", "game", "no", "id", "notes"})) {
  }
  std::vector<int> others = headings.unclaimed();
  if (columns.name.empty() && !others.empty() && others[0] == 0 &&
      (others.size() > 1 || !columns.marks.empty())) {
    columns.name = {0};
    others.erase(others.begin());
  }
  if (columns.marks.empty() && others.size() == 1) columns.marks = std::exchange(others, {});
  if (!columns.total && !others.empty()) {
    const Token& heading = (*cells)[others.back()];
    columns.doubt = Error{"the column " + detail::in_quotes(heading.text) +
                              " is ignored; to have recorded totals checked, head theirs Total",
                          heading.place};
  }
  if (!columns.marks.empty()) return columns;
  return Error{
      "this header does not say where the marks are; head one column Marks, or ten "
      "columns 1 to 10",
      {line, 1}};
}

std::optional<LeagueColumns> guess_league_columns(const std::vector<Token>& cells) {
  const int count = static_cast<int>(cells.size());
  LeagueColumns columns;
  const int first = count > 1 && looks_like_name(cells[0].text) ? 1 : 0;
  if (first == 1) columns.name = {0};
  if (ends_with_total(cells, first, count)) columns.total = first + 1;
  if (first == 0 && !columns.total) return std::nullopt;
  // Whatever lies between the name and the total is marks, however it was divided.
  columns.count = first + 1 + (columns.total ? 1 : 0);
  columns.marks = {first};
  return columns;
}

}  // namespace gamesolve::bowling
