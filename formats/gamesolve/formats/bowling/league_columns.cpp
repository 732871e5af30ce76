#include "gamesolve/formats/bowling/league_columns.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/bowling/headings.hpp"
#include "gamesolve/formats/text/csv.hpp"

namespace gamesolve::bowling {
namespace {

/// Each heading is sought among all, so a wider row is taken for no header.
constexpr std::size_t most_columns = 1000;

using Layout = GameColumns::Layout;

void add(std::vector<int>& list, std::optional<int> column) {
  if (column) list.push_back(*column);
}

std::vector<GameColumns> claim_games(Headings& headings) {
  std::vector<GameColumns> games;
  const auto add_game = [&](Layout layout, std::vector<int> columns) {
    if (columns.empty()) return false;
    games.push_back({layout, std::move(columns)});
    return true;
  };
  while (add_game(Layout::paired_balls, headings.claim_balls()) ||
         add_game(Layout::frames, headings.claim_frames())) {
  }
  if (!games.empty() ||
      add_game(Layout::numbered_balls,
               headings.claim_repeated({"ball", "roll", "throw", "shot", "b", "r", "t"},
                                       most_balls - 1, most_balls))) {
    return games;
  }
  std::vector<int> each = headings.claim_repeated(
      {"marks", "gamemarks", "frames", "linescore", "line", "rolls"}, 1, most_columns);
  if (each.empty()) {
    add(each, headings.claim({"marks", "gamemarks", "frames", "linescore", "scoresheet", "sheet",
                              "balls", "rolls", "throws", "line"}));
  }
  for (const int column : each) add_game(Layout::marks, {column});
  if (!games.empty()) return games;
  each = headings.claim_repeated({"game", "gm", "g", "gamescore", "score"}, 1, most_columns);
  if (each.empty()) each = headings.claim_repeated({""}, 2, frames_in_game / 2 + 1);
  if (each.empty()) add(each, headings.claim({"game"}));
  for (const int column : each) add_game(Layout::marks_or_number, {column});
  return games;
}

void claim_totals(Headings& headings, LeagueColumns& columns) {
  std::vector<GameColumns>& games = columns.games;
  const Headings::Words with_handicap = {"handicaptotal",     "hdcptotal",     "hcptotal",
                                         "totalwithhandicap", "totalwithhdcp", "total"};
  if (games.size() > 1) {
    const std::vector<int> totals = headings.claim_repeated(
        {"score", "total", "gamescore", "gametotal", "scratch"}, games.size(), games.size());
    for (std::size_t i = 0; i < totals.size(); ++i) games[i].total = totals[i];
    add(columns.sums, headings.claim({"scratchseries", "series", "seriestotal", "scratchtotal",
                                      "scratch", "totalpins"}));
    add(columns.sums, headings.claim({"handicapseries", "hdcpseries", "hcpseries"}));
    return add(columns.sums, headings.claim(with_handicap));
  }
  std::optional<int>& total = games[0].total;
  total = headings.claim(
      {"recordedtotal", "recordedscore", "recorded", "scratch", "scratchscore", "scratchtotal"});
  // Beside a handicap, `Total` includes it, and only `Score` is the game's own.
  if (columns.handicap) add(columns.sums, headings.claim(with_handicap));
  if (total) return;
  total = columns.handicap ? headings.claim({"score"}) : headings.claim({"total"});
  if (total) return;
  total = headings.claim(
      {"totalscore", "gametotal", "finalscore", "score", "totalpins", "pins", "final", "points"});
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
  // No total is so high, but a no-tap tenth may be 981.
  if (last.size() >= 3) return last.size() > 3 || last[0] != '9' || count - first > frames_in_game;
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

  add(columns.name, headings.claim({"name", "bowler", "player", "bowlername", "bowlersname",
                                    "playername", "fullname", "firstname", "first"}));
  add(columns.name, headings.claim({"lastname", "surname", "last"}));
  columns.team = headings.claim({"team", "teamname", "teamno", "teamnumber", "teamid"});
  columns.week = headings.claim({"week", "wk", "weekno", "weeknumber", "date"});
  columns.handicap = headings.claim({"handicap", "hdcp", "hcp", "hdc", "hcap"});
  columns.absent = headings.claim({"absent", "blind", "status"});
  if (headings.claim({"linenumber"})) {
    columns.kind = headings.claim({"kind"});
    columns.valid = headings.claim({"valid"});
  }
  columns.games = claim_games(headings);
  if (columns.games.empty()) columns.games.emplace_back();
  claim_totals(headings, columns);
  GameColumns& game = columns.games.front();
  const bool has_total = game.total || !columns.sums.empty();
  if (game.marks.empty() && (columns.count < 2 || (columns.name.empty() && !has_total))) {
    return std::nullopt;
  }

  // Set aside, so that none of them is taken for the name or the marks.
  while (headings.claim({"date", "lane", "lanes", "game", "gameno", "gamenum", "gamenumber", "no",
                         "id", "notes", "avg", "average", "series", "location", "league"})) {
  }
  std::vector<int> others = headings.unclaimed();
  if (columns.name.empty() && !others.empty() && others[0] == 0 &&
      (others.size() > 1 || !game.marks.empty())) {
    columns.name = {0};
    others.erase(others.begin());
  }
  if (game.marks.empty() && others.size() == 1) game.marks = std::exchange(others, {});
  if ((!has_total || game.marks.empty()) && !others.empty()) {
    const Token& heading = (*cells)[others.back()];
    columns.doubt =
        Error{"the column " + detail::in_quotes(heading.text) + " is ignored; to have " +
                  (has_total ? "marks scored, head theirs Marks"
                             : "recorded totals checked, head theirs Total"),
              heading.place};
  }
  if (!game.marks.empty() || (has_total && !columns.name.empty())) return columns;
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
  GameColumns& game = columns.games.emplace_back();
  if (ends_with_total(cells, first, count)) game.total = first + 1;
  if (first == 0 && !game.total) return std::nullopt;
  // Whatever lies between the name and the total is marks, however it was divided.
  columns.count = first + 1 + (game.total ? 1 : 0);
  game.marks = {first};
  return columns;
}

}  // namespace gamesolve::bowling
