#include "coterie/consensus/affinity.h"

#include <algorithm>
#include <cmath>

#include "coterie/kernels/medoids.h"
#include "coterie/kernels/panels.h"

namespace coterie {
namespace {

double cluster_table_bytes(double clusters, double columns) { return sizeof(double) * clusters * columns; }

double cluster_list_bytes(double objects, double members) { return 2 * sizeof(std::int32_t) * objects * members; }

bool prefers_lists(double objects, double members, double clusters, double columns) {
  constexpr double kTableInCache = 2e6;
  return cluster_table_bytes(clusters, columns) > std::max(kTableInCache, cluster_list_bytes(objects, members) / 2);
}

}  // namespace

double affinity_bytes(double objects, double members, double clusters, double columns) {
  if (prefers_lists(objects, members, clusters, columns)) return cluster_list_bytes(objects, members);
  return std::min(32.0, std::ceil(objects / (4 * Membership::kBlock))) * cluster_table_bytes(clusters, columns);
}

Affinity::Affinity(const Ensemble& ensemble, const Membership& membership, std::vector<double> by_object,
                   std::vector<double> by_cluster)
    : ensemble_(ensemble),
      membership_(membership),
      by_object_(std::move(by_object)),
      by_cluster_(std::move(by_cluster)),
      sums_((membership.objects() + membership.run_length() - 1) / membership.run_length()) {}

bool Affinity::goes_by_lists(Index columns) const {
  return prefers_lists(ensemble_.objects(), ensemble_.size(), membership_.clusters(), columns);
}

void Affinity::list_clusters() {
  std::vector<Lists> by_member(ensemble_.size());
  parallel_for(ensemble_.size(),
               [&](Index l) { by_member[l] = Lists::by_group(ensemble_[l].labels(), ensemble_[l].k()); });
  struct Cluster {
    std::span<const std::int32_t> objects;
    double weight;
  };
  std::vector<Cluster> clusters;
  for (const Lists& member : by_member) {
    for (Index a = 0; a < member.size(); ++a) clusters.push_back({member[a], by_cluster_[clusters.size()]});
  }
  // In this order, clusters that share objects follow each other while those are in the cache, and equal ones meet.
  std::ranges::stable_sort(clusters, std::ranges::lexicographical_compare, &Cluster::objects);
  lists_.items.reserve(ensemble_.objects() * ensemble_.size());
  for (const Cluster& cluster : clusters) {
    if (by_list_.empty() || !std::ranges::equal(cluster.objects, lists_[lists_.size() - 1])) {
      lists_.items.insert(lists_.items.end(), cluster.objects.begin(), cluster.objects.end());
      lists_.end_list();
      by_list_.push_back(0);
    }
    by_list_.back() += cluster.weight;
  }
}

const Panel<double>& Affinity::to_clusters(const Panel<double>& x) {
  if (goes_by_lists(x.columns())) {
    // Each member has rows of its own, so one table serves all threads.
    Panel<double>& total = sums_.front() = Panel<double>(membership_.clusters(), x.columns());
    parallel_for(ensemble_.size(), [&](Index l) {
      for (Index i = 0; i < x.rows(); ++i) {
        if (const Label label = ensemble_[l][i]; label != kNoLabel) {
          kernels::add_multiple(std::span(x.row(i), x.columns()), by_object_[i],
                                total.row(membership_.first_cluster(l) + label));
        }
      }
    });
    kernels::scale_rows(total, 0, by_cluster_, total);
    return total;
  }
  const Index run = membership_.run_length();
  parallel_blocks(membership_.objects(), run, [&](Index begin, Index end) {
    Panel<double>& sum = sums_[begin / run];
    if (sum.columns() != x.columns()) sum = Panel<double>(membership_.clusters(), x.columns());
    sum.clear();
    Panel<double> rows(std::min(Membership::kBlock, end - begin), x.columns());
    for (Index first = begin; first < end; first += Membership::kBlock) {
      const Index count = std::min(Membership::kBlock, end - first);
      kernels::scale_rows(x, first, std::span(by_object_).subspan(first, count), rows);
      membership_.scatter(rows, first, count, sum);
    }
  });
  Panel<double>& total = sums_.front();
  for (const Panel<double>& sum : std::span(sums_).subspan(1)) kernels::combine_panels(1, total, 1, sum, 0, sum);
  kernels::scale_rows(total, 0, by_cluster_, total);
  return total;
}

void Affinity::times(const Panel<double>& x, Panel<double>& product) {
  if (goes_by_lists(x.columns())) {
    constexpr Index kColumnsOfAJob = 32;
    if (by_list_.empty()) list_clusters();
    const kernels::ListedClusters clusters{lists_.starts.data(), lists_.items.data(), by_list_, by_object_.data()};
    return parallel_blocks(x.stride(), kColumnsOfAJob, [&](Index begin, Index end) {
      kernels::multiply_by_clusters(clusters, x, begin, end, product);
    });
  }
  membership_.for_each_product(
      to_clusters(x), [&](Index i, std::span<const double> row) { std::copy(row.begin(), row.end(), product.row(i)); });
  kernels::scale_rows(product, 0, by_object_, product);
}

std::vector<double> cluster_sizes(const Ensemble& ensemble) {
  std::vector<double> sizes;
  for (const Labeling& member : ensemble) {
    sizes.insert(sizes.end(), member.cluster_sizes().begin(), member.cluster_sizes().end());
  }
  return sizes;
}

std::vector<double> sum_over_clusters(const Membership& membership, std::vector<double> values) {
  const Matrix<double> sums = membership.times(Matrix<double>(membership.clusters(), 1, std::move(values)));
  return {sums.values().begin(), sums.values().end()};
}

}  // namespace coterie
