// Weka's ARFF: @attribute lines, then after @data a line for each object, either in full or as {index value, ...}.

#include <memory>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

/// Removes a word and the separators after it. Within either kind of quotes, a backslash protects a character.
std::string take_word(std::string_view& rest) {
  std::string word;
  std::size_t end = 0;
  if (rest.starts_with('\'') || rest.starts_with('"')) {
    for (end = 1; end < rest.size() && rest[end] != rest[0]; ++end) {
      if (rest[end] == '\\' && end + 1 < rest.size()) ++end;
      word += rest[end];
    }
    if (end++ == rest.size()) throw InputError("unclosed_quote", "a quote is never closed");
  } else {
    end = std::min(rest.find_first_of(", \t{}%", rest.starts_with(',') ? 0 : 1), rest.size());
    word = rest.substr(0, end);
  }
  rest = trim(rest.substr(end));
  if (rest.starts_with(',')) rest = trim(rest.substr(1));
  if (rest.starts_with('%')) rest = {};
  return word;
}

/// The words up to the end of the line, or to the closing brace if it starts with an opening one.
std::vector<std::string> words_of(std::string_view rest) {
  const bool braced = rest.starts_with('{');
  if (braced) rest = trim(rest.substr(1));
  std::vector<std::string> words;
  while (!rest.empty() && !(braced && rest.starts_with('}'))) words.push_back(take_word(rest));
  return words;
}

class Arff {
 public:
  void read_line(std::string_view line, Index number) {
    if (line.empty() || line.starts_with('%')) return;
    if (in_data_) {
      check_shape(std::ssize(*lines_) + 1, std::ssize(zeros_));
      add_row(line.starts_with('{') ? sparse_row(words_of(line)) : words_of(line));
      lines_->push_back(number);
      return;
    }
    const std::string keyword = lowercase(take_word(line));
    if (keyword == "@attribute") add_attribute(line);
    in_data_ = keyword == "@data";
  }

  Source finish() {
    source_.cell_rules.place = [lines = lines_](Index row) { return format_text("line {}", (*lines)[row]); };
    return std::move(source_);
  }

 private:
  void add_attribute(std::string_view rest) {
    Field field{.cells = TextColumn(take_word(rest))};
    std::string zero = "0";
    if (rest.starts_with('{')) {
      field.declared = {ColumnType::categorical};
      const std::vector<std::string> levels = words_of(rest);
      if (!levels.empty()) zero = levels.front();
    } else if (const std::string type = lowercase(take_word(rest));
               !is_one_of(type, {"numeric", "real", "integer", "string", "date"})) {
      throw InputError("unsupported_type", message("attributes of type {} cannot be read", in_quotes(type)));
    }
    source_.fields.push_back(std::move(field));
    zeros_.push_back(std::move(zero));
  }

  [[nodiscard]] std::vector<std::string> sparse_row(const std::vector<std::string>& words) const {
    std::vector<std::string> row = zeros_;
    for (std::size_t at = 0; at < words.size(); at += 2) {
      const std::size_t index = read_count("a sparse row's index", words[at]);
      if (index >= row.size() || at + 1 == words.size())
        throw InputError("malformed_file", message("index {} has no attribute or no value", index));
      row[index] = words[at + 1];
    }
    return row;
  }

  void add_row(const std::vector<std::string>& row) {
    if (row.size() != zeros_.size()) {
      throw InputError("malformed_file", message("it has {} for {}", count_of(std::ssize(row), "value"),
                                                 count_of(std::ssize(zeros_), "attribute")));
    }
    for (std::size_t j = 0; j < row.size(); ++j) source_.fields[j].cells.push_back(row[j]);
  }

  Source source_{.decimal_is_known = true};
  std::vector<std::string> zeros_;  ///< What each attribute is where a sparse row leaves it out.
  std::shared_ptr<std::vector<Index>> lines_ = std::make_shared<std::vector<Index>>();
  bool in_data_ = false;
};

}  // namespace

Source read_arff(Text& text) {
  const std::string content = text.rest(kMaxDocumentBytes);
  Arff arff;
  std::string_view rest = content;
  for (Index number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    try {
      arff.read_line(trim(line), number);
    } catch (const InputError& error) {
      throw in_context(message("line {}", number), error);
    }
  }
  return arff.finish();
}

}  // namespace coterie::io
