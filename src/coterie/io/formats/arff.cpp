// Weka's ARFF: @attribute lines, then after @data a line for each object, either in full or as {index value, ...}.
// A line may end with the object's weight, as in {5}.

#include <cmath>
#include <memory>
#include <unordered_map>

#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie::io {
namespace {

struct Word {
  std::string text;
  bool is_quoted = false;

  [[nodiscard]] bool is_missing() const { return !is_quoted && (text == "?" || text.empty()); }
};

char unescaped(char letter) {
  const std::size_t at = std::string_view("tnr").find(letter);
  return at == std::string_view::npos ? letter : "\t\n\r"[at];
}

void skip_separators(std::string_view& rest) {
  rest = trim(rest);
  if (rest.starts_with(',')) rest = trim(rest.substr(1));
  if (rest.starts_with('%')) rest = {};
}

/// Removes a word and the separators after it. Within either kind of quotes, a backslash starts an escape.
Word take_word(std::string_view& rest) {
  Word word{.is_quoted = rest.starts_with('\'') || rest.starts_with('"')};
  std::size_t end = 0;
  if (word.is_quoted) {
    for (end = 1; end < rest.size() && rest[end] != rest[0]; ++end) {
      word.text += rest[end] == '\\' && end + 1 < rest.size() ? unescaped(rest[++end]) : rest[end];
    }
    if (end++ == rest.size()) throw InputError("unclosed_quote", "a quote is never closed");
  } else {
    end = std::min(rest.find_first_of(", \t{}%", rest.starts_with(',') ? 0 : 1), rest.size());
    word.text = rest.substr(0, end);
  }
  rest.remove_prefix(end);
  skip_separators(rest);
  return word;
}

/// Removes a list in braces or, if `rest` starts with none, the words up to one.
std::vector<Word> take_words(std::string_view& rest) {
  const bool braced = rest.starts_with('{');
  if (braced) rest = trim(rest.substr(1));
  std::vector<Word> words;
  while (!rest.empty() && !rest.starts_with(braced ? '}' : '{')) words.push_back(take_word(rest));
  if (braced && !rest.empty()) skip_separators(rest = rest.substr(1));
  return words;
}

/// A declared attribute, and its values so far.
class Attribute {
 public:
  explicit Attribute(std::string_view declaration) : cells_(take_word(declaration).text) {
    if (declaration.starts_with('{')) {
      type_ = ColumnType::categorical;
      for (Word& level : take_words(declaration)) {
        if (numbers_.try_emplace(level.text, levels_.size()).second) levels_.push_back(std::move(level.text));
      }
    } else if (const std::string type = lowercase(take_word(declaration).text); is_one_of(type, {"string", "date"})) {
      text_type_ = type == "date" ? CellType::date : CellType::category;
    } else if (!is_one_of(type, {"numeric", "real", "integer"})) {
      throw InputError(
          "unsupported_type",
          message("attributes of type {} cannot be read; use numeric, nominal, string or date", in_quotes(type)));
    }
  }

  /// Rows must rise.
  void set(Index row, const Word& word) {
    if (row < std::max(cells_.size(), std::ssize(values_))) {
      throw InputError("malformed_file", message("attribute {} has two values", in_quotes(cells_.name)));
    }
    fill_to(row);
    if (text_type_) {
      cells_.push_back(word.is_missing() ? "" : word.text, *text_type_);
    } else {
      values_.push_back(word.is_missing() ? NAN : value_of(word.text));
    }
  }

  [[nodiscard]] Field finish(Index rows) {
    fill_to(rows);
    if (text_type_) return {.cells = std::move(cells_)};
    return Field::of({.name = cells_.name, .type = type_, .values = std::move(values_), .levels = std::move(levels_)});
  }

 private:
  /// What a sparse row leaves out is 0, or the first level.
  void fill_to(Index rows) {
    if (text_type_) return cells_.slice(0, rows);
    values_.resize(rows, type_ == ColumnType::categorical && levels_.empty() ? NAN : 0);
  }

  [[nodiscard]] double value_of(const std::string& text) const {
    if (type_ == ColumnType::numeric) {
      if (const auto number = read_number(text)) return *number;
      if (text == "NaN") return NAN;
      throw InputError("not_a_number",
                       message("attribute {} is numeric, but has {}", in_quotes(cells_.name), in_quotes(text)));
    }
    if (const auto level = numbers_.find(text); level != numbers_.end()) return static_cast<double>(level->second);
    throw InputError("unknown_level", message("{} is not among the declared levels of attribute {}: {}",
                                              in_quotes(text), in_quotes(cells_.name), first_few(levels_)));
  }

  TextColumn cells_;
  std::optional<CellType> text_type_;  ///< For strings and dates, which stay text.
  ColumnType type_ = ColumnType::numeric;
  std::vector<double> values_;
  std::vector<std::string> levels_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

/// Removes the next line that is neither blank nor a comment; empty at the end. `number` counts the lines.
std::string_view take_line(std::string_view& rest, Index& number) {
  while (!rest.empty()) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    const std::string_view line = trim(rest.substr(0, end));
    rest.remove_prefix(std::min(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1), rest.size()));
    ++number;
    if (!line.empty() && !line.starts_with('%')) return line;
  }
  return {};
}

/// Returns the row's weight.
double read_row(std::string_view line, Index row, std::vector<Attribute>& attributes) {
  const bool is_sparse = line.starts_with('{');
  const std::vector<Word> words = take_words(line);
  if (!is_sparse && words.size() != attributes.size()) {
    throw InputError("malformed_file", message("it has {} for {}", count_of(std::ssize(words), "value"),
                                               count_of(std::ssize(attributes), "attribute")));
  }
  for (Index at = 0; at < std::ssize(words); ++at) {
    const Index index = is_sparse ? read_count("a sparse row's index", words[at++].text) : at;
    if (index >= std::ssize(attributes) || at == std::ssize(words)) {
      throw InputError("malformed_file", message("index {} has no attribute or no value", index));
    }
    attributes[index].set(row, words[at]);
  }
  if (line.empty()) return 1;
  const bool is_braced = line.starts_with('{');
  const std::vector<Word> rest = take_words(line);
  const auto weight = is_braced && rest.size() == 1 && line.empty() ? read_number(rest[0].text) : std::nullopt;
  if (!weight) throw InputError("malformed_file", "only a weight, such as {5}, may follow the values");
  return *weight;
}

}  // namespace

Source read_arff(Text& text) {
  const std::string content = text.rest(kMaxDocumentBytes);
  std::string_view rest = content;
  std::vector<Attribute> attributes;
  std::vector<double> weights;
  const auto lines = std::make_shared<std::vector<Index>>();
  Index number = 0;
  try {
    for (std::string_view line; !(line = take_line(rest, number)).empty();) {
      const std::string keyword = lowercase(take_word(line).text);
      if (keyword == "@data") break;
      if (keyword == "@attribute") attributes.emplace_back(line);
    }
    // A short sparse row stands for a whole one, so the size is checked before any is read.
    Index line_of_row = number;
    for (std::string_view ahead = rest; !take_line(ahead, line_of_row).empty();) lines->push_back(line_of_row);
    check_shape(std::ssize(*lines), std::ssize(attributes));
    for (Index row = 0; row < std::ssize(*lines); ++row)
      weights.push_back(read_row(take_line(rest, number), row, attributes));
  } catch (const InputError& error) {
    throw error.within(format_text("line {}", number));
  }

  Source source{.decimal_is_known = true};
  source.cell_rules.place = [lines](Index row) { return format_text("line {}", (*lines)[row]); };
  for (Attribute& attribute : attributes) source.fields.push_back(attribute.finish(std::ssize(*lines)));
  if (std::ranges::any_of(weights, [](double weight) { return weight != 1; })) {
    source.fields.push_back(Field::of({.name = "instance_weight", .values = std::move(weights)}));
    source.fields.back().holds_weights = true;
  }
  return source;
}

}  // namespace coterie::io
