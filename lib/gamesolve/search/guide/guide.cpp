#include "gamesolve/search/guide/guide.hpp"

#include <atomic>
#include <optional>

#include "gamesolve/platform/thread_pool.hpp"
#include "gamesolve/search/guide/kept.hpp"
#include "gamesolve/search/guide/self_play.hpp"
#include "gamesolve/search/guide/survey.hpp"
#include "gamesolve/search/guide/trials.hpp"

namespace gamesolve::detail::guide {
namespace {

/// A search that ends sooner pays nothing for a guide.
constexpr std::uint64_t first_look = 4000;
constexpr std::uint64_t first_lesson = 60'000;

std::uint64_t stint_after(std::uint64_t searched) {
  return std::max<std::uint64_t>(20'000, searched / 10);
}

/// The nodes of walks for each node of search. One of a walk costs as much as three to six.
double walking_share(bool pays_well) {
  return pays_well ? 0.07 : 0.035;
}

/// From here on it is worth more than random playouts, which tell least in a wide game.
bool is_ripe(const Network& evaluation, bool is_wide = false) {
  return evaluation.samples >= std::uint64_t{is_wide ? 100U : 500U} * evaluation.features.count();
}

}  // namespace

/// Made only once a search is long, or an estimate is wanted.
struct Guide::Lessons {
  Lessons(const Tree& game, Input first_root)
      : tree(game), root(first_root.begin(), first_root.end()) {}

  ProofWalks& walks() {
    if (!walks_) {
      walks_.emplace(
          tree, kept.order ? *kept.order : Network{survey().features(MoveDetail::count, true)});
    }
    return *walks_;
  }

  SelfPlay& self_play() {
    if (!self_play_) {
      const int scale = tree.scoring() == Scoring::margin ? survey().usual_score() : 1;
      const auto& first = practised ? practised : kept.evaluation;
      self_play_.emplace(
          tree, first ? *first : Network{survey().features(MoveDetail::each, false), scale},
          survey().usual_moves());
    }
    return *self_play_;
  }

  std::shared_ptr<const Network> latest_order() const {
    return walks_ && walks_->student.last_given() ? walks_->student.last_given() : kept.order;
  }

  const Tree& tree;
  std::vector<Word> root;
  Networks kept;
  std::shared_ptr<const Network> practised;
  std::optional<Trials> trials;
  Random random{4};
  std::uint64_t earned_at = 0;  ///< the nodes searched by then
  std::uint64_t tried_at = 0;

 private:
  const Survey& survey() {
    if (!survey_) survey_.emplace(tree, root);
    return *survey_;
  }

  std::optional<Survey> survey_;
  std::optional<ProofWalks> walks_;
  std::optional<SelfPlay> self_play_;
};

Guide::Guide(const Tree& tree, const SolverOptions& options)
    : tree_(tree),
      store_(options.use_stored ? options.tables : nullptr),
      next_lesson_(first_lesson) {}

Guide::~Guide() = default;

void Guide::serve(const Position& position) {
  if (variant_.empty()) variant_ = position.variant();
}

Guide::Lessons& Guide::lessons(Input root) {
  if (lessons_) return *lessons_;
  lessons_ = std::make_unique<Lessons>(tree_, root);
  if (store_) lessons_->kept = Shelf(*store_, variant_, tree_).read(static_cast<int>(root.size()));
  if (const auto& network = lessons_->kept.order) order_ = {true, network};
  return *lessons_;
}

std::uint64_t Guide::stint() const {
  return searched_ < next_lesson_ ? next_lesson_ - searched_ : stint_after(searched_);
}

bool Guide::is_due() const {
  const bool may_have_kept = store_ && !lessons_ && searched_ >= first_look;
  return may_have_kept || searched_ >= next_lesson_ || walks_owed_ > 0 || trials_owed_ > 0;
}

void Guide::earn(Lessons& own) {
  constexpr std::uint64_t least_round = 4000;
  if (!own.trials) own.trials.emplace(tree_, own.kept.order != nullptr);
  const auto earned = static_cast<std::uint64_t>(static_cast<double>(searched_ - own.earned_at) *
                                                 walking_share(own.trials->pays_well()));
  // No debt piles up where one thread cannot keep pace with the others.
  walks_owed_ = earned + std::min(walks_owed_, earned);
  own.earned_at = searched_;
  next_lesson_ = searched_ + stint_after(searched_);
  if (2 * searched_ < 3 * own.tried_at) return;
  own.trials->begin_round();
  trials_owed_ = least_round + (searched_ - own.tried_at) / 64;
  own.tried_at = searched_;
}

std::uint64_t Guide::learn(std::span<const Question> open, std::uint64_t budget,
                           const std::function<bool(std::uint64_t)>& stop) {
  Lessons& own = lessons(open.back().input);
  if (searched_ < first_lesson) return 0;
  if (searched_ >= next_lesson_) earn(own);

  std::uint64_t nodes = 0;
  bool stopped = false;
  const Charge charge = [&](std::uint64_t more) { return stopped = stop(nodes += more); };
  while (!stopped && nodes < std::min(walks_owed_, budget))
    charge(own.walks().learn(open[own.random.below(static_cast<int>(open.size()))]));
  const std::uint64_t walked = nodes;
  if (!stopped && walked < budget)
    own.trials->run(own.walks(), open, std::min(trials_owed_, budget - walked), charge);
  walks_owed_ -= std::min(walks_owed_, walked);
  trials_owed_ -= std::min(trials_owed_, nodes - walked);

  choose_ways(own);
  return nodes;
}

void Guide::choose_ways(Lessons& own) {
  order_ = own.trials->order_for(own.trials->best(), own.walks());
  favours_proof_numbers_ = own.trials->favours_proof_numbers();
}

std::shared_ptr<const Network> Guide::evaluation(const Question& root, const Limits& limits,
                                                 bool may_learn) {
  constexpr Seconds least_time{0.2};
  constexpr double learning_share = 0.4;
  constexpr std::uint64_t enough = 30'000'000;
  Lessons& own = lessons(root.input);
  if (own.kept.evaluation && is_ripe(*own.kept.evaluation)) return own.kept.evaluation;
  if (!may_learn) return nullptr;
  if (limits.time_left() >= least_time && (!own.practised || own.practised->samples < enough)) {
    for (const Limits share = limits.share(learning_share); !share.reached();)
      own.self_play().learn(root.input);
    own.practised = own.self_play().student.network();
  }
  return own.practised && is_ripe(*own.practised, own.self_play().is_wide()) ? own.practised
                                                                             : nullptr;
}

std::unique_ptr<Savable> Guide::savable(Question root) {
  return make_savable(
      [this](const Savable::Put& put, std::size_t /*allowance*/) { save(put); },
      [this, input = std::move(root.input)](Savable::Piece piece) { return load(piece, input); });
}

void Guide::save(const Savable::Put& put) const {
  if (!lessons_) return;
  ByteWriter piece;
  piece.number(fingerprint_of(tree_)).number(searched_).number(lessons_->tried_at);
  piece.number(static_cast<std::uint8_t>(lessons_->trials.has_value()));
  if (lessons_->trials) lessons_->trials->write(piece);
  put(piece.raw(encode({lessons_->latest_order(), lessons_->practised})).bytes());
}

bool Guide::load(Savable::Piece piece, Input root) {
  ByteReader bytes(piece);
  // A network reads the bytes of a state, which may have changed where the keys have not.
  if (bytes.number<std::uint64_t>() != fingerprint_of(tree_)) return bytes.is_sound();
  Lessons& own = lessons(root);
  own.earned_at = searched_ = bytes.number<std::uint64_t>();
  own.tried_at = bytes.number<std::uint64_t>();
  if (own.tried_at > searched_ || searched_ >> 56 != 0) return false;
  if (bytes.number<std::uint8_t>() != 0 && !own.trials.emplace(tree_, false).read(bytes))
    return false;
  const std::optional<Networks> networks = decode(bytes.rest(), static_cast<int>(root.size()));
  if (!networks || !bytes.is_sound()) return false;
  if (networks->order) own.kept.order = networks->order;
  own.practised = networks->evaluation;
  if (!own.trials || !tree_.duties().order) return true;
  next_lesson_ = searched_ + stint_after(searched_);
  choose_ways(own);
  return true;
}

Result<Training> Guide::train(const Question& root, Monitor& monitor, int threads, bool afresh) {
  Lessons& own = lessons(root.input);
  if (afresh) own.kept = {};
  const Duties duties = tree_.duties();
  std::vector<std::function<int()>> courses;
  if (duties.evaluation) {
    courses.emplace_back([&, &games = own.self_play()] { return games.learn(root.input); });
  }
  if (duties.order) {
    courses.emplace_back([&walks = own.walks(), question = root]() mutable {
      return walks.learn_near_value(question);
    });
  }

  // On one thread an evaluation gets most of the time, since a solve learns its own order anyway.
  constexpr int evaluation_turns = 6;
  const int count = static_cast<int>(courses.size());
  const bool at_once = threads >= count;
  std::atomic<bool> over = false;
  std::atomic<std::uint64_t> nodes = 0;
  run_in_parallel(at_once ? count : 1, over, [&](int index) {
    for (int turn = 0; !over; turn = (turn + 1) % (evaluation_turns + 1)) {
      nodes += courses[at_once ? index : turn / evaluation_turns]();
      if (index == 0 && monitor.expired(nodes)) over = true;
    }
  });

  Networks networks;
  Training training{.resumed = own.kept.order || own.kept.evaluation};
  if (duties.order) {
    networks.order = own.walks().student.network();
    training.order_positions = networks.order->samples;
  }
  if (duties.evaluation) {
    networks.evaluation = own.self_play().student.network();
    training.evaluation_positions = networks.evaluation->samples;
    training.gives_estimates = is_ripe(*networks.evaluation);
  }
  Shelf shelf(*store_, variant_, tree_);
  if (Result<void> written = shelf.write(networks); !written) return written.error();
  training.name = shelf.name();
  training.seconds = monitor.elapsed().count();
  return training;
}

}  // namespace gamesolve::detail::guide
