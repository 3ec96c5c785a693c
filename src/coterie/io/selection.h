#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coterie/io/source.h"
#include "coterie/parse/bound_pairs.h"

namespace coterie::io {

/// Finds the fields that an option means. A name wins over a number, and an exact name over one in another case.
class Selector {
 public:
  /// The options give the names that each word "@FILE" stands for, and must outlive the selector.
  Selector(const Source& source, const ReadOptions& options);

  /// The field of that name, or the two whose interval has it; otherwise none.
  [[nodiscard]] std::vector<Index> by_name(const std::string& name) const;

  /// By name or number.
  [[nodiscard]] Index one(std::string_view option, const std::string& word) const;

  /// Names, numbers, ranges ("3-7", "3-", "age:weight") globs and "@FILE", separated by commas. Each must match
  /// something.
  [[nodiscard]] std::vector<Index> list(std::string_view option, const std::string& words) const;

  /// The same, passing over those that match nothing.
  [[nodiscard]] std::vector<Index> matching(const std::string& words) const { return list("", words); }

  /// Warns of the names in a list's files that no field has.
  void warn_of_absent_names(std::string_view option, const std::string& words, Remarks& remarks) const;

  [[nodiscard]] const std::vector<BoundPair>& pairs() const { return pairs_; }

 private:
  [[nodiscard]] std::vector<Index> by_name_or_number(const std::string& word) const;
  [[nodiscard]] std::vector<Index> by_range(const std::string& word) const;
  [[nodiscard]] std::vector<Index> by_glob(const std::string& word) const;
  [[nodiscard]] std::vector<Index> by_word(const std::string& word) const;
  [[noreturn]] void reject(std::string_view option, const std::string& word) const;

  const std::map<std::string, std::vector<std::string>>& name_lists_;
  std::vector<std::string> names_;
  std::vector<Index> numbers_;
  std::vector<BoundPair> pairs_;
  std::unordered_map<std::string, std::vector<Index>> exact_;
  std::unordered_map<std::string, std::vector<Index>> caseless_;
};

}  // namespace coterie::io
