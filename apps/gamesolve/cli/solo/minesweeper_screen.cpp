#include "gamesolve/formats/minesweeper/solo_game.hpp"

#include <cmath>

#include "gamesolve/cli/solo/cheat.hpp"
#include "gamesolve/cli/solo/extras.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/minesweeper/analysis.hpp"
#include "gamesolve/minesweeper/explanation.hpp"

namespace gamesolve::cli {
namespace {

using minesweeper::Analysis;
using minesweeper::Face;
using minesweeper::Move;
using terminal::CellLook;
using terminal::Colour;
using terminal::Key;
using Clock = std::chrono::steady_clock;

/// Only a certainty is rounded to 0 or 100.
int percent(double chance) {
  const int rounded = static_cast<int>(std::lround(chance * 100));
  return chance > 0 && chance < 1 ? std::clamp(rounded, 1, 99) : rounded;
}

CellLook look_of_odds(double chance) {
  if (chance == 0) return {"ok", {Colour::black, Colour::green}};
  if (chance == 1) return {"**", {Colour::black, Colour::red}};
  // Always two digits, to tell it from an uncovered number.
  const int shown = percent(chance);
  return {(shown < 10 ? "0" : "") + std::to_string(shown),
          {Colour::black, shown < 34 ? Colour::cyan : Colour::yellow}};
}

CellLook look_of_number(Face face) {
  constexpr std::array inks = {Colour::plain, Colour::blue,    Colour::green,
                               Colour::red,   Colour::magenta, Colour::yellow,
                               Colour::cyan,  Colour::plain,   Colour::plain};
  const int number = static_cast<int>(face);
  if (number == 0) return {"."};
  return {std::to_string(number), {.ink = inks[number], .bold = true}};
}

class PlayableMinesweeper final : public Playable {
 public:
  PlayableMinesweeper(minesweeper::SavedGame saved, const Search& search)
      : state_(std::move(saved.state)), seconds_before_(saved.seconds) {
    limits_.time = search.query.time;
    if (search.options.memory != 0) limits_.memory = search.options.memory;
    wind_clock();
  }

  bool over() const override { return state_.status() != minesweeper::Status::active; }
  Setup setup() const override { return minesweeper::setup_of({state_, seconds()}); }

  std::string status() const override {
    const bool won = state_.status() == minesweeper::Status::won;
    const std::string counters = "Mines left: " + std::to_string(won ? 0 : state_.mines_left()) +
                                 "  Time: " + std::to_string(seconds()) + "s  ";
    if (won) return counters + "You won!";
    if (over())
      return counters + "You lost: " + minesweeper::name_of(*state_.exploded()) + " was a mine.";
    return counters + "Cell: " + minesweeper::name_of(cursor_);
  }

  terminal::BoardLook look() const override {
    return {.size = state_.size(),
            .cell_width = odds_ && !over() ? 2 : 1,
            .tight = true,
            .cell = [this](Cell cell) { return look_of(cell); },
            .column_label = column_letters,
            .row_label = [](Row row) { return std::to_string(row.index + 1); },
            .cursor = cursor_};
  }

  std::string commands() const override {
    return "Type a cell such as c3 to uncover it, or flag c3, hint, odds";
  }

  Result<void> obey(std::string_view line, Host& host) override {
    std::string text = detail::lowercase(line);
    if (text == "hint") return hint(host);
    if (text.starts_with("flag ")) text = '!' + std::string(detail::trim(text.substr(5)));
    Result<void> done;
    if (text == "odds") {
      done = toggle_odds(host);
    } else if (const Result<Move> move = minesweeper::parse_move(text, state_.size())) {
      done = make(*move, host);
    } else {
      return move.error();
    }
    if (done && !over()) host.show_board();
    return done;
  }

  std::string keys() const override {
    return "Arrows  Enter: uncover  Space: flag  h: hint  o: odds  Ctrl-S: save  Esc: quit";
  }

  Result<void> press(const terminal::Input& input, std::optional<Cell> clicked,
                     Host& host) override {
    if (cheat_.swallows(input)) return {};
    cursor_ = clicked.value_or(moved_cursor(input, cursor_, state_.size()).value_or(cursor_));
    if (input.is(Key::enter) || (clicked && input.key == Key::click)) {
      return make({Move::Kind::uncover, cursor_}, host);
    }
    if (input.is(' ') || clicked) return make({Move::Kind::flag, cursor_}, host);
    if (input.is('h') || input.is('?')) return hint(host);
    if (input.is('o')) return toggle_odds(host);
    return {};
  }

 private:
  int seconds() const {
    if (!running_since_) return seconds_before_;
    const auto since = std::chrono::floor<std::chrono::seconds>(Clock::now() - *running_since_);
    return seconds_before_ + static_cast<int>(since.count());
  }

  /// The clock runs from the first uncovering to the end.
  void wind_clock() {
    if (over()) {
      seconds_before_ = seconds();
      running_since_.reset();
    } else if (!running_since_ && !state_.view().first_click) {
      running_since_ = Clock::now();
    }
  }

  Result<void> make(Move move, Host& host) {
    Result<minesweeper::State> next = state_.after(move);
    if (!next) return next.error();
    state_ = *std::move(next);
    cursor_ = move.cell;
    wind_clock();
    return odds_ && !over() && move.kind == Move::Kind::uncover ? refresh_odds(host)
                                                                : Result<void>{};
  }

  Result<Analysis> analysed(Host& host, bool for_a_move) const {
    std::optional<Result<Analysis>> found;
    host.wait_for([&](const std::atomic<bool>& stop) {
      minesweeper::AnalysisOptions options = limits_;
      options.stop = &stop;
      if (!for_a_move) options.search_layouts = 0;
      found = analyse(state_.view(), options);
    });
    if (*found && (*found)->probabilities.size() != state_.size()) {
      return Error{"The odds could not be worked out in time; --time allows longer."};
    }
    return *std::move(found);
  }

  Result<void> refresh_odds(Host& host) {
    Result<Analysis> analysis = analysed(host, false);
    odds_.reset();
    if (!analysis) return analysis.error();
    odds_ = std::move(analysis->probabilities);
    return {};
  }

  Result<void> toggle_odds(Host& host) {
    if (std::exchange(odds_, std::nullopt)) return {};
    Result<void> done = refresh_odds(host);
    if (done) host.say("The chance of a mine in percent. ok: safe  **: a mine");
    return done;
  }

  std::string why_safe(Cell cell) const {
    const std::vector<Cell> numbers = minesweeper::numbers_that_clear(state_.view(), cell);
    if (numbers.empty()) return "That takes the whole board and the count of mines.";
    std::string text = "A mine there would not fit";
    for (const Cell& number : numbers) {
      text += &number == &numbers.front() ? "" : &number == &numbers.back() ? " and" : ",";
      text += " the " + std::to_string(static_cast<int>(state_.face(number))) + " at " +
              minesweeper::name_of(number);
    }
    return text + '.';
  }

  Result<void> hint(Host& host) {
    const Result<Analysis> analysis = analysed(host, true);
    if (!analysis) return analysis.error();
    if (!analysis->best_move) return Error{"Only mines are left."};
    cursor_ = *analysis->best_move;
    const double risk = state_.view().first_click ? 0 : analysis->probabilities.at(cursor_).value();
    std::string advice = "Hint: " + minesweeper::name_of(cursor_);
    advice += risk == 0 ? " is safe."
                        : " is the best guess, with a " + std::to_string(percent(risk)) +
                              "% chance of a mine.";
    if (risk == 0 && !state_.view().first_click) advice += ' ' + why_safe(cursor_);
    if (risk > 0 && analysis->win_probability) {
      advice += " Best play wins " + std::to_string(percent(*analysis->win_probability)) + "%.";
    }
    if (state_.face(cursor_) == Face::flag) advice += " Take its flag away first.";
    host.say(advice);
    return {};
  }

  CellLook look_of(Cell cell) const {
    const Face face = state_.face(cell);
    if (is_number(face)) return look_of_number(face);
    const terminal::Style alarm{.ink = Colour::red, .bold = true};
    const bool mine = state_.has_mine(cell);
    if (over()) {
      if (cell == state_.exploded()) return {"@", {Colour::white, Colour::red, true}};
      if (face == Face::flag) return {mine ? "!" : "x", alarm};
      return mine ? CellLook{"*", alarm} : CellLook{"?"};
    }
    if (cheat_.on() && cell == cursor_ && mine) return {"$", alarm};
    if (face == Face::flag) return {"!", alarm};
    return odds_ ? look_of_odds(odds_->at(cell).value()) : CellLook{"?"};
  }

  minesweeper::State state_;
  int seconds_before_;
  std::optional<Clock::time_point> running_since_;
  minesweeper::AnalysisOptions limits_;
  std::optional<Grid<std::optional<double>>> odds_;
  Cell cursor_;
  Cheat cheat_;
};

}  // namespace

Result<std::unique_ptr<Playable>> minesweeper_screen(const Setup& setup, std::uint64_t seed,
                                                     const Search& search) {
  Result<minesweeper::SavedGame> saved = minesweeper::resume(setup, seed);
  if (!saved) return saved.error();
  return {std::make_unique<PlayableMinesweeper>(*std::move(saved), search)};
}

}  // namespace gamesolve::cli
