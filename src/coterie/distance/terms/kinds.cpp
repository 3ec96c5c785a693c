#include "coterie/distance/terms/kinds.h"

#include <array>

#include "coterie/base/named.h"

namespace coterie {
namespace {

using kernels::Term;
using enum DistanceKind::Trait;

constexpr double kAnyOrder = 0;

// On the right are the codes by which the literature on symbolic data knows them.
constexpr auto kKinds = std::to_array<DistanceKind>({
    {"euclidean", prepare_sums, Term::difference, 2},
    {"manhattan", prepare_sums, Term::difference, 1},
    {"minkowski", prepare_sums, Term::difference, kAnyOrder},
    {.name = "pearson", .prepare = prepare_angles, .traits = kCentred},
    {.name = "spearman", .prepare = prepare_angles, .traits = kCentred | kRanked},
    {"cosine", prepare_angles},
    {"gower", prepare_sums, Term::ichino_yaguchi, 1, kGamma | kByRange | kMean | kWeights | kGower},
    {"ichino-yaguchi", prepare_sums, Term::ichino_yaguchi, kAnyOrder, kGamma},                   // U_2
    {"ichino-yaguchi-range", prepare_sums, Term::ichino_yaguchi, kAnyOrder, kGamma | kByRange},  // U_3
    {"ichino-yaguchi-mean", prepare_sums, Term::ichino_yaguchi, kAnyOrder,
     kGamma | kByRange | kMean | kWeights},  // U_4
    {"hausdorff", prepare_sums, Term::hausdorff, kAnyOrder},
    {"hausdorff-range", prepare_sums, Term::hausdorff, kAnyOrder, kByRange},
    {"gowda-diday", prepare_sums, Term::gowda_diday, 1},
    {"wasserstein", prepare_sums, Term::wasserstein, 2},
    {"de-carvalho-1", prepare_sums, Term::jaccard, kAnyOrder, kSimilarity | kWeights},        // SO_1
    {"de-carvalho-2", prepare_sums, Term::join_share, kAnyOrder, kGamma | kMean},             // SO_2
    {.name = "de-carvalho-3", .prepare = prepare_potentials, .traits = kGamma},               // SO_3
    {.name = "de-carvalho-4", .prepare = prepare_potentials, .traits = kGamma | kByRange},    // SO_4
    {.name = "de-carvalho-5", .prepare = prepare_potentials, .traits = kGamma | kByJoin},     // SO_5
    {"de-carvalho-applicable", prepare_sums, Term::jaccard, kAnyOrder, kSimilarity | kMean},  // C_1
});

struct Similarity {
  std::string_view name;
  Term term;
};

constexpr auto kSimilarities = std::to_array<Similarity>({{"jaccard", Term::jaccard},
                                                          {"dice", Term::dice},
                                                          {"anderberg", Term::anderberg},
                                                          {"kulczynski", Term::kulczynski},
                                                          {"ochiai", Term::ochiai}});

}  // namespace

std::vector<std::string> distance_names() { return names_of(kKinds); }

std::vector<std::string> similarity_names() { return names_of(kSimilarities); }

const DistanceKind& distance_kind(std::string_view name) { return named(kKinds, name, "distance"); }

Term term_of(const Pairing& pairing) {
  if (!pairing.kind.has(kSimilarity)) return pairing.kind.term;
  return named(kSimilarities, pairing.metric.similarity, "similarity").term;
}

double Pairing::order() const { return kind.order == kAnyOrder ? metric.order : kind.order; }

bool has_bounds(const Column& column) {
  return column.type == ColumnType::numeric || column.type == ColumnType::ordinal ||
         column.type == ColumnType::interval;
}

bool is_category_or_set(const Column& column) {
  return column.type == ColumnType::categorical || column.type == ColumnType::set;
}

}  // namespace coterie
