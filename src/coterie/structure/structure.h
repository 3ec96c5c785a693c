#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/methods/k_choice.h"

namespace coterie {

class NullModel;

/// The test of whether a table has clusters at all. It takes a few measures of clustering tendency on the table and on
/// random reference tables without clusters. Each table's statistic is the largest of its standardised measures, and
/// the p-value is the share of the tables whose statistic is as large as the data's. Taking the maximum for the
/// references too corrects for testing many measures.
///
/// The work comes as independent jobs, which may run in any order, on any thread or machine.
class StructureTest {
 public:
  /// Reads the plan's seed, distance and number of reference tables, and not its range of k.
  StructureTest(const Plan& plan, const Objects& objects);

  /// 0 if there is no test.
  [[nodiscard]] Index jobs() const { return std::ssize(models_) * tables_; }

  /// A job measures one table under one null model. The data come before their references.
  [[nodiscard]] std::vector<double> measure(Index job) const;

  /// From what the jobs gave, in their order. Warns if no structure is found.
  [[nodiscard]] Structure verdict(const std::vector<std::vector<double>>& measures, Remarks& remarks) const;

 private:
  Random random_;
  Index tables_;  ///< The data and their references.
  Index objects_;
  std::string reason_;
  std::vector<std::shared_ptr<const NullModel>> models_;
};

/// Runs the whole test. `objects` is null if the members were made elsewhere, and there is then no test.
[[nodiscard]] Structure test_structure(const Plan& plan, const Objects* objects, Remarks& remarks);

}  // namespace coterie
