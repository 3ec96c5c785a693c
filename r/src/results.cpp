// Results and models as lists, which R/result.R gives their final shape.

#include "coterie/base/named.h"
#include "coterie/explain/mean_profiles.h"
#include "coterie/model/cluster_names.h"
#include "coterie/model/model.h"
#include "coterie/report/summary.h"
#include "coterie/store/model_file.h"
#include "coterie/store/result_file.h"
#include "coterie/validate/certainty.h"
#include "values.h"

namespace coterie::r {

using cpp11::writable::list;

cpp11::doubles vector_of(const std::vector<Score>& scores) {
  cpp11::sexp values = cpp11::as_sexp(each(scores, &Score::value));
  values.names() = cpp11::sexp(cpp11::as_sexp(names_of(scores)));
  return {values};
}

cpp11::list list_of(const Result& result, const Table& table) {
  list parts(list_of(record_of(result), table.ids));
  const std::vector<Certainty> certainty = certainty_by_cluster(result.partition, result.confidence);
  parts.push_back("certainty"_nm = list({"confidence"_nm = each(certainty, &Certainty::mean),
                                         "doubtful"_nm = each(certainty, &Certainty::doubtful)}));
  parts.push_back("text"_nm = summary(result, table, wording()));
  parts.push_back("bytes"_nm = raw_of(save_result(result)));
  if (!table.columns.empty()) {
    const MeanProfiles found = mean_profiles(table, result.partition, result.weights);
    parts.push_back("profiles"_nm = list({"feature"_nm = found.features, "statistic"_nm = found.statistics,
                                          "values"_nm = matrix_of(found.values)}));
  }
  if (result.model) parts.push_back("model"_nm = list_of(*result.model));
  return parts;
}

cpp11::list list_of(const Model& model) {
  return list({
      "k"_nm = clusters_of(model),
      "features"_nm = names_of(columns_of(model)),
      "cluster_names"_nm = cluster_names_of(model),
      "descriptions"_nm = model.descriptions,
      "shares"_nm = model.cluster_shares,
      "recipe"_nm = list_of(recipe_of(model)),
      "bytes"_nm = raw_of(save_model(model)),
  });
}

}  // namespace coterie::r
