#include "gamesolve/formats/text/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

UConverter* open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  return name.empty() ? nullptr : ucnv_open(name.c_str(), &status);
}

constexpr bool is_unusual_space(char32_t c) {
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

constexpr bool is_invisible(char32_t c) {
  return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060;
}

void append_tidy(std::string& text, std::string_view utf8) {
  const auto is_plain = [](char c) { return c != '\r' && (c & 0x80) == 0; };
  while (true) {
    const std::size_t run = std::ranges::find_if_not(utf8, is_plain) - utf8.begin();
    text += utf8.substr(0, run);
    utf8.remove_prefix(run);
    if (utf8.empty()) return;
    const char32_t c = take_character(utf8);
    if (c == '\r') {
      if (!utf8.starts_with('\n')) text += '\n';
    } else if (!is_invisible(c)) {
      append_utf8(text, is_unusual_space(c) ? U' ' : c);
    }
  }
}

void append_line(std::string& text, std::string_view bytes) {
  // Most of a line is ASCII, which needs no work.
  const auto is_high = [](char c) { return (c & 0x80) != 0; };
  const auto first = std::ranges::find_if(bytes, is_high);
  const auto last = std::find_if(bytes.rbegin(), std::reverse_iterator(first), is_high).base();
  const std::string_view part(first, last);
  text.append(bytes.begin(), first);
  // ICU's detector needs more words than a line has: it takes `Zoë,X X` in Latin-1 for UTF-16.
  if (is_utf8(part)) {
    append_tidy(text, part);
  } else {
    // In pieces, since a line may be as long as a file.
    constexpr std::size_t piece = 1 << 12;
    thread_local Decoder western("windows-1252");
    for (std::size_t at = 0; at < part.size(); at += piece) {
      std::string converted;
      western.append(converted, part.substr(at, piece));
      append_tidy(text, converted);
    }
  }
  text.append(last, bytes.end());
}

}  // namespace

Result<void> check_encoding(const std::string& name) {
  if (icu::LocalUConverterPointer(open_converter(name)).isValid()) return {};
  return Error{"unknown encoding " + in_quotes(name) +
                   "; give a name such as utf-8, utf-16le, windows-1251 or shift_jis",
               {},
               Fault::usage};
}

std::string wide_encoding_of(std::string_view first_bytes) {
  constexpr int without_evidence = 20;
  const std::string_view head = first_bytes.substr(0, 32);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), head.data(), static_cast<int>(head.size()), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (int i = 0; i < count && ucsdet_getConfidence(matches[i], &status) > without_evidence; ++i) {
    const std::string_view name = ucsdet_getName(matches[i], &status);
    if (name.starts_with("UTF-16")) return std::string(name);
  }
  return {};
}

Decoder::Decoder(const std::string& encoding)
    : from_(open_converter(encoding), ucnv_close), to_(open_converter("UTF-8"), ucnv_close) {
  if (!from_ || !to_) throw std::invalid_argument("cannot convert from " + encoding);
}

void Decoder::append(std::string& text, std::string_view bytes, bool last) {
  std::array<UChar, 1024> pivot;
  std::array<char, 4096> block;
  UChar* pivot_begin = pivot.data();
  UChar* pivot_end = pivot.data();
  const char* at = bytes.empty() ? "" : bytes.data();
  const char* const end = at + bytes.size();
  for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
    status = U_ZERO_ERROR;
    char* filled = block.data();
    ucnv_convertEx(to_.get(), from_.get(), &filled, block.data() + block.size(), &at, end,
                   pivot.data(), &pivot_begin, &pivot_end, pivot.data() + pivot.size(), 0,
                   static_cast<UBool>(last), &status);
    text.append(block.data(), filled);
  }
}

std::string tidy_text(std::string_view utf8) {
  std::string text;
  text.reserve(utf8.size());
  append_tidy(text, utf8);
  return text;
}

std::string decode_line(std::string_view bytes) {
  std::string text;
  text.reserve(2 * bytes.size());
  append_line(text, bytes);
  return text;
}

std::string decode_text(std::string_view bytes, const std::string& encoding) {
  std::string text;
  if (const std::string name = encoding.empty() ? wide_encoding_of(bytes) : encoding;
      !name.empty()) {
    Decoder(name).append(text, bytes);
    return tidy_text(text);
  }
  if (is_ascii(bytes)) return tidy_text(bytes);
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto end = std::ranges::find_if(bytes, [](char c) { return c == '\r' || c == '\n'; });
    const std::string_view line(bytes.begin(), end);
    append_line(text, line);
    bytes.remove_prefix(line.size());
    if (bytes.empty()) break;
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : 1);
    text += '\n';
  }
  return text;
}

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080808080808080U) == 0;
}

}  // namespace gamesolve::detail
