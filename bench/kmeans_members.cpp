// Times random-k k-means members on one thread, and prints their starts so that a peer can do the same work.
// Also times the assignment kernel beside the core's peak of fused multiply-adds.
//
// Usage: bench_kmeans_members TABLE MEMBERS REPEATS

#include <algorithm>
#include <chrono>
#include <iostream>

#include "coterie/base/parallel.h"
#include "coterie/base/parse.h"
#include "coterie/base/text.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/io/read_table.h"
#include "coterie/kernels/centres.h"
#include "coterie/transform/features.h"

namespace {

using namespace coterie;

template <class Work>
double best_seconds(int repeats, Work work) {
  double best = 1e300;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

Matrix<float> starts_of(const Tiles& data, Index member) {
  Random random = Random(0).branch("member", member);
  return random_centres(data, static_cast<int>(random.between(2, 22)), random);
}

using Floats4 [[gnu::vector_size(16)]] = float;
using Floats8 [[gnu::vector_size(32)]] = float;
using Floats16 [[gnu::vector_size(64)]] = float;

/// Independent chains of multiply-adds in registers, enough to fill every pipe. Returns the operations done.
template <class Floats>
[[gnu::always_inline]] inline double multiply_add(Index steps) {
  constexpr int kChains = 12;
  Floats chains[kChains];
  for (int c = 0; c < kChains; ++c) chains[c] = Floats{} + static_cast<float>(c);
  for (Index step = 0; step < steps; ++step) {
    for (Floats& chain : chains) chain = (chain * 0.5F) + 1.5F;
  }
  Floats sum{};
  for (const Floats& chain : chains) sum += chain;
  [[maybe_unused]] const volatile float kept = sum[0];
  return 2.0 * kChains * sizeof(Floats) / sizeof(float) * static_cast<double>(steps);
}

#ifdef __x86_64__
[[gnu::target("avx512f")]] double multiply_add_avx512(Index steps) { return multiply_add<Floats16>(steps); }
[[gnu::target("avx2,fma")]] double multiply_add_avx2(Index steps) { return multiply_add<Floats8>(steps); }
#endif

double peak_flops() {
  double (*widest)(Index) = [](Index steps) { return multiply_add<Floats4>(steps); };
#ifdef __x86_64__
  if (kernels::instruction_set() == kernels::InstructionSet::avx2) widest = multiply_add_avx2;
  if (kernels::instruction_set() == kernels::InstructionSet::avx512) widest = multiply_add_avx512;
#endif
  double operations = 0;
  const double seconds = best_seconds(10, [&] { operations = widest(2'000'000); });
  return operations / seconds;
}

double kernel_flops(const Tiles& data, int k) {
  Random random(0);
  const Matrix<float> centres = random_centres(data, k, random);
  const std::vector<float> half_norms(k);
  std::vector<Label> labels(data.lanes());
  const Index passes = 1 + (1'000'000 / data.lanes());
  const double seconds = best_seconds(10, [&] {
    for (Index pass = 0; pass < passes; ++pass) {
      kernels::nearest_centres(data, 0, data.tiles(), centres, half_norms.data(), labels.data());
    }
  });
  return 2.0 * static_cast<double>(passes * data.lanes() * data.features() * k) / seconds;
}

void run(const std::string& path, int members, int repeats) {
  const RunScope scope({.threads = 1});
  const Table table = io::read_table(path);
  const Tiles data = Encoding::fit(table, Scale::none).encode(table);
  std::vector<int> rounds(members);
  const double seconds = best_seconds(repeats, [&] {
    for (Index member = 0; member < members; ++member) {
      const KmeansResult fit = lloyd(data, starts_of(data, member), 100);
      const Labeling stored(fit.labels);
      rounds[member] = fit.rounds;
    }
  });
  std::vector<std::string> work;
  for (Index member = 0; member < members; ++member) {
    const Matrix<float> starts = starts_of(data, member);
    std::vector<std::string> values;
    for (const float value : starts.values()) values.push_back(format_text("{}", value));
    work.push_back(format_text(R"({{"rounds": {}, "starts": [{}]}})", rounds[member], join(values)));
  }
  std::cout << format_text(R"({{"seconds": {}, "kernel_flops": {}, "peak_flops": {}, "members": [{}]}})", seconds,
                           kernel_flops(data, 12), peak_flops(), join(work));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw InputError("usage", "usage: bench_kmeans_members TABLE MEMBERS REPEATS");
    run(argv[1], parse_count("MEMBERS", argv[2]), parse_count("REPEATS", argv[3]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
