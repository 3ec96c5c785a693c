#include "coterie/consensus/chromosome.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/consensus/incidence.h"

namespace coterie {

AnmiTerms::AnmiTerms(const Ensemble& ensemble)
    : clusters(clusters_of_objects(ensemble)), x_log_x(ensemble.objects() + 2) {
  for (std::size_t x = 1; x < x_log_x.size(); ++x) x_log_x[x] = static_cast<double>(x) * std::log(x);
  for (const Labeling& member : ensemble) {
    owners.insert(owners.end(), member.k(), std::ssize(weights));
    double own = 0;
    for (const Index size : member.cluster_sizes()) own += x_log_x[size];
    const double whole = x_log_x[member.labelled()];
    const double share = static_cast<double>(member.labelled()) / static_cast<double>(clusters.items.size());
    weights.push_back(member.k() > 1 ? share / std::sqrt(whole - own) : 0);
    own_terms.push_back(own);
    whole_terms.push_back(whole);
  }
}

Chromosome::Chromosome(const AnmiTerms& shared, int k, std::vector<Label> labels)
    : shared_(&shared),
      labels_(std::move(labels)),
      sizes_(k),
      cells_(std::ssize(shared.owners), k),
      margins_(std::ssize(shared.weights), k),
      terms_(shared.weights.size()) {
  for (Index i = 0; i < std::ssize(labels_); ++i) count(i, labels_[i], 1);
}

double Chromosome::information(Index member, Terms terms) const {
  // n times an entropy is at least 2 ln 2 unless it is 0.
  const double entropy = shared_->whole_terms[member] - terms.margin;
  if (entropy < 1) return 0;
  return shared_->weights[member] * (entropy + terms.cells - shared_->own_terms[member]) / std::sqrt(entropy);
}

double Chromosome::fitness() const {
  double sum = 0;
  for (Index l = 0; l < std::ssize(terms_); ++l) sum += information(l, terms_[l]);
  return sum;
}

Chromosome::Terms Chromosome::after(Terms terms, Index cluster, Label part, int step) const {
  const auto change = [&](Index count) { return shared_->x_log_x[count + step] - shared_->x_log_x[count]; };
  return {terms.cells + change(cells_(cluster, part)), terms.margin + change(margins_(shared_->owners[cluster], part))};
}

void Chromosome::count(Index object, Label part, int step) {
  sizes_[part] += step;
  for (const Index cluster : shared_->clusters[object]) {
    const Index member = shared_->owners[cluster];
    terms_[member] = after(terms_[member], cluster, part, step);
    cells_(cluster, part) += step;
    margins_(member, part) += step;
  }
}

void Chromosome::move(Index object, Label to) {
  if (to == labels_[object] || sizes_[labels_[object]] == 1) return;
  count(object, std::exchange(labels_[object], to), -1);
  count(object, to, 1);
}

void Chromosome::climb() {
  constexpr double kRounding = 1e-11;
  std::vector<double> merits(k());
  for (bool moved = true; std::exchange(moved, false);) {
    check_cancelled();
    for (Index i = 0; i < std::ssize(labels_); ++i) {
      const Label own = labels_[i];
      if (sizes_[own] == 1) continue;
      std::ranges::fill(merits, 0.0);
      for (const Index cluster : shared_->clusters[i]) {
        const Index member = shared_->owners[cluster];
        const Terms without = after(terms_[member], cluster, own, -1);
        for (Label c = 0; c < k(); ++c) {
          merits[c] += information(member, c == own ? terms_[member] : after(without, cluster, c, 1));
        }
      }
      const auto best = std::ranges::max_element(merits);
      if (*best <= merits[own] + kRounding) continue;
      move(i, static_cast<Label>(best - merits.begin()));
      moved = true;
    }
  }
}

}  // namespace coterie
