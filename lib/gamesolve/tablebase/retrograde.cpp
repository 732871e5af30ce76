#include "gamesolve/tablebase/retrograde.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <numeric>
#include <optional>
#include <utility>

#include "gamesolve/platform/thread_pool.hpp"

// Retrograde analysis. Each state is first given what its exits lead to. Then the codes are taken
// in rising order: the states that end in n plies tell their predecessors, which settles all that
// end in n + 1. Whatever is still open when no code is left is a tie.
namespace gamesolve::detail {
namespace {

/// Less work than this would not repay starting a thread.
constexpr std::size_t blocks_for_a_thread = 32;

std::size_t in_whole_blocks(std::size_t size) {
  return blocks_in(size) * block_size;
}
std::size_t frontier_bytes(std::size_t size) {
  return in_whole_blocks(size) / 8;
}
std::size_t scratch_bytes(std::size_t size) {
  return frontier_bytes(size) + in_whole_blocks(size) + blocks_in(size) * (max_code + 1);
}

Error failure_to_build(const MaterialPair& pair, const std::string& reason) {
  return {"cannot build the table " + pair.front().name + ": " + reason, {}, Fault::system};
}

/// One class of the pair.
struct Part {
  explicit Part(const MaterialClass& material)
      : solved{Pages(in_whole_blocks(material.size)), {}}, scratch(scratch_bytes(material.size)) {
    if (solved.codes.data() == nullptr || scratch.data() == nullptr) throw std::bad_alloc();
    if (material.size >= std::size_t{2} << 20) {
      solved.codes.prefer_huge_pages();
      scratch.prefer_huge_pages();
    }
    sheet.size = material.size;
    sheet.codes = reinterpret_cast<Code*>(solved.codes.data());
    sheet.frontier = reinterpret_cast<std::uint64_t*>(scratch.data());
    sheet.open = reinterpret_cast<std::uint8_t*>(scratch.data() + frontier_bytes(sheet.size));
    sheet.marks = sheet.open + in_whole_blocks(sheet.size);
  }

  SolvedClass solved;
  Pages scratch;
  std::unique_ptr<Sweeper> sweeper;  ///< for the run in hand
  Sheet sheet;
};

/// A bit for each of 64 entries that has `code`.
std::uint64_t matches(const Code* codes, int code) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101010101010101U;
  std::uint64_t bits = 0;
  for (int at = 0; at < 64; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, codes + at, 8);
    word ^= ones * code;
    const std::uint64_t zero_bytes = ~(((word & ones * 0x7F) + ones * 0x7F) | word) & ones * 0x80;
    bits |= zero_bytes * 0x0002040810204081U >> 56 << at;
  }
  return bits;
}

/// Puts a block's entries that have `code` in the frontier, and counts them.
std::size_t gather(Sheet sheet, std::size_t block, int code) {
  std::size_t count = 0;
  const std::size_t end = (block + 1) * block_size;
  for (std::size_t first = block * block_size; first < end; first += 64) {
    const void* found = std::memchr(sheet.codes + first, code, end - first);
    if (found == nullptr) break;
    first = (static_cast<const Code*>(found) - sheet.codes) / 64 * 64;
    std::uint64_t bits = matches(sheet.codes + first, code);
    if (is_win(code)) {
      for (auto rest = bits; rest != 0; rest &= rest - 1) {
        sheet.open[first + std::countr_zero(rest)] = 0;
      }
    } else {
      // Where an entry is still open, its exits lose but some quiet move holds out for longer.
      const std::uint64_t early = bits & ~matches(sheet.open + first, 0);
      for (auto rest = early; rest != 0; rest &= rest - 1) {
        sheet.codes[first + std::countr_zero(rest)] = 0;
      }
      bits ^= early;
    }
    sheet.frontier[first / 64] = bits;
    count += std::popcount(bits);
  }
  return count;
}

}  // namespace

class Retrograde::Passes {
 public:
  explicit Passes(const MaterialPair& pair) : entries_(entries_in(pair)) {
    for (const MaterialClass& material : pair) parts_.emplace_back(material);
  }

  bool run(std::span<const Code* const> finished, int threads,
           const std::function<bool(double)>& go_on) {
    threads_ = threads;
    go_on_ = &go_on;
    stopped_ = false;
    // Each part has a round of seeding, and then one for each code.
    for (; round_ < parts_.size() * (max_code + 1); ++round_) {
      const std::size_t which = round_ % parts_.size();
      const int code = static_cast<int>(round_ / parts_.size());
      Part& twin = parts_[parts_.size() - 1 - which];
      if (!(code == 0 ? seed(parts_[which], finished) : settle(parts_[which], twin, code)))
        return false;
    }
    return true;
  }

 private:
  friend Retrograde;

  bool seed(Part& part, std::span<const Code* const> finished) {
    blocks_.resize(blocks_in(part.sheet.size));
    std::iota(blocks_.begin(), blocks_.end(), 0);
    const auto states = sum_over_blocks([&](std::size_t block) {
      steps_ += std::min(block_size, part.sheet.size - block * block_size);
      return part.sweeper->seed(part.sheet, block, finished);
    });
    if (states) part.solved.totals.ties = *states;
    return states.has_value();
  }

  // Two passes, because a class may be its own twin and must not change while it is scanned.
  bool settle(Part& part, Part& twin, int code) {
    // Spreading marks only higher codes, so after a stop the same blocks are found again.
    blocks_.clear();
    for (std::size_t block = 0; block < blocks_in(part.sheet.size); ++block) {
      if (part.sheet.mark(code, block) != 0) blocks_.push_back(block);
    }
    if (gathered_ == 0) {
      const auto found =
          sum_over_blocks([&](std::size_t block) { return gather(part.sheet, block, code); });
      if (!found) return false;
      gathered_ = *found;
    }
    if (gathered_ == 0) return true;
    if (code == max_code) throw std::length_error("a win is too long for a table");
    const bool shared = helpers() > 0;
    const auto spread = [&](std::size_t block) {
      part.sweeper->spread(part.sheet, block, code, twin.sheet, shared);
      return 0;
    };
    if (!sum_over_blocks(spread)) return false;
    const std::size_t count = std::exchange(gathered_, 0);
    steps_ += count;
    TableTotals& totals = part.solved.totals;
    totals.ties -= count;
    (is_win(code) ? totals.wins : totals.losses) += count;
    (is_win(code) ? totals.longest_win : totals.longest_loss) = code - 1;
    return true;
  }

  int helpers() const {
    return std::min(threads_, static_cast<int>(blocks_.size() / blocks_for_a_thread)) - 1;
  }

  /// Adds up `work` over `blocks_`, on all threads. If it is stopped first it gives nothing, and
  /// the next call does the rest.
  std::optional<std::size_t> sum_over_blocks(const std::function<std::size_t(std::size_t)>& work) {
    constexpr std::size_t batch = 8;
    run_in_parallel(helpers() + 1, stopped_, [&](int thread) {
      for (std::size_t at = 0; !stopped_ && (at = next_.fetch_add(batch)) < blocks_.size();) {
        std::size_t subtotal = 0;
        for (const std::size_t end = std::min(at + batch, blocks_.size()); at < end; ++at) {
          subtotal += work(blocks_[at]);
        }
        sum_ += subtotal;
        if (thread == 0 && !(*go_on_)(fraction_done())) stopped_ = true;
      }
    });
    if (next_ < blocks_.size()) return std::nullopt;
    next_ = 0;
    return sum_.exchange(0);
  }

  double fraction_done() const {
    return static_cast<double>(steps_) / static_cast<double>(2 * entries_);
  }

  std::size_t entries_;
  std::vector<Part> parts_;
  std::size_t round_ = 0;
  std::size_t gathered_ = 0;
  std::atomic<std::size_t> steps_ = 0;

  // The pass in hand:
  std::vector<std::size_t> blocks_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> sum_ = 0;

  // The run in hand:
  int threads_ = 1;
  const std::function<bool(double)>* go_on_ = nullptr;
  std::atomic<bool> stopped_ = false;
};

std::size_t memory_to_solve(const MaterialPair& pair) {
  std::size_t bytes = 0;
  for (const MaterialClass& one : pair)
    bytes += in_whole_blocks(one.size) + scratch_bytes(one.size);
  return bytes;
}

Retrograde::Retrograde(MaterialPair pair)
    : pair_(std::move(pair)), passes_(std::make_unique<Passes>(pair_)) {}

Retrograde::~Retrograde() = default;

Result<std::unique_ptr<Retrograde>> Retrograde::begin(const MaterialPair& pair) {
  try {
    return std::unique_ptr<Retrograde>(new Retrograde(pair));
  } catch (const std::bad_alloc&) {
    return failure_to_build(pair, "out of memory");
  }
}

Result<bool> Retrograde::run(const TablebaseRules& rules, std::span<const Code* const> finished,
                             int threads, const std::function<bool(double)>& go_on) {
  try {
    for (std::size_t i = 0; i < pair_.size(); ++i)
      passes_->parts_[i].sweeper = rules.sweeper(pair_[i].material);
    const bool solved = passes_->run(finished, threads, go_on);
    // A paused analysis may outlast these rules.
    for (Part& part : passes_->parts_) part.sweeper.reset();
    return solved;
  } catch (const std::bad_alloc&) {
    return failure_to_build(pair_, "out of memory");
  } catch (const std::exception& problem) {
    return failure_to_build(pair_, problem.what());
  }
}

std::vector<SolvedClass> Retrograde::take_classes() {
  std::vector<SolvedClass> solved;
  solved.reserve(pair_.size());
  for (Part& part : passes_->parts_) solved.push_back(std::move(part.solved));
  return solved;
}

Retrograde::Place Retrograde::place() const {
  const Passes& passes = *passes_;
  Place place{passes.round_, passes.gathered_, passes.steps_, passes.next_, passes.sum_};
  for (std::size_t i = 0; i < pair_.size(); ++i) place.totals[i] = passes.parts_[i].solved.totals;
  return place;
}

std::vector<std::span<std::byte>> Retrograde::arrays() const {
  std::vector<std::span<std::byte>> all;
  for (const Part& part : passes_->parts_) {
    for (const Pages* pages : {&part.solved.codes, &part.scratch})
      all.emplace_back(pages->data(), pages->size());
  }
  return all;
}

void Retrograde::go_to(const Place& place) {
  Passes& passes = *passes_;
  passes.round_ = place.round;
  passes.gathered_ = place.gathered;
  passes.steps_ = place.steps;
  passes.next_ = place.next;
  passes.sum_ = place.sum;
  for (std::size_t i = 0; i < pair_.size(); ++i) passes.parts_[i].solved.totals = place.totals[i];
}

}  // namespace gamesolve::detail
