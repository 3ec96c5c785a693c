#include "coterie/config/feature_weights.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"

namespace coterie {

void parse_feature_weights(std::string_view list, Recipe& recipe) {
  recipe.feature_weights.emplace();
  recipe.weighted_features.clear();
  for (const std::string& part : split(list)) {
    const std::size_t sign = part.rfind('=');
    if (sign != std::string::npos) recipe.weighted_features.push_back(part.substr(0, sign));
    recipe.feature_weights->push_back(
        parse_number("feature_weights", sign == std::string::npos ? part : part.substr(sign + 1)));
  }
}

std::string show_feature_weights(const Recipe& recipe) {
  std::vector<std::string> parts;
  for (const double weight : recipe.feature_weights.value()) {
    const bool is_named = parts.size() < recipe.weighted_features.size();
    parts.push_back(format_text("{}{}", is_named ? recipe.weighted_features[parts.size()] + "=" : "", weight));
  }
  return join(parts, ",");
}

void put_weights_in_order(Recipe& recipe, const Table& table) {
  const std::vector<std::string> names = std::exchange(recipe.weighted_features, {});
  if (names.empty() || !recipe.feature_weights) return;
  if (names.size() != recipe.feature_weights->size()) {
    throw InputError("invalid_value",
                     message("{} needs a name for every weight, or for none", option("feature_weights")));
  }
  std::vector<double> weights(table.columns.size(), 1);
  for (std::size_t w = 0; w < names.size(); ++w) {
    const auto column = std::ranges::find(table.columns, names[w], &Column::name);
    if (column == table.columns.end()) {
      throw InputError("unknown_column", message("{} names '{}', which is not among the features that are clustered",
                                                 option("feature_weights"), names[w]));
    }
    weights[column - table.columns.begin()] = (*recipe.feature_weights)[w];
  }
  recipe.feature_weights = std::move(weights);
}

}  // namespace coterie
