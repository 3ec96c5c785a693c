#include <algorithm>
#include <cmath>

#include "coterie/numeric/vectors.h"
#include "coterie/simulate/copula.h"
#include "coterie/structure/null_models/null_model.h"

namespace coterie {
namespace {

/// Features that a reference shuffles together, a row for each.
using Block = Matrix<float>;

/// With more indicators than this, the variables are divided into groups, and each group is a block of components.
/// Groups of independent variables are independent, so the test stays exact, and its cost stays bounded.
constexpr Index kMaxIndicators = 64;
constexpr Index kVariableGroups = 6;
constexpr Index kComponentsPerGroup = 8;

constexpr Index kMaxOrderedInBlock = 16;

Block stacked(std::span<const Block> blocks, Index first, Index step) {
  std::vector<float> values;
  Index rows = 0;
  for (Index b = first; b < std::ssize(blocks); b += step) {
    values.insert(values.end(), blocks[b].values().begin(), blocks[b].values().end());
    rows += blocks[b].rows();
  }
  return {rows, blocks.front().columns(), std::move(values)};
}

std::vector<Block> nominal_blocks(const std::vector<Block>& variables, const Random& random) {
  Index indicators = 0;
  for (const Block& variable : variables) indicators += variable.rows();
  if (indicators <= kMaxIndicators) return variables;
  std::vector<Block> blocks;
  const Index groups = std::min(kVariableGroups, std::ssize(variables));
  const Index count = kComponentsPerGroup * kVariableGroups / groups;
  for (Index g = 0; g < groups; ++g) {
    Block group = stacked(variables, g, groups);
    blocks.push_back(group.rows() <= count ? std::move(group) : leading_components(group, count, random));
    // A group of many variables must not outweigh the others.
    const Index size = std::min(blocks.back().rows(), blocks.back().columns());
    normalise(blocks.back().values(), std::sqrt(static_cast<float>(size)));
  }
  return blocks;
}

Block ordered_block(const Matrix<float>& features, const Random& random) {
  Block block = normal_scores(features);
  if (block.rows() <= kMaxOrderedInBlock) return block;
  block = leading_components(block, kMaxOrderedInBlock, random);
  orthonormalise(block);
  return block;
}

/// Two norms of the matrix C of correlations between features of different blocks: tr(C²)^(1/2), which adds up all
/// the chi-squared statistics, and tr(C⁴)^(1/4), which is led by the few large eigenvalues that latent classes give.
std::vector<double> association(std::span<const Block> blocks) {
  std::vector<std::span<const float>> features;
  std::vector<Index> block_starts;
  for (const Block& block : blocks) {
    block_starts.insert(block_starts.end(), block.rows(), std::ssize(features));
    for (Index j = 0; j < block.rows(); ++j) features.push_back(block.row(j));
  }
  const Index size = std::ssize(features);
  Matrix<float> correlations(size, size);
  for (Index a = 0; a < size; ++a) {
    for (Index b = 0; b < block_starts[a]; ++b) correlations(a, b) = correlations(b, a) = dot(features[a], features[b]);
  }
  const Matrix<float> square = row_products(correlations, correlations);
  return {std::sqrt(dot(correlations.values(), correlations.values())),
          std::pow(dot(square.values(), square.values()), 0.25)};
}

class IndependentVariables final : public NullModel {
 public:
  explicit IndependentVariables(std::vector<Block> blocks) : blocks_(std::move(blocks)) {}

  [[nodiscard]] std::vector<double> observed(Random /*random*/) const override {
    // The standard error of either norm is about 1 / sqrt(N).
    const double allowance = 0.01 + (0.3 / std::sqrt(static_cast<double>(blocks_.front().columns())));
    std::vector<double> measures = association(blocks_);
    for (double& measure : measures) measure -= allowance;
    return measures;
  }

  [[nodiscard]] std::vector<double> reference(Random random) const override {
    std::vector<Block> shuffled = blocks_;
    std::vector<Index> order = iota(blocks_.front().columns());
    for (std::size_t b = 1; b < blocks_.size(); ++b) {
      random.shuffle(order);
      for (Index j = 0; j < blocks_[b].rows(); ++j) {
        const std::span<const float> from = blocks_[b].row(j);
        std::ranges::transform(order, shuffled[b].row(j).begin(), [&](Index i) { return from[i]; });
      }
    }
    return association(shuffled);
  }

  [[nodiscard]] bool assumes_independence() const override { return true; }

 private:
  std::vector<Block> blocks_;
};

}  // namespace

std::unique_ptr<const NullModel> independent_variables(const TestFeatures& features, const Random& random) {
  if (features.nominal.empty()) return nullptr;
  std::vector<Block> blocks = nominal_blocks(features.nominal, random);
  if (!features.ordered.values.empty()) blocks.insert(blocks.begin(), ordered_block(features.ordered.values, random));
  if (blocks.size() < 2) return nullptr;
  return std::make_unique<const IndependentVariables>(std::move(blocks));
}

}  // namespace coterie
