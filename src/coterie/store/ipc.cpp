#include "coterie/store/ipc.h"

#include <map>

#include "coterie/base/message.h"
#include "coterie/base/version.h"
#include "coterie/store/serialize.h"

namespace coterie {

static void serialize(Archive& archive, Dendrogram::Merge& merge) { archive(merge.left, merge.right, merge.height); }
static void serialize(Archive& archive, Score& score) { archive(score.name, score.value); }
static void serialize(Archive& archive, Relevance& relevance) { archive(relevance.matrices, relevance.weights); }
static void serialize(Archive& archive, Individual& individual) { archive(individual.chromosome, individual.fitness); }
static void serialize(Archive& archive, JobOutput& output) { archive(output.members, output.numbers); }

// Structured bindings name every field, so a new field that is forgotten here does not compile.

static void serialize(Archive& archive, Stability& stability) {
  auto& [cdf, cluster_consensus, item_consensus] = stability;
  archive(cdf, cluster_consensus, item_consensus);
}

static void serialize(Archive& archive, SubsampleStability& stability) {
  auto& [jaccard, objects, ks] = stability;
  archive(jaccard, objects, ks);
}

static void serialize(Archive& archive, Structure& structure) {
  auto& [found, p_value, reason] = structure;
  archive(found, p_value, reason);
}

static void serialize(Archive& archive, Association& association) {
  auto& [name, test, effect, p_value, p_adjusted, statistic, degrees_of_freedom, objects, is_permuted] = association;
  archive(name, test, effect, p_value, p_adjusted, statistic, degrees_of_freedom, objects, is_permuted);
}

static void serialize(Archive& archive, ViewSupport& support) {
  auto& [name, objects, agreement, confidence] = support;
  archive(name, objects, agreement, confidence);
}

static void serialize(Archive& archive, Batch& batch) {
  auto& [kind, chromosomes, seeds, reference_labels, fitness, recipe, max_memory] = batch;
  archive(kind, chromosomes, seeds, reference_labels, fitness, recipe, max_memory);
}

static void serialize(Archive& archive, Partition& partition) {
  std::vector<Label> labels = partition.labels();
  archive(labels);
  if (archive.is_reading()) partition = Partition(std::move(labels));
}

static void serialize(Archive& archive, std::map<std::string, double>& scores) {
  std::vector<Score> list;
  for (const auto& [name, value] : scores) list.push_back({name, value});
  archive(list);
  for (const auto& [name, value] : list) scores.try_emplace(name, value);
}

namespace {

constexpr std::string_view kValueKind = "value";

/// A result and its candidates mostly hold the same members and the same tree, which are stored once.
class ResultSerializer {
 public:
  explicit ResultSerializer(Archive& archive) : archive_(archive) {}

  void operator()(Result& result) {
    auto& [recipe, partition, confidence, ensemble, tree, relevance, candidates, candidate_rows, chosen_k, structure,
           scores, remarks, model, k_ranking, associations, outlier_scores, stability, views, survival, weights,
           descriptions, examples, levels, names, chain] = result;
    archive_(levels, names, chain);
    archive_(recipe, partition, confidence, relevance, candidate_rows, chosen_k, structure, scores, remarks, k_ranking);
    archive_(associations, outlier_scores, stability, views, weights, descriptions, examples);
    (*this)(ensemble);
    (*this)(tree);
    const std::size_t count = archive_.length(candidates.size(), 1);
    if (archive_.is_reading()) candidates.resize(count);
    for (Candidate& candidate : candidates) (*this)(candidate);
  }

 private:
  using Tree = std::shared_ptr<const Dendrogram>;

  void operator()(Candidate& candidate) {
    auto& [k, partition, ensemble, tree, scores, stability, relevance, remarks] = candidate;
    archive_(k, partition, scores, stability, relevance, remarks);
    (*this)(ensemble);
    (*this)(tree);
  }

  void operator()(Ensemble& ensemble) {
    std::vector<Labeling> members(ensemble.begin(), ensemble.end());
    std::vector<Labeling> fresh;
    std::vector<std::size_t> numbers;
    for (const Labeling& member : members) {
      const auto [entry, is_new] = member_numbers_.try_emplace(member.identity(), member_numbers_.size());
      numbers.push_back(entry->second);
      if (is_new) fresh.push_back(member);
    }
    archive_(fresh, numbers);
    if (!archive_.is_reading()) return;
    members_.insert(members_.end(), fresh.begin(), fresh.end());
    for (const std::size_t number : numbers) members.push_back(members_.at(number));
    ensemble = Ensemble(std::move(members));
  }

  void operator()(Tree& tree) {
    bool repeats = tree == last_tree_;
    bool present = tree != nullptr;
    archive_(repeats, present);
    if (!repeats) {
      Dendrogram whole = tree ? *tree : Dendrogram();
      archive_(whole.merges, whole.sample);
      last_tree_ = tree || !present ? tree : std::make_shared<const Dendrogram>(std::move(whole));
    }
    if (archive_.is_reading()) tree = last_tree_;
  }

  Archive& archive_;
  std::map<const void*, std::size_t> member_numbers_;
  std::vector<Labeling> members_;
  Tree last_tree_;
};

Archive writing() {
  Archive archive = Archive::writing(kValueKind);
  archive.write(std::string(version()));
  return archive;
}

Archive reading(std::string_view bytes) {
  Archive archive = Archive::reading(kValueKind, bytes);
  std::string writer;
  archive(writer);
  if (writer != version()) {
    throw InputError(
        "other_version",
        message("this comes from coterie {}, and here is coterie {}; only model files pass between versions", writer,
                version()));
  }
  return archive;
}

}  // namespace

static void serialize(Archive& archive, Result& result) { ResultSerializer{archive}(result); }

static void serialize(Archive& archive, SearchResult& search) {
  auto& [options, used_truth, generations, best, fresh, fresh_error, result] = search;
  auto& [population, generation_count, mutation_rate, runs, fresh_runs, fitness] = options;
  archive(population, generation_count, mutation_rate, runs, fresh_runs, fitness);
  archive(used_truth, generations, best, fresh, fresh_error, result);
}

template <class Value>
std::string pack(const Value& value) {
  Archive archive = writing();
  archive.write(value);
  return archive.finish();
}

template <class Value>
Value unpack(std::string_view bytes) {
  Archive archive = reading(bytes);
  Value value;
  archive(value);
  archive.require_end();
  return value;
}

template std::string pack(const Batch&);
template std::string pack(const std::vector<JobOutput>&);
template std::string pack(const Result&);
template std::string pack(const SearchResult&);
template Batch unpack(std::string_view);
template std::vector<JobOutput> unpack(std::string_view);
template Result unpack(std::string_view);
template SearchResult unpack(std::string_view);

std::string pack_objects(const Objects& objects) {
  Archive archive = writing();
  archive.write(objects.table);
  archive.write(objects.encoding);
  return archive.finish();
}

Objects unpack_objects(std::string_view bytes) {
  Archive archive = reading(bytes);
  Table table;
  Encoding encoding;
  archive(table, encoding);
  archive.require_end();
  return {std::move(table), std::move(encoding)};
}

}  // namespace coterie
