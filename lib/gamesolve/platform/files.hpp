#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gamesolve/core/result.hpp"

// Failures here are Fault::system, and name the file and the system's reason.
namespace gamesolve::platform {

/// An open file, without a buffer.
class File {
 public:
  static Result<File> open(const std::string& path);
  /// Makes the file if it is missing. Writes go to its end.
  static Result<File> append_to(const std::string& path);
  static File standard_input();
  static File standard_output();
  static File standard_error();

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  /// Waits for some bytes and gives their number: 0 at the end, and after Ctrl-C.
  Result<std::size_t> read(std::span<char> into) const;
  /// Fills `into` from a place in a regular file, as far as that goes, and gives the number.
  Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) const;
  /// Whether read() would return within so many milliseconds.
  bool ready(int milliseconds = 0) const;
  Result<void> write(std::string_view bytes) const;
  Result<void> write_bytes(std::span<const std::byte> bytes) const;
  /// Waits until what was written is on the disk.
  Result<void> sync() const;
  Result<void> truncate(std::uint64_t size) const;
  /// Nothing unless it is a regular file.
  std::optional<std::uint64_t> size() const;
  /// False if another process has the lock. It lasts until the file is closed.
  bool try_lock() const;
  bool is_terminal() const;

 private:
  friend class MappedFile;
  friend class Replacement;
  File(int descriptor, std::string name);

  int descriptor_ = -1;
  std::string name_;
};

/// New contents for a path. The earlier file stays whole unless and until commit() succeeds.
/// It keeps its owner and permissions, and a link stays a link. A device or a pipe is written
/// directly.
class Replacement {
 public:
  static Result<Replacement> begin(const std::string& path);
  Replacement(Replacement&& other) noexcept;
  ~Replacement();

  const File& file() const { return file_; }
  /// Without the wait, a power cut may leave the new contents damaged.
  Result<void> commit(bool wait_for_disk = true);

 private:
  Replacement(File file, std::string target, std::string draft);

  File file_;
  std::string target_;  ///< empty for a device or a pipe
  std::string draft_;   ///< empty while the new file has no name
};

/// A file's bytes, read from the disk only as they are touched.
class MappedFile {
 public:
  static Result<MappedFile> open(const std::string& path);
  MappedFile(MappedFile&& other) noexcept;
  ~MappedFile();

  std::span<const std::byte> bytes() const { return bytes_; }

 private:
  explicit MappedFile(std::span<const std::byte> bytes) : bytes_(bytes) {}

  std::span<const std::byte> bytes_;
};

/// Whether `written` is the regular file `read`, under any name. `-` is standard input.
bool would_replace(const std::string& written, const std::string& read);

/// Whether two paths lead to one place, even if no file is there yet.
bool same_destination(const std::string& one, const std::string& other);

/// `$XDG_CACHE_HOME/gamesolve` or `~/.cache/gamesolve`, which may not exist yet.
std::optional<std::string> cache_directory();

}  // namespace gamesolve::platform
