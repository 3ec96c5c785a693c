#include "coterie/validate/compare.h"

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/validate/agreement.h"

namespace coterie {
namespace {

Contingency checked_table(const Partition& a, const Partition& b) {
  Contingency table(a, b);
  if (table.total < 2) {
    throw InputError(
        "too_few_labelled",
        message("comparing needs two objects that are labelled on both sides, and there are {}", table.total));
  }
  return table;
}

}  // namespace

std::vector<Score> compare(const Partition& a, const Partition& b) {
  const Contingency table = checked_table(a, b);
  std::vector<Score> scores;
  for (const AgreementIndex& index : agreement_indices()) scores.push_back({std::string(index.name), index.of(table)});
  return scores;
}

double compare(const Partition& a, const Partition& b, std::string_view index) {
  return named(agreement_indices(), index, "index").of(checked_table(a, b));
}

}  // namespace coterie
