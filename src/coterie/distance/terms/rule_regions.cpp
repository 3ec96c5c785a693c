#include "coterie/distance/terms/rule_regions.h"

#include <algorithm>
#include <limits>
#include <map>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/distance/terms/kinds.h"

namespace coterie {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kMaxChoices = 1e6;

/// One side of a rule: the variable, and which of its regions lie among the values.
struct Side {
  Index slot = 0;
  std::vector<char> covers;
};

bool names_level(const Rule::Values& values, const Column& column, Index level) {
  return std::ranges::count(values.levels, column.levels[level]) > 0;
}

bool obeys(const std::vector<int>& choice, const std::vector<Rule>& rules, const std::vector<Side>& sides,
           const std::vector<int>& regions) {
  // A variable does not apply exactly when the premise of a hierarchical rule says so.
  std::vector<char> may_be_off(choice.size());
  for (std::size_t r = 0; r < rules.size(); ++r) {
    const Side& premise = sides[2 * r];
    const Side& conclusion = sides[(2 * r) + 1];
    const int given = choice[premise.slot];
    const int region = choice[conclusion.slot];
    if (given >= regions[premise.slot] || premise.covers[given] == 0) continue;
    if (rules[r].hierarchical) may_be_off[conclusion.slot] = 1;
    if (region < regions[conclusion.slot] && (rules[r].hierarchical || conclusion.covers[region] == 0)) return false;
  }
  for (std::size_t slot = 0; slot < choice.size(); ++slot) {
    if (choice[slot] == regions[slot] && may_be_off[slot] == 0) return false;
  }
  return true;
}

}  // namespace

std::vector<RuleRegions> RuleRegions::groups(const Metric& metric, const Table& table) {
  std::map<std::string, Index> positions;
  for (Index v = 0; v < std::ssize(metric.variables); ++v) {
    positions[table.columns[metric.variables[v].column].name] = v;
  }
  std::vector<Rule> rules = table.rules;
  std::erase_if(rules, [&](const Rule& rule) {
    return !positions.contains(rule.premise.column) || !positions.contains(rule.conclusion.column);
  });
  std::vector<Index> group_of = iota(std::ssize(metric.variables));
  for (const Rule& rule : rules) {
    const Index gone = group_of[positions[rule.premise.column]];
    const Index kept = group_of[positions[rule.conclusion.column]];
    std::ranges::replace(group_of, gone, kept);
  }
  std::map<Index, std::vector<Rule>> rules_by_group;
  for (const Rule& rule : rules) rules_by_group[group_of[positions[rule.premise.column]]].push_back(rule);
  std::vector<RuleRegions> groups;
  for (const auto& [group, own_rules] : rules_by_group) {
    std::vector<Index> variables;
    std::vector<const Column*> columns;
    for (Index v = 0; v < std::ssize(group_of); ++v) {
      if (group_of[v] != group) continue;
      variables.push_back(v);
      columns.push_back(&table.columns[metric.variables[v].column]);
    }
    groups.push_back(RuleRegions(std::move(variables), columns, own_rules));
  }
  return groups;
}

RuleRegions::RuleRegions(std::vector<Index> variables, const std::vector<const Column*>& columns,
                         const std::vector<Rule>& rules)
    : variables_(std::move(variables)), domains_(columns.size()) {
  std::vector<const Rule::Values*> values;
  for (const Rule& rule : rules) values.insert(values.end(), {&rule.premise, &rule.conclusion});
  std::vector<Side> sides(values.size());
  std::vector<int> regions;
  double choices = 1;
  for (Index slot = 0; slot < std::ssize(columns); ++slot) {
    const Column& column = *columns[slot];
    Domain& domain = domains_[slot];
    std::vector<Index> own = iota(std::ssize(values));
    std::erase_if(own, [&](Index s) { return values[s]->column != column.name; });
    const auto add_region = [&](auto covers) {
      for (const Index s : own) {
        sides[s].slot = slot;
        sides[s].covers.push_back(covers(*values[s]) ? 1 : 0);
      }
      return domain.regions++;
    };
    if (is_category_or_set(column)) {
      std::map<std::vector<bool>, int> alike;
      for (Index level = 0; level < std::ssize(column.levels); ++level) {
        const auto covers = [&](const Rule::Values& side) { return names_level(side, column, level); };
        std::vector<bool> key;
        for (const Index s : own) key.push_back(covers(*values[s]));
        if (!alike.contains(key)) alike[key] = add_region(covers);
        domain.level_regions.push_back(alike[key]);
      }
    } else {
      domain.cuts = {-kInfinity, kInfinity};
      for (const Index s : own) domain.cuts.insert(domain.cuts.end(), {values[s]->lower, values[s]->upper});
      std::ranges::sort(domain.cuts);
      domain.cuts.erase(std::unique(domain.cuts.begin(), domain.cuts.end()), domain.cuts.end());
      for (std::size_t r = 0; r + 1 < domain.cuts.size(); ++r) {
        add_region(
            [&](const Rule::Values& side) { return side.lower <= domain.cuts[r] && domain.cuts[r + 1] <= side.upper; });
      }
    }
    regions.push_back(domain.regions);
    choices *= domain.regions + 2;
  }
  if (choices > kMaxChoices) {
    throw InputError("too_many_rules",
                     message("the {} rules linked to '{}' have too many cases for a distance by potential; use {}",
                             rules.size(), columns[0]->name, option("distance", "de-carvalho-applicable")));
  }
  std::vector<int> choice(columns.size());
  for (std::size_t slot = 0; slot < choice.size();) {
    if (obeys(choice, rules, sides, regions)) allowed_.push_back(choice);
    for (slot = 0; slot < choice.size() && ++choice[slot] == regions[slot] + 2; ++slot) choice[slot] = 0;
  }
}

RuleRegions::Sizes RuleRegions::empty(Index slot) const {
  Sizes sizes(domains_[slot].regions + 2);
  sizes[domains_[slot].regions] = 1;
  return sizes;
}

RuleRegions::Sizes RuleRegions::unknown(Index slot) const {
  Sizes sizes(domains_[slot].regions + 2);
  sizes.back() = 1;
  return sizes;
}

RuleRegions::Sizes RuleRegions::sizes(Index slot, double lower, double upper) const {
  const std::vector<double>& cuts = domains_[slot].cuts;
  Sizes sizes = empty(slot);
  for (std::size_t r = 0; r + 1 < cuts.size() && lower < upper; ++r) {
    sizes[r] = std::max(0.0, std::min(upper, cuts[r + 1]) - std::max(lower, cuts[r]));
  }
  return sizes;
}

RuleRegions::Sizes RuleRegions::sizes(Index slot, std::span<const Share> set) const {
  Sizes sizes = empty(slot);
  for (const Share& share : set) ++sizes[domains_[slot].level_regions[share.level]];
  return sizes;
}

RuleRegions::Sizes RuleRegions::all_levels(Index slot) const {
  Sizes sizes = empty(slot);
  for (const int region : domains_[slot].level_regions) ++sizes[region];
  return sizes;
}

double RuleRegions::potential(std::span<const Sizes> box) const {
  double sum = 0;
  for (const std::vector<int>& choice : allowed_) {
    double product = 1;
    for (std::size_t slot = 0; slot < box.size() && product > 0; ++slot) product *= box[slot][choice[slot]];
    sum += product;
  }
  return sum;
}

}  // namespace coterie
