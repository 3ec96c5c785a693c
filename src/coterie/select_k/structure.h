#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coterie/data/copula.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {

/// The test of whether a table has clusters at all. It takes a few measures of clumping on the table and on
/// reference tables without clusters, and asks how many references stand out on their best measure as far as the
/// table does on its own. Taking the best on both sides is what keeps many k from raising the error.
///
/// The work comes as independent jobs, which may run in any order, on any thread or machine.
class StructureTest {
 public:
  /// Reads the recipe's `seed`, `k` and `null_tables`.
  StructureTest(const Recipe& recipe, const Objects& objects);

  /// 0 if there is no test.
  [[nodiscard]] Index jobs() const { return copula_ ? 1 + references_ : 0; }

  /// The measures of the table itself for job 0, and of a reference for each other.
  [[nodiscard]] std::vector<double> measure(Index job) const;

  /// From what the jobs gave, in their order. Warns if no structure is found.
  [[nodiscard]] Structure verdict(const std::vector<std::vector<double>>& measures, Remarks& remarks) const;

 private:
  Random random_;
  Index references_;
  std::string reason_;
  std::optional<Copula> copula_;
  int most_k_ = 0;
  bool fine_ = true;
  std::vector<float> alike_;
  std::vector<float> own_units_;
};

/// Fills `null_tables`, and refuses the rule `rcsi` where it would have no references.
void complete_references(Recipe& recipe, const Table& table);

/// Runs the whole test here.
[[nodiscard]] Structure test_structure(const Choice& choice);

}  // namespace coterie
