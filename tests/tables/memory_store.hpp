#pragma once

#include <algorithm>
#include <map>
#include <mutex>

#include "gamesolve/search/table_store.hpp"

namespace gamesolve::test {

/// A store whose bytes a test can see and spoil.
class MemoryStore final : public TableStore {
 public:
  std::map<std::string, std::vector<std::byte>> files;
  bool read_only = false;
  int writes = 0;
  mutable std::size_t bytes_read = 0;

  Result<std::vector<Item>> list() const override {
    const std::lock_guard lock(mutex_);
    std::vector<Item> items;
    items.reserve(files.size());
    for (const auto& [name, bytes] : files) items.push_back({name, bytes.size()});
    return items;
  }

  bool read(const std::string& name, std::uint64_t offset,
            std::span<std::byte> into) const override {
    const std::lock_guard lock(mutex_);
    const auto file = files.find(name);
    if (file == files.end() || offset + into.size() > file->second.size()) return false;
    std::copy_n(file->second.data() + offset, into.size(), into.data());
    bytes_read += into.size();
    return true;
  }

  Result<void> write(const std::string& name, std::span<const std::byte> head,
                     std::span<const std::byte> body) override {
    const std::lock_guard lock(mutex_);
    if (read_only) return Error{"read only", {}, Fault::system};
    std::vector<std::byte>& file = files[name];
    file.assign(head.begin(), head.end());
    file.insert(file.end(), body.begin(), body.end());
    ++writes;
    return {};
  }

  Result<void> remove(const std::string& name) override {
    const std::lock_guard lock(mutex_);
    files.erase(name);
    return {};
  }

 private:
  mutable std::mutex mutex_;
};

}  // namespace gamesolve::test
