#include "coterie/parse/cells/rating_scales.h"

#include <array>
#include <cmath>
#include <map>

#include <numeric>
#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie {
namespace {

/// The answers of a scale, rising, in lower case. Those of a column are any three or more of them.
using RatingScale = std::vector<std::string>;

constexpr std::size_t kMinPoints = 3;
constexpr Index kMaxPoints = 11;  // From 0 to 10.

constexpr std::array<std::string_view, 7> kWordedScales{
    "never,almost never,very rarely,rarely,seldom,occasionally,sometimes,about half the time,often,frequently,"
    "very often,very frequently,usually,most of the time,almost always,always",
    "terrible,very poor,poor,below average,fair,average,above average,good,very good,excellent",
    "none at all,not at all,very little,a little,somewhat,a moderate amount,quite a bit,a lot,very much,a great deal",
    "not at all,slightly,somewhat,moderately,very,extremely",
    "definitely not,probably not,might or might not,maybe,possibly,probably,probably yes,definitely,definitely yes",
    "much worse,worse,somewhat worse,slightly worse,about the same,slightly better,somewhat better,better,much better",
    "never,yearly,monthly,weekly,daily"};

constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kOpposites{{{"disagree", "agree"},
                                                                                    {"dissatisfied", "satisfied"},
                                                                                    {"unsatisfied", "satisfied"},
                                                                                    {"unlikely", "likely"},
                                                                                    {"unimportant", "important"},
                                                                                    {"bad", "good"},
                                                                                    {"difficult", "easy"},
                                                                                    {"oppose", "support"},
                                                                                    {"oppose", "favor"},
                                                                                    {"disapprove", "approve"},
                                                                                    {"unfavorable", "favorable"},
                                                                                    {"unfavourable", "favourable"},
                                                                                    {"unhappy", "happy"},
                                                                                    {"uncomfortable", "comfortable"},
                                                                                    {"negative", "positive"},
                                                                                    {"untrue", "true"}}};

/// From the weakest to the strongest.
constexpr std::array<std::string_view, 12> kDegrees{"slightly ",   "somewhat ", "tend to ",   "fairly ",
                                                    "moderately ", "",          "mostly ",    "quite ",
                                                    "very ",       "strongly ", "extremely ", "completely "};

/// "strongly disagree" to "strongly agree".
RatingScale bipolar_scale(std::string_view low, std::string_view high) {
  RatingScale scale;
  for (std::size_t i = kDegrees.size(); i-- > 0;) scale.push_back(format_text("{}{}", kDegrees.at(i), low));
  scale.insert(scale.end(), {"neutral", "undecided", "neither", format_text("neither {} nor {}", high, low),
                             format_text("neither {} nor {}", low, high), format_text("neither {} or {}", high, low)});
  for (const std::string_view degree : kDegrees) scale.push_back(format_text("{}{}", degree, high));
  return scale;
}

/// "not at all useful" to "extremely useful".
RatingScale unipolar_scale(std::string_view adjective) {
  RatingScale scale{format_text("not {} at all", adjective)};
  for (const char* degree : {"not at all", "not", "not very", "not so", "not too", "a little"}) {
    scale.push_back(format_text("{} {}", degree, adjective));
  }
  for (const std::string_view degree : kDegrees) scale.push_back(format_text("{}{}", degree, adjective));
  return scale;
}

const std::vector<RatingScale>& common_scales() {
  static const std::vector<RatingScale> kScales = [] {
    std::vector<RatingScale> scales;
    scales.reserve(kWordedScales.size() + kOpposites.size());
    for (const std::string_view answers : kWordedScales) scales.push_back(split(answers));
    for (const auto& [low, high] : kOpposites) scales.push_back(bipolar_scale(low, high));
    return scales;
  }();
  return kScales;
}

/// Each answer's position on the first scale that has them all; empty if none has.
std::vector<int> positions_on_a_scale(std::vector<std::string> answers) {
  if (answers.size() < kMinPoints) return {};
  for (std::string& answer : answers) {
    answer = lowercase(answer);
    answer.erase(std::unique(answer.begin(), answer.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                 answer.end());
  }
  const auto positions_on = [&](const RatingScale& scale) {
    std::vector<int> positions;
    for (const std::string& answer : answers) {
      const auto found = std::ranges::find(scale, answer);
      if (found == scale.end()) return std::vector<int>();
      positions.push_back(static_cast<int>(found - scale.begin()));
    }
    return positions;
  };
  for (const RatingScale& scale : common_scales()) {
    if (std::vector<int> positions = positions_on(scale); !positions.empty()) return positions;
  }
  const auto plain = std::ranges::find_if(answers, [](const std::string& answer) { return !answer.ends_with(" all"); });
  return plain == answers.end() ? std::vector<int>()
                                : positions_on(unipolar_scale(plain->substr(plain->rfind(' ') + 1)));
}

/// The fewest insertions, deletions and replacements that turn one text into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

struct NumberedAnswer {
  int number;
  std::string_view label;  ///< Empty for a bare number.
};

/// "2", "1 - Poor", "1 = Poor", "1. Poor", "1: Poor" or "1 (Poor)".
std::optional<NumberedAnswer> read_numbered_answer(std::string_view cell) {
  const std::size_t digits = std::min(cell.find_first_not_of("0123456789"), cell.size());
  if (digits == 0 || digits > 2) return std::nullopt;
  const auto number = static_cast<int>(read_short_number(cell.substr(0, digits), '.'));
  std::string_view label = trim(cell.substr(digits));
  if (label.empty()) return NumberedAnswer{number};
  const std::string_view mark = take_prefix(label, {"-", "\u2013", "=", ".", ":", "(", ")"});
  if (mark == "(" && label.ends_with(')')) label.remove_suffix(1);
  label = trim(label);
  if (mark.empty() || label.empty() || !is_letter(label[0])) return std::nullopt;
  return NumberedAnswer{number, label};
}

/// The numbers of the answers, if those are a scale; otherwise empty. Where every number has a label, as in
/// "1 - Retired" and "2 - Student", the labels must show it.
std::vector<int> numbers_of_a_scale(const std::vector<std::string>& answers) {
  std::vector<int> numbers;
  std::vector<std::string> labels;
  for (const std::string& answer : answers) {
    const auto numbered = read_numbered_answer(answer);
    if (!numbered) return {};
    numbers.push_back(numbered->number);
    if (!numbered->label.empty()) labels.emplace_back(numbered->label);
  }
  if (labels.empty() || numbers.size() < kMinPoints) return {};
  const auto [min, max] = std::ranges::minmax(numbers);
  return max - min < kMaxPoints && (labels.size() < numbers.size() || is_rating_scale(labels)) ? numbers
                                                                                               : std::vector<int>();
}

}  // namespace

bool is_non_answer(std::string_view cell) {
  constexpr std::size_t kLongest = 40;
  if (cell.size() > kLongest) return false;
  const auto numbered = read_numbered_answer(cell);
  std::string letters = lowercase(numbered ? numbered->label : cell);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  return is_one_of(letters, {"dontknow", "idontknow", "donotknow", "notsure", "unsure", "dontknownotsure", "noopinion",
                             "noanswer", "refused", "notapplicable", "doesnotapply", "prefernottosay",
                             "prefernottoanswer", "iprefernottosay", "iprefernottoanswer", "rathernotsay"});
}

void note_non_answers(const DistinctCells& cells, Remarks& remarks) {
  const auto found = std::ranges::find_if(cells.cells, is_non_answer, &DistinctCells::Cell::text);
  if (found == cells.cells.end()) return;
  remarks.note("non_answers", message("column {}: {} such as {} counted as missing", in_quotes(cells.column.name),
                                      count_of(cells.count_if(is_non_answer), "answer"), in_quotes(found->text)));
}

bool is_rating_scale(const std::vector<std::string>& answers) { return !positions_on_a_scale(answers).empty(); }

void reject_misspelt_answer(const DistinctCells& cells) {
  constexpr std::size_t kLongestAnswer = 60;
  if (std::ssize(cells.cells) > 3 * kMaxPoints) return;
  const auto meant_by = [&](const DistinctCells::Cell& cell) {
    return std::ranges::find_if(cells.cells, [&](const DistinctCells::Cell& other) {
      if (other.count < 3 * cell.count || std::max(cell.text.size(), other.text.size()) > kLongestAnswer) return false;
      const std::size_t edits = edit_distance(lowercase(cell.text), lowercase(other.text));
      return edits >= 1 && edits <= 2 && 20 * cell.count <= cells.present + 20;
    });
  };
  std::vector<std::string> answers;
  std::vector<const DistinctCells::Cell*> suspects;
  for (const auto& cell : cells.cells) {
    if (is_non_answer(cell.text) || is_dash(cell.text)) continue;
    if (meant_by(cell) != cells.cells.end()) {
      suspects.push_back(&cell);
    } else {
      answers.emplace_back(cell.text);
    }
  }
  if (!is_rating_scale(answers)) return;
  for (const DistinctCells::Cell* cell : suspects) {
    // "Unlikely" is near "Likely", and is an answer all the same.
    answers.emplace_back(cell->text);
    if (is_rating_scale(answers)) continue;
    cells.reject(*cell, "misspelt_answer",
                 message("is not on the scale of the other answers; correct it, perhaps to {}, or mark it as missing "
                         "with {}",
                         in_quotes(meant_by(*cell)->text), option("missing")));
  }
}

std::optional<Column> read_rating_scale(const DistinctCells& cells, Remarks& remarks) {
  if (std::ssize(cells.cells) > 3 * kMaxPoints) return std::nullopt;
  const auto is_answer = [](std::string_view cell) { return !is_non_answer(cell) && !is_dash(cell); };
  std::vector<std::string> answers;
  for (const auto& cell : cells.cells) {
    if (is_answer(cell.text)) answers.emplace_back(cell.text);
  }
  std::vector<int> positions = numbers_of_a_scale(answers);
  const bool is_numbered = !positions.empty();
  if (!is_numbered) positions = positions_on_a_scale(answers);
  if (positions.empty()) return std::nullopt;

  std::map<int, std::string> points;
  for (std::size_t i = 0; i < answers.size(); ++i) points.try_emplace(positions[i], answers[i]);
  // A number that nobody chose still lies between its neighbours.
  for (int number = points.begin()->first; is_numbered && number < points.rbegin()->first; ++number) {
    points.try_emplace(number, std::to_string(number));
  }
  Column column{.name = cells.column.name, .type = ColumnType::ordinal};
  for (const auto& [position, name] : points) column.levels.push_back(name);
  std::vector<double> ranks;
  ranks.reserve(cells.cells.size());
  for (auto position = positions.begin(); const auto& cell : cells.cells) {
    ranks.push_back(is_answer(cell.text) ? static_cast<double>(std::distance(points.begin(), points.find(*position++)))
                                         : NAN);
  }
  column.values = cells.per_row<double>(ranks, NAN);
  note_non_answers(cells, remarks);
  return column;
}

}  // namespace coterie
