#include "gamesolve/formats/text/line_reader.hpp"

#include <algorithm>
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

}  // namespace

LineReader::LineReader(platform::File file, std::string name, std::size_t limit)
    : file_(std::move(file)), name_(std::move(name)), limit_(limit) {}

Result<LineReader> LineReader::open(const std::string& path, std::size_t limit,
                                    const std::string& encoding) {
  Result<platform::File> file = open_input(path);
  if (!file) return file.error();
  LineReader reader(*std::move(file), input_name(path), limit);
  reader.encoding_known_ = !encoding.empty();
  if (reader.encoding_known_) reader.decoder_.emplace(encoding);
  return reader;
}

std::uint64_t LineReader::bytes_consumed() const {
  const std::uint64_t consumed = dropped_ + begin_;
  if (!decoder_ || consumed == 0) return consumed;
  const double share =
      static_cast<double>(consumed) / static_cast<double>(dropped_ + buffer_.size());
  return static_cast<std::uint64_t>(share * static_cast<double>(bytes_read_));
}

bool LineReader::find_line_end() {
  if (!encoding_known_) return false;
  for (; scanned_ < buffer_.size(); ++scanned_) {
    const char c = buffer_[scanned_];
    if (std::exchange(after_return_, false) && c == '\n') {
      ++begin_;
    } else if (c == '\n' || c == '\r') {
      return true;
    } else {
      scanned_ += length_before_end(std::string_view(buffer_).substr(scanned_ + 1));
    }
  }
  return false;
}

std::string_view LineReader::peek_bytes(std::size_t count) {
  constexpr std::size_t block = 1 << 16;
  while (peeked_.size() - peeked_begin_ < count && !peeked_all_) {
    peeked_.erase(0, std::exchange(peeked_begin_, 0));
    const std::size_t kept = peeked_.size();
    peeked_.resize(kept + block);
    const Result<std::size_t> got = file_.read({peeked_.data() + kept, block});
    if (!got) failure_ = got.error();
    peeked_.resize(kept + (got ? *got : 0));
    peeked_all_ = peeked_.size() == kept;
  }
  return std::string_view(peeked_).substr(peeked_begin_);
}

std::string LineReader::take_bytes(std::size_t count) {
  const std::string_view bytes = peek_bytes(count).substr(0, count);
  dropped_ += bytes.size();
  if (bytes.size() == peeked_.size()) return std::exchange(peeked_, {});
  peeked_begin_ += bytes.size();
  return std::string(bytes);
}

Result<std::size_t> LineReader::read(std::span<char> into) {
  if (peeked_begin_ < peeked_.size()) {
    const std::size_t count = peeked_.copy(into.data(), into.size(), peeked_begin_);
    peeked_begin_ += count;
    return count;
  }
  if (failure_) return *failure_;
  if (peeked_all_) return 0;
  return file_.read(into);
}

Result<void> LineReader::fill() {
  constexpr std::size_t block = 1 << 16;
  buffer_.erase(0, begin_);
  dropped_ += begin_;
  scanned_ -= std::exchange(begin_, 0);

  std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  const Result<std::size_t> count = read({buffer_.data() + kept, block});
  buffer_.resize(kept + (count ? *count : 0));
  bytes_read_ += buffer_.size() - kept;
  ended_ = buffer_.size() == kept;
  if (!encoding_known_ && (ended_ || buffer_.size() >= 2)) {
    encoding_known_ = true;
    if (const std::string wide = wide_encoding_of(buffer_); !wide.empty()) decoder_.emplace(wide);
    kept = 0;
  }
  if (decoder_) {
    const std::string bytes = buffer_.substr(kept);
    buffer_.resize(kept);
    decoder_->append(buffer_, bytes, ended_);
  }
  if (!count) return count.error();
  return {};
}

bool LineReader::would_wait() {
  if (peeked_all_) return false;
  while (peeked_begin_ < peeked_.size() && !find_line_end()) (void)fill();
  return !ended_ && (skipping_ || !find_line_end());
}

std::optional<Line> LineReader::next() {
  while (!platform::interrupted()) {
    const bool whole = find_line_end();
    const bool too_long = scanned_ - begin_ > limit_;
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
      after_return_ = buffer_[scanned_] == '\r';
      ++scanned_;
    }
    begin_ = scanned_;
    if (std::exchange(skipping_, !whole)) continue;

    if (number_ < std::numeric_limits<int>::max()) ++number_;
    if (too_long) {
      return Line{{}, number_, too_large("line", limit_, {number_, 1})};
    }
    if (!is_ascii(text)) text = decoded_ = decoder_ ? tidy_text(text) : decode_line(text);
    return Line{text, number_, {}, whole};
  }
  return std::nullopt;
}

}  // namespace gamesolve::detail
