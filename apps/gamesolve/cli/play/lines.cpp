#include "gamesolve/cli/play/sitting.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/line_reader.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

class LineHost final : public SittingHost {
 public:
  LineHost(Sitting& sitting, Invocation& invocation)
      : SittingHost(sitting), invocation_(invocation) {}

  Result<void> run() {
    auto reader = detail::LineReader::open("-");
    if (!reader) return reader.error();
    if (!game().over()) {
      enter("help");
      show_board();
    }
    while (!game().over() && !leaving() && !invocation_.should_stop()) {
      if (game().solver_to_move()) {
        if (auto moved = game().move_solver(*this); !moved) return moved;
        keep_up();
        continue;
      }
      say(game().status());
      invocation_.flush();
      const std::optional<detail::Line> line = reader->next();
      if (!line) break;
      if (line->error) {
        explain(*line->error);
      } else {
        enter(line->text);
        keep_up();
      }
    }
    if (game().over()) {
      show_board();
      say(game().status());
    }
    return {};
  }

  void say(const std::string& sentence) override {
    invocation_.print(detail::printable(sentence) + '\n');
  }
  void show_board() override { invocation_.print(board_text(game().look(), invocation_.colour())); }
  bool wait_for(const Work& work) override {
    keep_up();
    invocation_.flush();
    work(platform::interrupted());
    return !platform::interrupted();
  }

 private:
  void note_failure(Fault fault) override { invocation_.note_fault(fault); }

  Invocation& invocation_;
};

}  // namespace

Result<void> play_in_lines(Sitting& sitting, Invocation& invocation) {
  return LineHost(sitting, invocation).run();
}

}  // namespace gamesolve::cli
