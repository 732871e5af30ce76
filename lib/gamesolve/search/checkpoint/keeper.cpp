#include "gamesolve/search/checkpoint/keeper.hpp"

#include <algorithm>
#include <string_view>

namespace gamesolve::detail::checkpoint {
namespace {

constexpr std::string_view subject_record = "subject";
constexpr std::string_view ledger_record = "bounds";

/// What each part may write: about as much as takes a hundredth of the time between saves.
std::size_t allowance_for(Seconds interval) {
  constexpr double megabyte = 1 << 20;
  return static_cast<std::size_t>(std::clamp(16 * interval.count(), 4.0, 256.0) * megabyte);
}

}  // namespace

Keeper::Keeper(const Query& query, const Position& root, AnyEngine& engine, ThreatSpace* threats,
               Monitor& monitor)
    : query_(query), monitor_(monitor), subject_(root, engine), parts_(engine.savables(root)) {
  if (threats != nullptr) parts_.merge(threats->savables());
}

Seconds Keeper::interval() const {
  return query_.checkpoint_every.value_or(std::chrono::minutes(5));
}

Keeper::Totals Keeper::totals(std::uint64_t running) const {
  return {earlier_.nodes + monitor_.nodes + running, earlier_.seconds + monitor_.elapsed().count()};
}

Result<void> Keeper::begin() {
  const Result<bool> resumed = load();
  if (!resumed) return resumed.error();
  // A store that cannot be written shows now, and not when the first save is due.
  if (Result<void> saved = *resumed ? Result<void>() : save(0); !saved) return saved;
  next_save_ = monitor_.elapsed() + interval();
  monitor_.on_check = [this](std::uint64_t running) {
    if (monitor_.elapsed() >= next_save_) save_and_tell(running);
  };
  return {};
}

void Keeper::finish() {
  monitor_.on_check = nullptr;
  if (monitor_.nodes > 0) save_and_tell(0);
}

Result<bool> Keeper::load() {
  Result<CheckpointStore::Read> read = query_.checkpoint->open();
  if (!read) return read.error();
  RecordReader records(*std::move(read), query_.checkpoint->name());
  if (Result<bool> any = records.begin(); !any || !*any) return any;
  if (Result<bool> first = records.next(); !first) return first;
  ByteReader bytes(records.body());
  const Subject stored(bytes);
  earlier_ = {bytes.number<std::uint64_t>(), bytes.number<double>()};
  constexpr std::uint64_t most = std::uint64_t{1} << 56;
  if (records.name() != subject_record || !bytes.is_done() || earlier_.nodes > most ||
      !(earlier_.seconds >= 0 && earlier_.seconds < static_cast<double>(most)))
    return records.damage();
  if (const auto mismatch = stored.mismatch(subject_)) return records.refusal(*mismatch);

  const Result<bool> whole = load_parts(records, stored.keys == subject_.keys);
  if (!whole) return whole;
  monitor_.earlier_nodes = earlier_.nodes;
  if (query_.on_checkpoint) {
    query_.on_checkpoint({*whole ? CheckpointEvent::resumed : CheckpointEvent::resumed_in_part,
                          earlier_.nodes, earlier_.seconds});
  }
  return true;
}

Result<bool> Keeper::load_parts(RecordReader& records, bool has_same_keys) {
  for (bool whole = true;;) {
    const Result<bool> more = records.next();
    if (!more) return more;
    if (!*more) return whole;
    const auto known = has_same_keys ? parts_.find(records.name()) : parts_.end();
    Savable* part = known != parts_.end() ? known->second.get() : nullptr;
    if (records.name() == ledger_record) part = &ledger;
    if (part != nullptr && !part->load(records.body())) return records.damage();
    whole = whole && part != nullptr;
  }
}

Result<void> Keeper::save(std::uint64_t running) {
  return query_.checkpoint->replace([&](const CheckpointStore::Write& write) {
    RecordWriter records(write);
    ByteWriter head;
    subject_.write(head);
    const Totals all = totals(running);
    records.add(subject_record, head.number(all.nodes).number(all.seconds).bytes());
    const auto add = [&](std::string_view name, const Savable& part) {
      part.save([&](Savable::Piece piece) { records.add(name, piece); }, allowance_for(interval()));
    };
    add(ledger_record, ledger);
    for (const auto& [name, part] : parts_) add(name, *part);
    return records.finish();
  });
}

void Keeper::save_and_tell(std::uint64_t running) {
  const Totals all = totals(running);
  const Limits saving;
  const Result<void> saved = save(running);
  // However large the table or slow the disk, saving takes at most 2% of the time, or a tenth where
  // the user has chosen the interval.
  const int work_for_a_save = query_.checkpoint_every ? 9 : 49;
  next_save_ = monitor_.elapsed() + std::max(interval(), work_for_a_save * saving.elapsed());
  if (query_.on_checkpoint) {
    query_.on_checkpoint({saved ? CheckpointEvent::saved : CheckpointEvent::not_saved, all.nodes,
                          all.seconds, saved ? Error{} : saved.error()});
  } else if (!saved) {
    monitor_.warn("the checkpoint was not saved: " + saved.error().message);
  }
}

}  // namespace gamesolve::detail::checkpoint
