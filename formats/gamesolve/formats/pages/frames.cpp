#include "gamesolve/formats/pages/frames.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"

namespace gamesolve::detail {

std::size_t Frames::add(const Position& position, const std::vector<Cell>& marked,
                        const std::string& caption) {
  const std::string svg = draw_svg(position.picture(), marked);
  std::vector<std::size_t> runs;
  for (std::size_t begin = 0, end = 0; begin < svg.size(); begin = end) {
    // A closing tag stays with what it closes.
    do end = std::min(svg.find('<', end + 1), svg.size());
    while (svg.compare(end, 2, "</") == 0);
    const auto [tag, is_new] =
        tag_numbers_.try_emplace(svg.substr(begin, end - begin), tags_.size());
    if (is_new) tags_.push_back(tag->first);
    if (!runs.empty() && runs[runs.size() - 2] + runs.back() == tag->second) {
      ++runs.back();
    } else {
      runs.insert(runs.end(), {tag->second, 1});
    }
  }
  frames_.push_back({std::move(runs), caption});
  return frames_.size() - 1;
}

std::size_t Frames::add_move(const Position& before, const Successor& next) {
  const std::size_t frame = add(next.position, before.move_cells(next.move),
                                before.info().player_name(before.turn()) + " plays " + next.move +
                                    ". " + describe_status(next.position) + '.');
  frames_[frame].move = next.move;
  return frame;
}

void Frames::add_proof(const Proof& proof) {
  for (const Strategy& strategy : proof.strategies) add_strategy(proof, strategy);
}

/// Breadth first, as the proof was checked, so that the turn counter is the same.
void Frames::add_strategy(const Proof& proof, const Strategy& strategy) {
  struct Arrival {
    std::size_t frame;
    NodeId node;
    Position position;
  };
  roots_.push_back(add(proof.start, {}, describe_status(proof.start) + '.'));
  frames_.back().replies = proof.start.turn() == strategy.side;
  std::map<NodeId, std::vector<std::size_t>> choices;
  for (std::deque<Arrival> waiting = {{roots_.back(), strategy.root,
                                       proof.start.without_draw_rules()}};
       !waiting.empty(); waiting.pop_front()) {
    const auto& [from, node, position] = waiting.front();
    if (node == no_node) continue;
    const auto [known, is_new] = choices.try_emplace(node);
    for (const Branch& branch : is_new ? proof.branches_of(node) : std::span<const Branch>()) {
      const Successor next = *position.play(proof.names[branch.move]);
      const std::size_t frame = add_move(position, next);
      if (branch.next == no_node && branch.last_reply == MoveNames::none && !next.position.ending())
        frames_[frame].caption += " The draw is claimed.";
      frames_[frame].replies = next.position.turn() == strategy.side;
      known->second.push_back(frame);
      waiting.push_back({frame, branch.next, next.position});
      if (branch.last_reply == MoveNames::none) continue;
      const Successor last = *next.position.play(proof.names[branch.last_reply]);
      const std::size_t last_frame = add_move(next.position, last);
      frames_[frame].next = {last_frame};
    }
    frames_[from].next = known->second;
  }
}

std::string Frames::json() const {
  std::string text;
  JsonWriter json(text);
  json.begin_object().field("tags", tags_).field("roots", roots_).key("frames").begin_array();
  for (const Frame& frame : frames_) {
    json.begin_object().field("runs", frame.runs).field("caption", frame.caption);
    if (!frame.move.empty()) json.field("move", frame.move);
    if (!frame.next.empty()) json.field("next", frame.next).field("replies", frame.replies);
    json.end_object();
  }
  json.end_array().end_object();
  std::string safe;
  for (const char c : text) c == '<' ? safe += "\\u003c" : safe += c;
  return safe;
}

}  // namespace gamesolve::detail
