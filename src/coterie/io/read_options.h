#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie::io {

/// How to read a file. Each field is the option of its name; left alone, the file decides.
struct ReadOptions {
  // Columns are given by name or by number from 1; in a list, separated by commas, also by range or glob.
  std::string truth;
  std::string known;
  std::string id;
  std::string columns;
  std::string ignore;
  std::string annotate;
  std::string weights;
  std::string by;  ///< The keys of `aggregate`.
  /// For each word "@FILE" in those lists, the names in that file. `load_name_lists` fills it.
  std::map<std::string, std::vector<std::string>> name_lists;

  /// Columns that are read as annotations besides those of `annotate`, by the option that names them.
  std::map<std::string, std::string> further_annotations;

  std::vector<std::string> metadata;         ///< Further tables, joined by ID, for `truth`, `known` and `annotate`.
  std::string pairs;                         ///< A file for `read_pairs`.
  std::string schema;                        ///< A file of types, taxonomies and rules.
  std::vector<std::string> dissimilarities;  ///< Files of square matrices, which take the features' place.

  // The files that name the cells and the genes of a Matrix Market file. `with_10x_names` finds them.
  std::string barcodes;
  std::string genes;

  std::string types;                 ///< "zip=categorical,stage=ordinal:I<II<III"
  std::vector<std::string> missing;  ///< Further cells that mean missing: "99", or "q*=-1" for some columns.
  char decimal = 0;

  bool transpose = false;
  bool as_is =
      false;  ///< Make nothing of what the names and the values suggest. `takes_as_is` gives a recipe's choice.
  std::optional<bool> header;
  std::optional<int> skip_lines;
  bool fill_rows = false;
  char delimiter = 0;  ///< A space stands for any run of spaces and tabs.
  std::string sheet;
  std::string encoding;

  /// The features of a training table (name, type and levels; the cells are not used). If given, exactly these
  /// are read, by name: an absent one is refused, others are ignored, and an unseen category is missing.
  std::vector<Column> like;
  std::string like_id;           ///< The training table's `id`. It holds unless `id` is given or the column is absent.
  bool like_transposed = false;  ///< The training table's `transpose`, for advice.
  std::vector<std::string> like_covariates;  ///< The columns of `like` that the model adjusts for, for advice.
  bool partial = false;                      ///< Absent columns of `like` are left out, and not refused.

  /// Set while the views of a run are read, of which any one may have a column that an option names.
  std::shared_ptr<std::set<std::string>> found_in_views;

  /// Every file that reading these paths opens, for Outputs.
  [[nodiscard]] std::vector<std::string> files(std::vector<std::string> paths) const {
    paths.insert(paths.end(), {schema, pairs});
    paths.insert(paths.end(), metadata.begin(), metadata.end());
    paths.insert(paths.end(), dissimilarities.begin(), dissimilarities.end());
    for (const auto& [word, names] : name_lists) paths.push_back(word.substr(1));
    std::erase(paths, "");
    return paths;
  }
};

}  // namespace coterie::io
