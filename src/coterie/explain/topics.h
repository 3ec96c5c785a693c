#pragma once

// Clusters of texts, described by their words.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// Whether the columns have only numbers for names, as the coordinates of an embedding do: "x1", "V1", "0" or "emb_0".
[[nodiscard]] bool are_numbered(std::span<const Column> columns);

/// For each cluster, a sentence of its most distinctive words and pairs of words. They come from the free text that
/// accompanies an embedding, or from the names of a sparse matrix of words. Empty for any other table.
///
/// Terms are ranked by the log-likelihood ratio G² of the two-by-two table of texts, in the cluster or not and with the
/// term or not. A term is used only if at least five different texts have it.
[[nodiscard]] std::vector<std::string> describe_topics(const Table& table, const Partition& partition);

/// Whether a description is such a sentence.
[[nodiscard]] bool is_topic(std::string_view description);

/// Such a sentence as a bare list of words, for a table. Any other description stays as it is.
[[nodiscard]] std::string words_of_topic(const std::string& description);

}  // namespace coterie
