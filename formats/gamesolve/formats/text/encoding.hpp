#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "gamesolve/core/result.hpp"

struct UConverter;

// From bytes to text. ICU recognises the encoding and converts it.
namespace gamesolve::detail {

/// Fails unless ICU knows an encoding of that name.
Result<void> check_encoding(const std::string& name);

/// The kind of UTF-16 that a file with these first bytes is in. Empty for any other file, whose
/// lines can then be found before they are decoded.
std::string wide_encoding_of(std::string_view first_bytes);

/// Converts a stream to UTF-8, piece by piece.
class Decoder {
 public:
  /// Throws std::invalid_argument for a name that check_encoding() refuses.
  explicit Decoder(const std::string& encoding);

  void append(std::string& text, std::string_view bytes, bool last = true);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  Converter from_;
  Converter to_;
};

/// Valid UTF-8 with `\n` line ends and plain spaces, and without invisible marks.
std::string tidy_text(std::string_view utf8);

/// The tidy text of one line of a file that is not UTF-16. Each line is recognised by itself, since
/// ASCII at the head of a stream says nothing about the rest.
std::string decode_line(std::string_view bytes);

/// The tidy text of a whole file. Without an `encoding`, ICU recognises it.
std::string decode_text(std::string_view bytes, const std::string& encoding = {});

bool is_ascii(std::string_view text);

}  // namespace gamesolve::detail
