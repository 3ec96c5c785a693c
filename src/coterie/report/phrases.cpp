#include "coterie/report/phrases.h"

#include <array>

#include "coterie/base/named.h"

namespace coterie {
namespace {

struct Phrase {
  std::string_view name;
  std::string_view words;
};

// clang-format off
constexpr auto kBases = std::to_array<Phrase>({
    {"kmeans", "k-means"},
    {"pam", "partitioning around medoids (Kaufman and Rousseeuw 1990)"},
    {"single", "single linkage"},
    {"average", "average linkage"},
    {"complete", "complete linkage"},
    {"ward", "Ward’s linkage (Ward 1963)"},
    {"custom", "a clusterer of our own choice"},
    {"gaussian", "Gaussian mixtures"},
    {"paris", "Paris linkage (Bonald et al. 2018)"},
    {"genie", "Genie linkage (Gagolewski et al. 2016)"},
    {"spectral", "landmark spectral clustering (Huang et al. 2020)"},
});

constexpr auto kDistances = std::to_array<Phrase>({
    {"euclidean", "the Euclidean distance"},
    {"manhattan", "the Manhattan distance"},
    {"minkowski", "the Minkowski distance"},
    {"pearson", "one minus Pearson’s correlation"},
    {"spearman", "one minus Spearman’s correlation"},
    {"cosine", "the cosine distance"},
    {"gower", "Gower’s distance (Gower 1971)"},
    {"ichino-yaguchi", "the Ichino–Yaguchi distance (Ichino and Yaguchi 1994)"},
    {"ichino-yaguchi-range", "the range-normalised Ichino–Yaguchi distance (Ichino and Yaguchi 1994)"},
    {"ichino-yaguchi-mean", "the normalised and weighted Ichino–Yaguchi distance (Ichino and Yaguchi 1994)"},
    {"hausdorff", "the Hausdorff distance"},
    {"hausdorff-range", "the range-normalised Hausdorff distance"},
    {"gowda-diday", "the Gowda–Diday dissimilarity (Gowda and Diday 1991)"},
    {"wasserstein", "the L2 Wasserstein distance (Irpino and Verde 2015)"},
    {"de-carvalho-1", "De Carvalho’s dissimilarity SO_1"},
    {"de-carvalho-2", "De Carvalho’s dissimilarity SO_2"},
    {"de-carvalho-3", "the description-potential dissimilarity SO_3 (De Carvalho 1998)"},
    {"de-carvalho-4", "the description-potential dissimilarity SO_4 (De Carvalho 1998)"},
    {"de-carvalho-5", "the description-potential dissimilarity SO_5 (De Carvalho 1998)"},
    {"de-carvalho-applicable", "De Carvalho’s dissimilarity C_1 over the features that apply"},
});

constexpr auto kConsensusFunctions = std::to_array<Phrase>({
    {"single", "single linkage on one minus the consensus matrix (Fred and Jain 2005)"},
    {"average", "average linkage on one minus the consensus matrix (Fred and Jain 2005)"},
    {"complete", "complete linkage on one minus the consensus matrix (Fred and Jain 2005)"},
    {"ward", "Ward’s linkage on one minus the consensus matrix, taken as a squared distance (Ward 1963; Fred and Jain 2005)"},
    {"pam", "partitioning around medoids on one minus the consensus matrix (Kaufman and Rousseeuw 1990)"},
    {"rows-kmeans", "k-means on the rows of the consensus matrix (Kuncheva et al. 2006)"},
    {"rows-pam", "partitioning around medoids on the rows of the consensus matrix (Kaufman and Rousseeuw 1990; Pełka 2012)"},
    {"rows-single", "single linkage on the Euclidean distances between rows of the consensus matrix (Pełka 2012)"},
    {"rows-average", "average linkage on the Euclidean distances between rows of the consensus matrix (Pełka 2012)"},
    {"cspa", "a balanced cut of the consensus matrix’s graph (CSPA; Strehl and Ghosh 2002)"},
    {"hgpa", "a balanced cut of the hypergraph of their clusters (HGPA; Strehl and Ghosh 2002)"},
    {"mcla", "grouping their clusters into meta-clusters (MCLA; Strehl and Ghosh 2002)"},
    {"hbgf", "a spectral cut of the bipartite graph of objects and clusters (HBGF; Fern and Brodley 2004)"},
    {"spectral", "spectral clustering of the consensus matrix (Ng et al. 2002)"},
    {"vote", "a majority vote after matching each to one reference clustering (Dudoit and Fridlyand 2003)"},
    {"sequential-vote", "sequential voting, with each matched to the votes so far (Dimitriadou et al. 2002)"},
    {"cumulative-vote", "cumulative voting (Ayad and Kamel 2010)"},
    {"least-squares", "finding the hard partition of least squared distance to them (Hornik 2005)"},
    {"qmi", "maximising the quadratic mutual information with them (Topchy et al. 2003)"},
    {"mixture", "a mixture of multinomial distributions fitted to their labels (Topchy, Jain and Punch 2004)"},
    {"genetic", "a genetic algorithm that maximised the mean normalised mutual information with them (after Luo et al. 2006)"},
    {"lwea", "locally weighted evidence accumulation (LWEA; Huang et al. 2018)"},
    {"lwgp", "locally weighted graph partitioning (LWGP; Huang et al. 2018)"},
    {"best", "running several consensus functions and keeping the result of highest mean normalised mutual information "
             "with them (Strehl and Ghosh 2002)"},
});

constexpr auto kRules = std::to_array<Phrase>({
    {"auto", "by a score that favours clusters with sparse borders in the graph of nearest neighbours, where any finer "
             "partition cuts through a dense region, and on which any trial clusterings agree"},
    {"lifetime", "as the one with the longest lifetime in the consensus dendrogram (Fred and Jain 2005)"},
    {"silhouette", "by the highest mean silhouette (Rousseeuw 1987)"},
    {"baker-hubert", "by the highest Baker–Hubert index (Baker and Hubert 1975)"},
    {"hubert-levin", "by the lowest Hubert–Levin index (Hubert and Levin 1976)"},
    {"vote", "by the vote of the silhouette and the Baker–Hubert and Hubert–Levin indices (Rousseeuw 1987; "
             "Baker and Hubert 1975; Hubert and Levin 1976)"},
    {"pac", "by the lowest proportion of ambiguous clustering (PAC; Șenbabaoğlu et al. 2014)"},
    {"delta-area", "at the elbow of the relative gain in the area under the consensus’s distribution function "
                   "(Monti et al. 2003)"},
    {"rcsi", "by the highest relative cluster stability index against simulated data without clusters (RCSI; John et al. 2020)"},
});

constexpr auto kIndices = std::to_array<Phrase>({
    {"rand", "Rand index"},
    {"adjusted_rand", "adjusted Rand index"},
    {"jaccard", "Jaccard index"},
    {"hubert_gamma", "Hubert’s gamma"},
    {"fowlkes_mallows", "Fowlkes–Mallows index"},
    {"mutual_information", "mutual information"},
    {"nmi_geometric", "normalised mutual information"},
    {"ami_arithmetic", "adjusted mutual information"},
    {"purity", "purity"},
    {"matched_accuracy", "matched accuracy"},
});
// clang-format on

template <class Phrases>
std::string in_words(const Phrases& phrases, std::string_view name, std::string_view otherwise) {
  const Phrase* phrase = find_named(phrases, name);
  return phrase != nullptr ? std::string(phrase->words) : format_text("{} “{}”", otherwise, name);
}

}  // namespace

std::string base_in_words(std::string_view name) { return in_words(kBases, name, "the clusterer"); }
std::string distance_in_words(std::string_view name) { return in_words(kDistances, name, "the distance"); }
std::string consensus_in_words(std::string_view name) { return in_words(kConsensusFunctions, name, "the function"); }
std::string k_rule_in_words(std::string_view name) { return in_words(kRules, name, "by the rule"); }
std::string index_in_words(std::string_view name) { return in_words(kIndices, name, "index"); }

}  // namespace coterie
