// Times one method on the distances of a table, on one thread, and prints its seconds and a value to check it by.
//
// Usage: bench_symbolic TABLE (pam | build-and-pam | baker-hubert) K
//        bench_symbolic TABLE (linkage | linkage-from-points | distances) NAME

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/cluster/linkage.h"
#include "coterie/cluster/pam.h"
#include "coterie/distance/distances.h"
#include "coterie/io/read_table.h"
#include "coterie/validate/internal.h"

namespace {

using namespace coterie;

Distances measure(const Table& table, const std::string& name = "euclidean") {
  return {Metric{name}.fitted(table), {table}};
}

std::function<double()> work_for(const Table& table, const std::string& task, const std::string& detail) {
  if (task == "distances") return [&] { return measure(table, detail).matrix()(0, 1); };
  const auto height = [&](const Dissimilarities& distances) {
    const std::map<std::string, Linkage> linkages{{"single", Linkage::single},
                                                  {"average", Linkage::average},
                                                  {"complete", Linkage::complete},
                                                  {"ward", Linkage::ward}};
    return agglomerate(distances, linkages.at(detail)).merges.back().height;
  };
  if (task == "linkage-from-points") return [&table, height] { return height(measure(table).by_rows()); };
  Matrix<double> square = measure(table).matrix();
  if (task == "linkage") return [height, square = std::move(square)] { return height(Dissimilarities::of(square)); };
  const int k = std::stoi(detail);
  if (task == "pam") return [k, square = std::move(square)] { return swap_medoids(square, iota(k)).loss; };
  if (task == "build-and-pam") return [k, square = std::move(square)] { return pam(square, k).loss; };
  std::vector<Label> labels(table.rows());
  for (Index i = 0; i < table.rows(); ++i) labels[i] = static_cast<Label>(i % k);
  return [partition = Partition(labels), square = std::move(square)] {
    return RankedPairs(square).baker_hubert(partition);
  };
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  const RunScope scope({.threads = 1});
  const Table table = io::read_table(arguments.at(1));
  const std::function<double()> work = work_for(table, arguments.at(2), arguments.at(3));
  std::chrono::duration<double> best = std::chrono::hours(1);
  double value = 0;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    value = work();
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << format_text("[{}, {}]\n", best.count(), value);
}
