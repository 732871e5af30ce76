#include <deque>

#include "gamesolve/cli/play/sitting.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/platform/process.hpp"
#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::cli {
namespace {

using namespace std::chrono_literals;
using terminal::Key;
using terminal::Styled;

class ScreenHost final : public SittingHost {
 public:
  ScreenHost(Sitting& sitting, terminal::Terminal& terminal)
      : SittingHost(sitting), terminal_(terminal) {}

  Result<void> run() {
    while (!leaving() && (!game().over() || game().lingers())) {
      if (game().solver_to_move()) {
        if (auto moved = game().move_solver(*this); !moved) return moved;
        keep_up();
        draw();
        listen(0ms);
        continue;
      }
      if (typed_ahead_.empty()) {
        draw();
        listen(200ms);
      }
      if (typed_ahead_.empty()) continue;
      const terminal::Input input = typed_ahead_.front();
      typed_ahead_.pop_front();
      handle(input);
      keep_up();
    }
    return {};
  }

  const std::vector<std::string>& messages() const { return messages_; }

  void say(const std::string& sentence) override {
    if (std::exchange(messages_are_stale_, false)) messages_.clear();
    // A game that the solver plays alone would never stop adding to them.
    if (game().solver_to_move() && messages_.size() > 3) messages_.erase(messages_.begin());
    messages_.push_back(sentence);
  }
  void show_board() override {}

  bool wait_for(const Work& work) override {
    keep_up();
    std::atomic<bool> stop = false;
    detail::Task task([&] { work(stop); });
    while (!task.wait_for(30ms)) {
      draw(true);
      while (!leaving() && listen(0ms)) continue;
      stop = leaving();
    }
    task.join();
    return !leaving();
  }

 private:
  /// Queues a key, unless it is one that leaves at once. False if there was none.
  bool listen(std::chrono::milliseconds patience) {
    const terminal::Input input = terminal_.read(patience);
    if (input.key == Key::none) return false;
    const bool interrupt = input.is('c', terminal::control);
    if (interrupt) platform::interrupt_by_key();
    // Escape waits its turn behind keys typed ahead, since one of them may save the game. Pressed
    // twice, it does not.
    const bool next_up = typed_ahead_.empty() || typed_ahead_.back().is(Key::escape);
    if (interrupt || (input.is(Key::escape) && next_up)) {
      leave();
    } else {
      typed_ahead_.push_back(input);
    }
    return true;
  }

  void handle(const terminal::Input& input) {
    if (input.is(Key::escape)) return leave();
    // Moving about or typing leaves a hint on show, in a game where it has to be typed in.
    messages_are_stale_ = true;
    if (!game().typing()) messages_.clear();
    // The game sees every key, even this host's own, since any key breaks a sequence of them.
    explain(
        game().press(input, input.is_click() ? view_.cell_at(input.place) : std::nullopt, *this));
    if (input.is('s', terminal::control)) {
      messages_are_stale_ = true;
      save({});
    }
  }

  void draw(bool busy = false) {
    const Size window = terminal_.size();
    const terminal::BoardLook look = game().look();
    const auto add = [&](std::vector<Styled>& lines, const std::string& text,
                         terminal::Style style) {
      for (auto& line : terminal::wrapped(text, window.columns)) lines.push_back({line, style});
    };
    std::vector<Styled> above;
    add(above, game().status(), {.bold = true});
    std::vector<Styled> below;
    if (const auto typing = game().typing(); busy || typing) {
      below.push_back({busy ? "Thinking..." : "> " + *typing + '_'});
    }
    for (const std::string& message : messages_) add(below, message, {});
    std::vector<Styled> keys;
    add(keys, game().keys(), {.ink = terminal::Colour::cyan});

    // As the window shrinks the blank lines go first, then the keys. Then the board scrolls.
    above.resize(std::min<std::size_t>(above.size(), (window.rows + 2) / 4));
    const int board_rows = terminal::BoardView::extent(look).rows;
    const auto spare = [&] {
      return window.rows - static_cast<int>(above.size() + below.size() + keys.size());
    };
    if (spare() < std::min(board_rows, 8)) keys.clear();
    while (spare() < std::min(board_rows, window.rows / 3 + 1) && !below.empty()) below.pop_back();
    // This does not depend on the messages, so the board never moves under the mouse.
    const int gap = window.rows >= board_rows + 7 ? 1 : 0;

    terminal::Canvas canvas(window);
    int row = 0;
    const auto put = [&](const std::vector<Styled>& lines) {
      for (const Styled& line : lines) canvas.put({Row{row++}, Column{0}}, line.text, line.style);
    };
    put(above);
    row += gap;
    row += view_.draw(canvas, Row{row}, spare() - gap, look);
    if (spare() > board_rows + gap) ++row;
    put(below);
    row = window.rows - static_cast<int>(keys.size());
    put(keys);
    terminal_.show(canvas);
  }

  terminal::Terminal& terminal_;
  terminal::BoardView view_;
  std::deque<terminal::Input> typed_ahead_;
  std::vector<std::string> messages_;
  bool messages_are_stale_ = false;  ///< the next one replaces them
};

}  // namespace

Result<void> play_full_screen(Sitting& sitting, Invocation& invocation,
                              std::unique_ptr<terminal::Terminal> terminal) {
  ScreenHost host(sitting, *terminal);
  Result<void> outcome = host.run();
  const Size window = terminal->size();
  terminal.reset();
  invocation.print(board_text(sitting.game.look(), invocation.colour(), window));
  for (const std::string& line : host.messages()) invocation.print(detail::printable(line) + '\n');
  invocation.print(detail::printable(sitting.game.status()) + '\n');
  return outcome;
}

}  // namespace gamesolve::cli
