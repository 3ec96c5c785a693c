// The processor time of `cluster` alone, on one thread: the yardstick for python_call.py.
//
//   bench_library_call ROWS FEATURES REPEATS [FIELD VALUE]...

#include <algorithm>
#include <ctime>
#include <iostream>
#include <limits>

#include "coterie/base/named.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/coterie.h"

int main(int count, char** words) try {
  using namespace coterie;
  const std::vector<std::string> arguments(words + 1, words + count);
  Table table = generate(
      "blobs",
      {.rows = std::stol(arguments.at(0)), .features = std::stoi(arguments.at(1)), .clusters = 4, .spread = 3});
  table.truth.reset();
  Recipe recipe;
  for (std::size_t i = 3; i + 1 < arguments.size(); i += 2) {
    named(recipe_fields(), arguments[i], "field").set(recipe, arguments[i + 1]);
  }
  double best = std::numeric_limits<double>::infinity();
  for (int repeat = std::stoi(arguments.at(2)); repeat > 0; --repeat) {
    const std::clock_t start = std::clock();
    const Result result = cluster(table, recipe, {.threads = 1});
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::cout << best << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
