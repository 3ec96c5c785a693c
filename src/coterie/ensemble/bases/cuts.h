#pragma once

// Quick clusterings for every k, with settings drawn at random, that several base clusterers build on.

#include <functional>
#include <vector>

#include "coterie/cluster/landmarks.h"

namespace coterie {

/// Labels for any k up to a greatest one.
using Cuts = std::function<std::vector<Label>(int k)>;

/// A number whose logarithm is uniform.
[[nodiscard]] double log_uniform(double from, double to, Random& random);

/// The labels of the landmarks, on a graph of links whose reach and kernel width are drawn.
[[nodiscard]] Cuts draw_spectral_cuts(const Tiles& data, const Landmarks& landmarks, int max_k, Random& random);
[[nodiscard]] Cuts draw_paris_cuts(const Tiles& data, const Landmarks& landmarks, int max_k, Random& random);

/// The labels of the objects by Ward's linkage of a few centres for each cluster. As a start for k-means or EM it falls
/// into poor optima far less often than one draw of k-means++.
[[nodiscard]] Cuts ward_start(const Tiles& data, int max_k, Random& random);

/// The labels of the objects, as a start for EM. EM goes only a short way from its start, and Ward's linkage cuts long
/// groups across, so about half of the starts come from a graph.
[[nodiscard]] Cuts draw_start(const Tiles& data, int max_k, Random& random);

}  // namespace coterie
