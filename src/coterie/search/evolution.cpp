#include "coterie/search/evolution.h"

#include <algorithm>

namespace coterie {
namespace {

void mutate(Individual& individual, double rate, Random& random) {
  for (char& bit : individual.chromosome) {
    if (random.chance(rate)) bit = bit == '0' ? '1' : '0';
  }
}

std::vector<Individual> breed(const std::vector<Individual>& parents, double mutation_rate, Random& random) {
  std::vector<Individual> children;
  while (children.size() < parents.size()) {
    std::string first = parents[random.below(std::ssize(parents))].chromosome;
    std::string second = parents[random.below(std::ssize(parents))].chromosome;
    const Index point = random.between(1, kChromosomeBits - 1);
    std::swap_ranges(first.begin() + point, first.end(), second.begin() + point);
    children.insert(children.end(), {{first}, {second}});
  }
  children.resize(parents.size());
  for (Individual& child : children) mutate(child, mutation_rate, random);
  return children;
}

}  // namespace

std::vector<std::vector<Individual>> evolve(const SearchOptions& options, Random random, const Scorer& score) {
  std::vector<Individual> newcomers(options.population, {std::string(kChromosomeBits, '0')});
  for (Individual& founder : newcomers) mutate(founder, 0.5, random);
  std::vector<std::vector<Individual>> history;
  std::vector<Individual> population;
  for (int generation = 0; generation <= options.generations; ++generation) {
    if (generation > 0) newcomers = breed(population, options.mutation_rate, random);
    score(newcomers, generation);
    population.insert(population.end(), newcomers.begin(), newcomers.end());
    std::stable_sort(population.begin(), population.end(),
                     [](const Individual& a, const Individual& b) { return a.fitness > b.fitness; });
    population.resize(options.population);
    history.push_back(population);
  }
  return history;
}

}  // namespace coterie
