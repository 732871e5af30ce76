#include "gamesolve/formats/records/annotations.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve {

const Token* Annotations::tag(std::string_view name) const {
  const auto found = std::ranges::find_if(
      tags, [&](const Tag& each) { return detail::same_letters(each.name, name); });
  return found == tags.end() ? nullptr : &found->value;
}

void Annotations::add_tag(std::string_view name, Token value) {
  for (Tag& each : tags) {
    if (!detail::same_letters(each.name, name)) continue;
    if (each.value != value) each.value.text += "; " + value.text;
    return;
  }
  tags.push_back({std::string(name), std::move(value)});
}

void Annotations::add_comment(int ply, std::string_view text) {
  std::string comment = "{";
  for (const char c : detail::trim(text)) {
    const bool is_blank = c == ' ' || c == '\t' || c == '\n';
    if (!is_blank || comment.back() != ' ') comment += is_blank ? ' ' : c == '}' ? ')' : c;
  }
  if (comment.size() > 1) add_note(ply, comment + '}');
}

void Annotations::add_glyph(int ply, std::string_view glyph) {
  add_note(ply, glyph);
}

void Annotations::add_variation(int ply, const std::vector<std::string>& moves,
                                std::string_view comment) {
  if (moves.empty()) return add_comment(ply, comment);
  add_note(ply, "(");
  for (const std::string& move : moves) add_note(ply, move);
  add_comment(ply, comment);
  add_note(ply, ")");
}

void Annotations::add_note(int ply, std::string_view text) {
  std::string& note = notes[ply];
  if (!note.empty() && note.back() != '(' && text != ")") note += ' ';
  note += text;
}

}  // namespace gamesolve
