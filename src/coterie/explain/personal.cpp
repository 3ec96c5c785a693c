#include "coterie/explain/personal.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "coterie/base/words.h"

namespace coterie {
namespace {

/// "PatientID_2" has the words "patient" and "id".
std::vector<std::string> words_of_heading(const std::string& heading) {
  std::vector<std::string> words{""};
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const bool starts_word = is_upper(heading[i]) && i > 0 && !is_upper(heading[i - 1]);
    if (starts_word || !is_letter(heading[i])) words.emplace_back();
    if (is_letter(heading[i])) words.back() += lowercase(heading.substr(i, 1));
  }
  std::erase(words, "");
  return words;
}

bool is_personal_word(std::string_view word) {
  return is_one_of(
      word, {"account",  "address",   "author",     "birth",     "birthdate",   "client",    "customer", "dob",
             "doctor",   "donor",     "email",      "employee",  "forename",    "id",        "mail",     "individual",
             "mrn",      "name",      "nhs",        "physician", "participant", "patient",   "passport", "person",
             "phone",    "record",    "respondent", "ssn",       "student",     "subject",   "surname",  "user",
             "username", "firstname", "lastname",   "initials",  "patientid",   "subjectid", "usubjid",  "telephone"});
}

bool is_qualifier(std::string_view word) {
  return is_one_of(
      word, {"barcode",  "bcr",        "ch",   "code",    "date", "e",  "family", "first",  "full", "given",    "home",
             "hospital", "identifier", "last", "medical", "no",   "nr", "num",    "number", "of",   "submitter"});
}

/// Whole numbers that all have the same six or more digits' length.
bool are_record_numbers(const Column& column) {
  constexpr double kSixDigits = 100'000;
  if (column.type != ColumnType::numeric) return false;
  double length = 0;
  for (Index i = 0; i < column.size(); ++i) {
    const double x = column.values[i];
    if (std::isnan(x)) continue;
    if (x < kSixDigits || x != std::round(x)) return false;
    if (length > 0 && std::floor(std::log10(x)) != length) return false;
    length = std::floor(std::log10(x));
  }
  return length > 0;
}

}  // namespace

bool names_people(const Column& column) {
  // "patient_group" and "batch_id" name no one.
  std::vector<std::string> words = words_of_heading(column.name);
  std::erase_if(words, is_qualifier);
  return (!words.empty() && std::ranges::all_of(words, is_personal_word)) || are_record_numbers(column);
}

}  // namespace coterie
