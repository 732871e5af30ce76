#include "fuzz/target.hpp"

namespace gamesolve::fuzz {

const std::vector<Target>& targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> list;
    for (const auto& some :
         {game_targets(), record_targets(), stream_targets(), evidence_targets(), guide_targets(),
          checkpoint_targets(), protocol_targets(), small_targets()}) {
      list.insert(list.end(), some.begin(), some.end());
    }
    return list;
  }();
  return all;
}

}  // namespace gamesolve::fuzz
