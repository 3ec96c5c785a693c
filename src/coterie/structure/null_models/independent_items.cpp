#include <algorithm>
#include <bit>
#include <cmath>

#include "coterie/structure/null_models/null_model.h"

namespace coterie {
namespace {

/// These bound the cost. The sets beyond them are still tested against the other columns.
constexpr std::size_t kMaxSetColumns = 8;
constexpr Index kMaxSets = 500;

/// Redistributes at random the items that only one of the two sets has. Each keeps its size.
void trade(std::uint64_t& a, std::uint64_t& b, Random& random) {
  std::uint64_t pool = a ^ b;
  int wanted = std::popcount(a & pool);
  a = b = a & b;
  for (int left = std::popcount(pool); left > 0; --left, pool &= pool - 1) {
    const bool to_a = random.below(left) < wanted;
    (to_a ? a : b) |= pool & ~(pool - 1);
    wanted -= to_a ? 1 : 0;
  }
}

/// Rounds of the curveball algorithm (Strona et al. 2014), in each of which the sets trade in random pairs.
ItemSets traded(ItemSets sets, int rounds, Random& random) {
  for (int round = 0; round < rounds; ++round) {
    random.shuffle(sets);
    for (std::size_t i = 0; i + 1 < sets.size(); i += 2) trade(sets[i], sets[i + 1], random);
  }
  return sets;
}

/// The sum over pairs of items of (O - E)² / (E + 1), where O counts the sets with both, and E shares out the total
/// of O in proportion to the product of the two items' frequencies.
double cooccurrence(const ItemSets& sets) {
  Matrix<double> together(kMaxItems, kMaxItems);
  for (const std::uint64_t set : sets) {
    for (std::uint64_t rest = set; rest != 0; rest &= rest - 1) {
      for (std::uint64_t other = rest; other != 0; other &= other - 1)
        ++together(std::countr_zero(rest), std::countr_zero(other));
    }
  }
  double pairs = 0;
  double products = 0;
  for (Index a = 0; a < kMaxItems; ++a) {
    for (Index b = a + 1; b < kMaxItems; ++b) {
      pairs += together(a, b);
      products += together(a, a) * together(b, b);
    }
  }
  double sum = 0;
  for (Index a = 0; a < kMaxItems; ++a) {
    for (Index b = a + 1; b < kMaxItems; ++b) {
      const double expected = pairs * together(a, a) * together(b, b) / std::max(1.0, products);
      sum += (together(a, b) - expected) * (together(a, b) - expected) / (expected + 1);
    }
  }
  return sum;
}

/// The references all start from one state that the chain reached from the table. As the chain is reversible, the
/// table is then one more such reference, however slowly the chain mixes (Besag and Clifford 1989).
class IndependentItems final : public NullModel {
 public:
  IndependentItems(const std::vector<ItemSets>& columns, Random random) {
    for (const ItemSets& sets : columns) {
      observed_ += cooccurrence(sets);
      starts_.push_back(traded(sets, kRounds, random));
    }
  }

  [[nodiscard]] std::vector<double> observed(Random /*random*/) const override {
    constexpr double kAllowance = 0.25;
    return {std::sqrt(observed_) - kAllowance};
  }

  [[nodiscard]] std::vector<double> reference(Random random) const override {
    double sum = 0;
    for (const ItemSets& start : starts_) sum += cooccurrence(traded(start, kRounds, random));
    return {std::sqrt(sum)};
  }

  [[nodiscard]] bool assumes_independence() const override { return true; }

 private:
  static constexpr int kRounds = 4;

  double observed_ = 0;
  std::vector<ItemSets> starts_;
};

/// Whether some set has a pair of items to count, and two sets each have an item that the other lacks.
bool can_trade(const ItemSets& sets) {
  if (std::ranges::none_of(sets, [](std::uint64_t set) { return std::popcount(set) > 1; })) return false;
  return std::ranges::any_of(sets, [&](std::uint64_t a) {
    return std::ranges::any_of(sets, [a](std::uint64_t b) { return (a & ~b) != 0 && (b & ~a) != 0; });
  });
}

}  // namespace

std::unique_ptr<const NullModel> independent_items(std::span<const ItemSets> columns, const Random& random) {
  std::vector<ItemSets> tested;
  for (const ItemSets& column : columns) {
    if (tested.size() == kMaxSetColumns) break;
    ItemSets sets;
    for (const Index i : random.branch("sets").sample(std::ssize(column), kMaxSets)) sets.push_back(column[i]);
    if (can_trade(sets)) tested.push_back(std::move(sets));
  }
  if (tested.empty()) return nullptr;
  return std::make_unique<const IndependentItems>(tested, random);
}

}  // namespace coterie
