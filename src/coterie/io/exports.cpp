#include "coterie/io/exports.h"

#include <array>

#include "coterie/base/words.h"

namespace coterie::io {
namespace {

/// SPSS has no spaces or brackets in a name, so only the letters are compared.
std::string letters_only(std::string_view heading) {
  std::string letters = lowercase(heading);
  std::erase_if(letters, [](char c) { return !is_letter(c) && !is_digit(c); });
  return letters;
}

}  // namespace

std::optional<Start> find_qualtrics_start(const Sheet& sheet) {
  const std::string_view third = sheet.cell(2, 0);
  const bool has_json = third.starts_with('{') && contains(third, "ImportId");
  bool has_questions = has_json;
  for (Index j = 0; j < sheet.width() && !has_questions; ++j) {
    has_questions = sheet.cell(0, j) == "ResponseId" && sheet.cell(1, j) == "Response ID";
  }
  if (!has_questions) return std::nullopt;
  return Start{.header = 0, .first_row = has_json ? 3 : 2, .labels = 1};
}

void mark_qualtrics_metadata(Source& source) {
  const auto has = [&](std::string_view name) {
    return std::ranges::find(source.fields, name, &Field::name) != source.fields.end();
  };
  if (!has("ResponseId") || !(has("StartDate") || has("RecordedDate") || has("Progress"))) return;
  for (Field& field : source.fields) {
    if (is_one_of(
            letters_only(field.name()),
            {"startdate", "enddate", "status", "ipaddress", "progress", "durationinseconds", "finished", "recordeddate",
             "recipientlastname", "recipientfirstname", "recipientemail", "externalreference", "externaldatareference",
             "locationlatitude", "locationlongitude", "distributionchannel", "userlanguage", "qrecaptchascore"})) {
      field.why_left_out = "recorded by Qualtrics, and not an answer";
    }
  }
}

std::optional<Start> find_cbioportal_start(const Sheet& sheet) {
  Index header = 0;
  while (sheet.cell(header, 0).starts_with('#')) ++header;
  for (Index j = 0; j < sheet.width() && header > 0; ++j) {
    if (is_one_of(sheet.cell(header, j), {"PATIENT_ID", "SAMPLE_ID"}))
      return Start{.header = header, .first_row = header + 1, .labels = 0};
  }
  return std::nullopt;
}

void clear_cbioportal_missing(Source& source) {
  for (Field& field : source.fields) {
    std::vector<Index> rows(field.size());
    for (Index row = 0; row < field.size(); ++row) {
      const bool is_missing = is_one_of(field.cells[row], {"[Not Available]", "[Not Applicable]", "[Not Evaluated]",
                                                           "[Unknown]", "[Discrepancy]", "[Pending]"});
      rows[row] = is_missing ? -1 : row;
    }
    field.cells = field.cells.select(rows);
  }
}

bool is_featurecounts(const Source& source) {
  constexpr std::array<std::string_view, 6> kHeadings{"Geneid", "Chr", "Start", "End", "Strand", "Length"};
  return source.fields.size() > kHeadings.size() &&
         std::ranges::equal(std::span(source.fields).first(kHeadings.size()), kHeadings, {}, &Field::name);
}

}  // namespace coterie::io
