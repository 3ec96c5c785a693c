#include "coterie/explain/terms.h"

#include <algorithm>
#include <utility>

#include "coterie/base/words.h"

namespace coterie {
namespace {

// "Not", "up", "out" and their like are missing, since "not working" and "top up" say much.
constexpr std::string_view kStopWords =
    " a about after all also am an and any are as at be because been before being but by can can't could did didn't do"
    " does doesn't don't for from had has have he her here him his how i i'd i'll i'm i've if in into is isn't it it's"
    " its just me might my of on or our please she should so some than that that's the their them then there these they"
    " this those to too us very was we were what what's when where which who why will with would you your ";

/// The marks of punctuation beyond ASCII as their plain forms.
std::string with_plain_marks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (!take_prefix(text, {"’"}).empty()) {
      plain += '\'';
    } else if (!take_prefix(text, {"\xc2\xa0"}).empty()) {
      plain += ' ';
    } else if (!take_prefix(text, {"‘", "“", "”", "„", "«", "»", "–", "—", "…", "¿", "¡", "，", "。", "、"}).empty()) {
      plain += ',';
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

bool is_in_word(char c) { return is_letter(c) || is_digit(c) || !is_ascii(c); }

/// Where the word that starts at `begin` ends. "Can't", "asp.net" and "c++" are one word each.
std::size_t end_of_word(std::string_view text, std::size_t begin) {
  const auto is_inner_mark = [&](std::size_t i) {
    return (text[i] == '\'' || text[i] == '.') && i + 1 < text.size() && is_in_word(text[i + 1]);
  };
  std::size_t end = begin;
  while (end < text.size() && (is_in_word(text[end]) || is_inner_mark(end))) ++end;
  return std::min(text.find_first_not_of("+#", end), text.size());
}

bool says_something(std::string_view word) {
  const bool is_number = is_digit(word.front()) && is_digit(word.back());
  return !is_number && std::ranges::count_if(word, is_digit) < 3 && !is_stop_word(word);
}

}  // namespace

bool is_stop_word(std::string_view word) { return contains(kStopWords, " " + std::string(word) + " "); }

std::vector<std::string> terms_of(std::string_view text) {
  const std::string plain = lowercase(with_plain_marks(text));
  std::vector<std::string> terms;
  std::string previous;
  for (std::size_t at = 0; at < plain.size();) {
    if (!is_in_word(plain[at])) {
      if (plain[at] != ' ' && plain[at] != '-') previous.clear();
      ++at;
      continue;
    }
    const std::size_t begin = std::exchange(at, end_of_word(plain, at));
    std::string word = plain.substr(begin, at - begin);
    if (!says_something(word)) word.clear();
    if (!word.empty()) terms.push_back(word);
    if (!word.empty() && !previous.empty()) terms.push_back(previous + " " + word);
    previous = std::move(word);
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

}  // namespace coterie
