#include "coterie/io/selection.h"

#include <fnmatch.h>

#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/positions.h"
#include "coterie/base/words.h"

namespace coterie::io {
namespace {

/// The names that have at least half of the word's pairs of adjacent letters, those with the most first.
std::vector<std::string> similar_names(const std::string& word, const std::vector<std::string>& names) {
  const std::string wanted = lowercase(word);
  std::multimap<Index, std::string_view, std::greater<>> by_shared_pairs;
  for (const std::string& name : names) {
    const std::string lower = lowercase(name);
    Index shared = 0;
    for (std::size_t at = 0; at + 1 < wanted.size(); ++at) shared += contains(lower, wanted.substr(at, 2)) ? 1 : 0;
    if (shared > 0 && 2 * shared >= std::ssize(wanted) - 1) by_shared_pairs.emplace(shared, name);
  }
  std::vector<std::string> similar;
  for (const auto& [shared, name] : by_shared_pairs) similar.emplace_back(name);
  return similar;
}

}  // namespace

Selector::Selector(const Source& source, const ReadOptions& options)
    : name_lists_(options.name_lists), names_(source.names()), pairs_(find_bound_pairs(names_)) {
  const auto add = [&](const std::string& name, const std::vector<Index>& fields) {
    exact_.try_emplace(name, fields);
    caseless_.try_emplace(lowercase(name), fields);
  };
  for (Index j = 0; j < std::ssize(names_); ++j) {
    numbers_.push_back(source.fields[j].number);
    add(names_[j], {j});
  }
  for (const BoundPair& pair : pairs_) add(pair.name, {pair.lower, pair.upper});
}

std::vector<Index> Selector::by_name(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  const auto found = caseless_.find(lowercase(name));
  return found == caseless_.end() ? std::vector<Index>() : found->second;
}

std::vector<Index> Selector::by_name_or_number(const std::string& word) const {
  std::vector<Index> found = by_name(word);
  // Nobody writes a position as 00007, but samples are named so.
  if (!found.empty() || word.empty() || word[0] == '0' || word.size() > 9 || !std::ranges::all_of(word, is_digit))
    return found;
  const auto numbered = std::ranges::find(numbers_, std::stol(word));
  if (numbered != numbers_.end()) found.push_back(numbered - numbers_.begin());
  return found;
}

std::vector<Index> Selector::by_range(const std::string& word) const {
  for (std::size_t at = word.find_first_of(":-", 1); at != std::string::npos; at = word.find_first_of(":-", at + 1)) {
    const std::vector<Index> from = by_name_or_number(word.substr(0, at));
    const std::vector<Index> to =
        at + 1 == word.size() ? std::vector{std::ssize(names_) - 1} : by_name_or_number(word.substr(at + 1));
    if (from.empty() || to.empty() || from.front() > to.back()) continue;
    return iota(from.front(), to.back() + 1);
  }
  return {};
}

std::vector<Index> Selector::by_glob(const std::string& word) const {
  std::vector<Index> found;
  for (Index j = 0; j < std::ssize(names_); ++j) {
    if (fnmatch(word.c_str(), names_[j].c_str(), 0) == 0) found.push_back(j);
  }
  return found;
}

std::vector<Index> Selector::by_word(const std::string& word) const {
  std::vector<Index> found = by_name_or_number(word);
  if (const auto list = name_lists_.find(word); found.empty() && list != name_lists_.end()) {
    for (const std::string& name : list->second) std::ranges::copy(by_name(name), std::back_inserter(found));
    return found;
  }
  if (found.empty()) found = by_range(word);
  return found.empty() ? by_glob(word) : found;
}

void Selector::warn_of_absent_names(std::string_view option, const std::string& words, Remarks& remarks) const {
  for (const std::string& word : split(words)) {
    const auto list = name_lists_.find(word);
    if (list == name_lists_.end()) continue;
    std::vector<std::string> absent = list->second;
    std::erase_if(absent, [&](const std::string& name) { return !by_name(name).empty(); });
    if (absent.empty()) continue;
    remarks.warn("option_matched_nothing",
                 message("{}: the table lacks {} of the {} names: {}", OptionRef{std::string(option), word},
                         absent.size(), list->second.size(), first_few(absent)));
  }
}

Index Selector::one(std::string_view option, const std::string& word) const {
  const std::vector<Index> found = by_name_or_number(word);
  if (found.size() != 1) reject(option, word);
  return found[0];
}

std::vector<Index> Selector::list(std::string_view option, const std::string& words) const {
  std::vector<Index> all = by_name(words);  // A name may have a comma in it.
  if (!all.empty() || words.empty()) return all;
  for (const std::string& word : split(words)) {
    const std::vector<Index> found = by_word(word);
    if (found.empty() && !option.empty()) reject(option, word);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

void Selector::reject(std::string_view option, const std::string& word) const {
  constexpr std::size_t kShown = 20;
  std::string absent = "no column " + in_quotes(word);
  if (word.starts_with('@')) absent += ", and no file " + word.substr(1);
  if (name_lists_.contains(word)) absent = "none of the columns listed in " + word.substr(1);
  const std::vector<std::string> similar = similar_names(word, names_);
  const std::string known = names_.size() > kShown && !similar.empty()
                                ? "columns with similar names are " + first_few(similar)
                                : "the columns are " + first_few(names_, kShown);
  throw InputError("unknown_column", message("{}: there is {}; {}", OptionRef{std::string(option)}, absent, known));
}

}  // namespace coterie::io
