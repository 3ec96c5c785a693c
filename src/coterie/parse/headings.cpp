#include "coterie/parse/headings.h"

#include "coterie/base/words.h"

namespace coterie {
namespace {

std::string letters_of(std::string_view heading) {
  std::string letters = lowercase(heading);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '.' || c == '-'; });
  return letters;
}

}  // namespace

bool heading_has(std::string_view heading, std::initializer_list<std::string_view> phrases) {
  std::string words = " ";
  for (char before = ' '; const char c : heading) {
    const bool is_in_word = is_letter(c) || is_digit(c) || !is_ascii(c);
    const bool starts_word = is_upper(c) && is_letter(before) && !is_upper(before);
    if ((!is_in_word || starts_word) && words.back() != ' ') words += ' ';
    if (is_in_word) words += c;
    before = c;
  }
  words = lowercase(words + ' ');
  return std::ranges::any_of(phrases,
                             [&](std::string_view phrase) { return contains(words, ' ' + std::string(phrase) + ' '); });
}

bool is_class_heading(std::string_view heading) { return is_one_of(lowercase(heading), {"class", "label"}); }

bool is_id_heading(std::string_view heading) {
  return is_one_of(letters_of(heading), {"id", "id#", "#id", "idno", "idnum", "idnumber", "name", "names", "identifier",
                                         "rowname", "rownames", "unnamed:0"});
}

bool is_variable_heading(std::string_view heading) {
  const std::string letters = letters_of(heading);
  std::string_view rest = letters;
  return letters == "idref" || (!take_prefix(rest, {"gene", "probeset", "probe", "feature", "variable", "transcript",
                                                    "hugo", "ensembl", "entrez", "#otu", "otu", "asv", "taxon", "taxa"})
                                     .empty() &&
                                is_one_of(rest, {"", "s", "id", "name", "symbol", "geneid"}));
}

bool is_object_number_heading(std::string_view heading) {
  const std::string letters = letters_of(heading);
  std::string_view rest = letters;
  const std::string_view object = take_prefix(
      rest, {"sample",   "patient", "subject",    "participant", "object", "specimen", "case",   "record",  "client",
             "customer", "cust",    "respondent", "response",    "resp",   "account",  "member", "user",    "employee",
             "student",  "person",  "household",  "observation", "obs",    "row",      "serial", "invoice", "ticket"});
  return !object.empty() && is_one_of(rest, {"id", "no", "nr", "num", "number", "#", "id#"});
}

bool may_be_id_heading(std::string_view heading) {
  const std::string lower = lowercase(heading);
  const std::string letters = letters_of(heading);
  std::string_view rest = letters;
  const bool is_object =
      !take_prefix(rest, {"sample", "patient", "subject", "participant", "object", "specimen", "case", "record"})
           .empty();
  return (is_object && is_one_of(rest, {"", "name"})) || is_object_number_heading(heading) ||
         is_variable_heading(heading) || lower.ends_with("_id") || lower.ends_with(" id") || lower.ends_with(".id") ||
         lower.starts_with("id_") ||
         (heading.size() > 2 && !is_upper(heading[heading.size() - 3]) &&
          (heading.ends_with("ID") || heading.ends_with("Id")));
}

}  // namespace coterie
