#pragma once

#include <optional>
#include <string>
#include <vector>

#include "coterie/data/copula.h"
#include "coterie/methods/k_choice.h"

namespace coterie {

/// The test of whether a table has clusters at all. It takes a few measures of clumping on the table and on
/// reference tables without clusters, and asks how many references stand out on their best measure as far as the
/// table does on its own. Taking the best on both sides is what keeps many k from raising the error.
///
/// The work comes as independent jobs, which may run in any order, on any thread or machine.
class StructureTest {
 public:
  /// Reads the plan's seed, range of k and number of reference tables.
  StructureTest(const Plan& plan, const Objects& objects);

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
  int max_k_ = 0;
  bool fine_ = true;
  std::vector<float> alike_;
  std::vector<float> own_units_;
};

/// Runs the whole test. `objects` is null if the members were made elsewhere, and there is then no test.
[[nodiscard]] Structure test_structure(const Plan& plan, const Objects* objects, Remarks& remarks);

}  // namespace coterie
