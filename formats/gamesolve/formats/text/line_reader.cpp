#include "gamesolve/formats/text/line_reader.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

/// How much of `bytes` surely holds no line end. It looks only a little ahead, or a file with one
/// kind of end would be searched to its last byte for the other, line after line.
std::size_t length_before_end(std::string_view bytes) {
  bytes = bytes.substr(0, 256);
  bytes = bytes.substr(0, bytes.find('\n'));
  return std::min(bytes.find('\r'), bytes.size());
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

}  // namespace

LineReader::LineReader(platform::File file, std::string name, std::size_t limit)
    : file_(std::move(file)), name_(std::move(name)), limit_(limit) {}

Result<LineReader> LineReader::open(const std::string& path, std::size_t limit) {
  Result<platform::File> file = open_input(path);
  if (!file) return file.error();
  return LineReader(*std::move(file), input_name(path), limit);
}

char LineReader::ascii_at(std::size_t at) const {
  if (encoding_ == Encoding::bytes) return buffer_[at];
  const std::size_t low = encoding_ == Encoding::utf16_little ? 0 : 1;
  return buffer_[at + 1 - low] == 0 ? buffer_[at + low] : '?';
}

bool LineReader::find_line_end() {
  if (!encoding_) return false;
  for (const std::size_t step = unit(); scanned_ + step <= buffer_.size(); scanned_ += step) {
    const char c = ascii_at(scanned_);
    if (std::exchange(after_return_, false) && c == '\n') {
      begin_ += step;
    } else if (c == '\n' || c == '\r') {
      return true;
    } else if (step == 1) {
      scanned_ += length_before_end(std::string_view(buffer_).substr(scanned_ + 1));
    }
  }
  return false;
}

Result<void> LineReader::fill() {
  constexpr std::size_t block = 1 << 16;
  buffer_.erase(0, begin_);
  dropped_ += begin_;
  scanned_ -= std::exchange(begin_, 0);
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  const Result<std::size_t> count = file_.read({buffer_.data() + kept, block});
  buffer_.resize(kept + (count ? *count : 0));
  ended_ = buffer_.size() == kept;
  if (!encoding_ && (ended_ || buffer_.size() >= 2)) encoding_ = encoding_of(buffer_);
  if (!count) return count.error();
  return {};
}

bool LineReader::would_wait() {
  return !ended_ && (skipping_ || !find_line_end());
}

std::optional<Line> LineReader::next() {
  while (!platform::interrupted()) {
    const bool whole = find_line_end();
    const bool too_long = scanned_ - begin_ > limit_ * unit();
    if (!whole && !too_long && !ended_) {
      if (Result<void> filled = fill(); !filled) {
        begin_ = scanned_ = buffer_.size();
        return Line{{}, number_, filled.error()};
      }
      continue;
    }
    if (!whole && !too_long) scanned_ = buffer_.size();
    std::string_view text(buffer_.data() + begin_, scanned_ - begin_);
    if (!whole && text.empty()) break;
    if (whole) {
      after_return_ = ascii_at(scanned_) == '\r';
      scanned_ += unit();
    }
    begin_ = scanned_;
    if (std::exchange(skipping_, !whole)) continue;

    if (number_ < std::numeric_limits<int>::max()) ++number_;
    if (too_long) {
      return Line{{}, number_, too_large("line", limit_, {number_, 1})};
    }
    if (unit() > 1 || !is_ascii(text)) {
      text = decoded_ = decode_text(text, *encoding_);
    }
    return Line{text, number_, {}, whole};
  }
  return std::nullopt;
}

}  // namespace gamesolve::detail
