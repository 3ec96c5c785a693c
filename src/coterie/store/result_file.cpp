#include "coterie/store/result_file.h"

#include <map>
#include <utility>

#include "coterie/store/record.h"
#include "coterie/store/serialize.h"
#include "coterie/validate/certainty.h"

namespace coterie {

static void serialize(Archive& archive, Dendrogram::Merge& merge) { archive(merge.left, merge.right, merge.height); }
static void serialize(Archive& archive, Score& score) { archive(score.name, score.value); }
static void serialize(Archive& archive, Individual& individual) { archive(individual.chromosome, individual.fitness); }

static void serialize(Archive& archive, Record& record);
static void serialize(Archive& archive, Record::Labels& labels) { archive(labels.values); }
static void serialize(Archive& archive, Record::Cluster& cluster) { archive(cluster.value); }
static void serialize(Archive& archive, Record::Rows& rows) { archive(rows.values, rows.by_id); }
static void serialize(Archive& archive, Record::Flags& flags) { archive(flags.values); }
static void serialize(Archive& archive, Record::Frame& frame) { archive(frame.rows); }
static void serialize(Archive& archive, Record::List& list) { archive(list.items); }
static void serialize(Archive& archive, Record::Entry& entry) { archive(entry.name, entry.value); }
static void serialize(Archive& archive, Record& record) { archive(record.entries); }

// Formats 1 and 2 have the fields by position, and not by name.

static void serialize(Archive& archive, Relevance& relevance) { archive(relevance.matrices, relevance.weights); }
static void serialize(Archive& archive, SubsampleStability& runs) { archive(runs.jaccard, runs.objects, runs.ks); }

static void serialize(Archive& archive, Stability& monti) {
  archive(monti.cdf, monti.cluster_consensus, monti.item_consensus);
}

static void serialize(Archive& archive, Association& test) {
  archive(test.name, test.test, test.effect, test.p_value, test.p_adjusted, test.statistic, test.degrees_of_freedom,
          test.objects, test.is_permuted);
}

static void serialize(Archive& archive, ViewSupport& view) {
  archive(view.name, view.objects, view.agreement, view.confidence);
}

static void serialize(Archive& archive, Partition& partition) {
  std::vector<Label> labels;
  archive(labels);
  partition = Partition(std::move(labels));
}

namespace {

constexpr std::string_view kResultKind = "result";
constexpr std::string_view kResultKindBefore3 = "value";

/// A result and its candidates mostly hold the same members and the same tree, which are stored once.
class MemberStore {
 public:
  explicit MemberStore(Archive& archive) : archive_(archive) {}

  template <class Owner>
  void operator()(Owner& owner) {
    serialize_members(owner.ensemble);
    serialize_tree(owner.tree);
  }

 private:
  using Tree = std::shared_ptr<const Dendrogram>;

  void serialize_members(Ensemble& ensemble) {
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

  void serialize_tree(Tree& tree) {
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

/// A result of format 1 or 2 has no repeatability. It keeps the rating that its warnings and confidences gave it.
bool was_solid(const Result& result) {
  const auto doubtful = std::ranges::count_if(result.confidence, [](double one) { return one < kDoubtful; });
  const auto labelled = std::ranges::count_if(result.confidence, [](double one) { return one >= 0; });
  return result.ensemble.size() > 1 && 4 * doubtful <= labelled &&
         std::ranges::none_of(result.remarks.diagnostics,
                              [](const Diagnostic& one) { return one.code.starts_with("unstable"); });
}

void read_by_position(Archive& archive, Result& result) {
  const bool is_format_2 = archive.version() == 2;
  if (is_format_2) archive(result.levels, result.names);
  archive(result.recipe, result.partition, result.confidence, result.relevance, result.candidate_rows, result.chosen_k,
          result.structure.found, result.structure.p_value, result.structure.reason, result.scores, result.remarks);
  if (is_format_2) {
    archive(result.k_ranking, result.associations, result.outlier_scores, result.stability, result.views,
            result.weights, result.descriptions, result.examples);
  } else {
    result.levels = {result.partition};
  }
  MemberStore members(archive);
  members(result);
  result.candidates.resize(archive.length(0, 1));
  for (Candidate& candidate : result.candidates) {
    std::vector<Score> scores;
    archive(candidate.k, candidate.partition, scores, candidate.stability, candidate.relevance, candidate.remarks);
    for (const auto& [name, value] : scores) candidate.scores[name] = value;
    members(candidate);
  }
  result.repeatability.is_high = was_solid(result);
}

}  // namespace

static void serialize(Archive& archive, Result& result) {
  if (archive.version() < 3) return read_by_position(archive, result);
  Record record = archive.is_reading() ? Record() : stored_record_of(result);
  archive(record);
  if (archive.is_reading()) result = result_from(std::move(record));
  MemberStore members(archive);
  members(result);
  for (Candidate& candidate : result.candidates) members(candidate);
  archive.added(result.chain);
}

static void serialize(Archive& archive, SearchResult& search) {
  auto& [options, used_truth, generations, best, fresh, fresh_error, result] = search;
  auto& [population, generation_count, mutation_rate, runs, fresh_runs, fitness] = options;
  archive(population, generation_count, mutation_rate, runs, fresh_runs, fitness);
  archive(used_truth, generations, best, fresh, fresh_error, result);
}

template <class Found>
std::string save_result(const Found& found) {
  Archive archive = Archive::writing(kResultKind);
  archive.write(found);
  return archive.finish();
}

template <class Found>
Found load_result(std::string_view bytes) {
  const bool is_before_3 = Archive::holds(kResultKindBefore3, bytes);
  Archive archive = Archive::reading(is_before_3 ? kResultKindBefore3 : kResultKind, bytes);
  std::string release;
  if (is_before_3) archive(release);
  Found found;
  archive(found);
  archive.require_end();
  return found;
}

template std::string save_result(const Result&);
template std::string save_result(const SearchResult&);
template Result load_result(std::string_view);
template SearchResult load_result(std::string_view);

}  // namespace coterie
