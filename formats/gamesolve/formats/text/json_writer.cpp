#include "gamesolve/formats/text/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_document.hpp"

namespace gamesolve::detail {
namespace {

constexpr auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };

/// Appends a short string that needs no escapes in one step, as nearly all of a batch's are.
bool append_plain(std::string& text, bool after_value, std::string_view content, bool is_key) {
  std::array<char, 96> buffer;
  if (content.size() > buffer.size() - 4) return false;
  char* end = buffer.data();
  if (after_value) *end++ = ',';
  *end++ = '"';
  for (const char c : content) {
    if (!is_plain(c)) return false;
    *end++ = c;
  }
  *end++ = '"';
  if (is_key) *end++ = ':';
  text.append(buffer.data(), end - buffer.data());
  return true;
}

}  // namespace

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (after_value_) text_ += ',';
  text_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::members_of(std::string_view object) {
  return object.size() > 2 ? raw(object.substr(1, object.size() - 2)) : *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  if (!append_plain(text_, after_value_, name, true)) {
    value(name);
    text_ += ':';
  }
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view content) {
  if (append_plain(text_, after_value_, content, false)) {
    after_value_ = true;
    return *this;
  }
  const auto needs_escape = [](char c) { return c == '"' || c == '\\' || c == '\t'; };
  if (std::ranges::any_of(content, needs_escape) || !is_printable(content)) {
    return raw(json_text(content));
  }
  open('"');
  text_ += content;
  return close('"');
}

JsonWriter& JsonWriter::value(double content) {
  if (!std::isfinite(content)) return value(nullptr);
  std::array<char, 32> buffer{};
  const std::string_view digits(buffer.data(),
                                std::to_chars(buffer.begin(), buffer.end(), content).ptr);
  raw(digits);
  if (digits.find_first_of(".e") == std::string_view::npos) text_ += ".0";
  return *this;
}

}  // namespace gamesolve::detail
