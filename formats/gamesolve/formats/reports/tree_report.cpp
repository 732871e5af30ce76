#include "gamesolve/formats/reports/tree_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

/// As problemists number them: the side that begins has `1.`, and the other `1...`.
struct Numbering {
  Player first;
  int number = 1;

  std::string label(Player side) const {
    return std::to_string(number) + (side == first ? ". " : "... ");
  }
  Numbering after(const Variation& played) const {
    const bool returns =
        played.side != first && !played.next.empty() && played.next[0].side == first;
    return {first, number + int{returns}};
  }
};

std::string lines_of(const std::vector<Variation>& variations, Numbering numbering, int indent);

/// What follows a move: on its line while there is no choice, and then indented.
std::string sequel(const Variation& played, Numbering numbering, int indent) {
  numbering = numbering.after(played);
  if (played.next.size() != 1) return '\n' + lines_of(played.next, numbering, indent + 2);
  const Variation& only = played.next.front();
  return "  " + numbering.label(only.side) + only.move + sequel(only, numbering, indent);
}

/// Defences that are met in the same way share a line.
std::string lines_of(const std::vector<Variation>& variations, Numbering numbering, int indent) {
  std::vector<std::pair<std::string, std::string>> groups;  // the sequel, and the moves
  for (const Variation& each : variations) {
    std::string rest = sequel(each, numbering, indent);
    const auto same = std::ranges::find(groups, rest, &std::pair<std::string, std::string>::first);
    if (same != groups.end()) {
      same->second += ", " + each.move;
    } else {
      groups.emplace_back(std::move(rest), numbering.label(each.side) + each.move);
    }
  }
  std::string text;
  for (const auto& [rest, moves] : groups) text += std::string(indent, ' ') + moves + rest;
  return text;
}

std::string try_line(const Try& failure) {
  constexpr std::size_t most_listed = 6;
  const std::vector<std::string>& all = failure.refutations;
  if (all.empty()) return fmt::format("  1. {}?  does not win\n", failure.move);
  if (all.size() == 1) return fmt::format("  1. {}?  1... {}!\n", failure.move, all.front());
  const std::vector listed(all.begin(),
                           all.begin() + static_cast<int>(std::min(all.size(), most_listed)));
  const std::string more =
      all.size() > most_listed ? fmt::format(" and {} more", all.size() - most_listed) : "";
  return fmt::format("  1. {}?  1... {}{}\n", failure.move, joined(listed, ", "), more);
}

Json json_of(const std::vector<Variation>& variations) {
  Json list = Json::array();
  for (const Variation& each : variations)
    list.push_back({{"move", each.move}, {"next", json_of(each.next)}});
  return list;
}

}  // namespace

std::string tree_text(const SolutionTree& tree, Player first) {
  std::string text;
  if (!tree.variations.empty())
    text = tree.is_lost || tree.variations.size() == 1 ? "\nSolution:\n" : "\nSolutions:\n";
  const bool defends = tree.is_lost;
  if (defends) text += lines_of(tree.variations, {first}, 2);
  for (const Variation& key : defends ? std::vector<Variation>() : tree.variations) {
    text += "  1. " + key.move + '!' + sequel(key, {first}, 2);
  }
  // A try proper has one refutation.
  std::vector<Try> tries = tree.tries;
  std::ranges::stable_partition(tries,
                                [](const Try& each) { return each.refutations.size() == 1; });
  if (!tries.empty()) text += "\nTries:\n";
  for (const Try& failure : tries) text += try_line(failure);
  return tree.is_whole ? text : text + "\nThe tree was cut short by a limit.\n";
}

std::string tree_json(const SolutionTree& tree) {
  Json tries = Json::array();
  for (const Try& each : tree.tries)
    tries.push_back({{"move", each.move}, {"refutations", each.refutations}});
  return json_text(
      {{"variations", json_of(tree.variations)}, {"tries", tries}, {"whole", tree.is_whole}});
}

}  // namespace gamesolve::detail
