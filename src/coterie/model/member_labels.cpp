#include "coterie/model/member_labels.h"

#include <algorithm>
#include <map>

#include "coterie/base/parallel.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/metric_space.h"
#include "coterie/model/missing_values.h"
#include "coterie/model/new_cohort.h"

namespace coterie {
namespace {

/// Labels objects by members on distances. Those that share a distance also share one measurement of it.
class ExemplarLabeller {
 public:
  ExemplarLabeller(const Model& model, const Objects& objects) : exemplars_(model.exemplars) {
    if (exemplars_.columns.empty()) return;
    scaled_ = model.encoding.scaled(objects.table);
    scaled_.rules = exemplars_.rules;  // They are stored as the members used them, so they are not scaled again.
    for (const auto& member : model.members) asked_[member->proximities.get()] += std::ssize(member->exemplars);
  }

  [[nodiscard]] std::vector<Label> operator()(const Member& member) {
    const bool fits = 4 * Index{sizeof(double)} * scaled_.rows() * exemplars_.rows() <= memory_budget();
    if (!fits || !member.relevance.empty() || asked_[member.proximities.get()] <= exemplars_.rows())
      return label_by_distances(member, exemplars_, scaled_);
    Matrix<double>& distances = measured_[member.proximities.get()];
    if (distances.empty()) distances = Distances(*member.proximities->front().metric, {scaled_}, {exemplars_}).matrix();
    std::vector<Label> labels(distances.rows());
    for (Index i = 0; i < distances.rows(); ++i) {
      const auto nearest = std::ranges::min_element(member.exemplars, {}, [&](Index e) { return distances(i, e); });
      labels[i] = member.exemplar_labels[nearest - member.exemplars.begin()];
    }
    return labels;
  }

 private:
  const Table& exemplars_;
  Table scaled_;
  std::map<const void*, Index> asked_;
  std::map<const void*, Matrix<double>> measured_;
};

}  // namespace

std::vector<std::vector<Label>> labels_of_members(const Model& model, const Objects& objects) {
  ExemplarLabeller by_exemplars(model, objects);
  Imputations imputations(model, objects);
  std::vector<std::vector<Label>> labels(model.members.size());
  for (Index imputation = 0; imputation < imputations.count(); ++imputation) {
    const Objects& completed = imputations.completed(imputation);
    std::map<const Member*, Index> first_places;  // A member that counts twice is asked once.
    for (Index l = imputation; l < std::ssize(labels); l += imputations.count()) {
      check_cancelled();
      const Member& member = *model.members[l];
      const Index first = first_places.try_emplace(&member, l).first->second;
      if (first != l) {
        labels[l] = labels[first];
      } else {
        labels[l] = member.proximities ? by_exemplars(member) : label_by_features(member, completed);
      }
    }
  }
  const std::vector<std::vector<bool>> presence = presence_in_views(model, objects.table);
  for (std::size_t l = 0; l < labels.size(); ++l) {
    const int view = model.members[l]->modality;
    for (Index i = 0; view >= 0 && i < objects.size(); ++i) {
      if (!presence[view][i]) labels[l][i] = kNoLabel;
    }
  }
  return labels;
}

}  // namespace coterie
