#include "coterie/io/exports.h"

#include <array>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"

namespace coterie::io {
namespace {

/// SPSS has no spaces or brackets in a name, so only the letters are compared.
std::string letters_only(std::string_view heading) {
  std::string letters = lowercase(heading);
  std::erase_if(letters, [](char c) { return !is_letter(c) && !is_digit(c); });
  return letters;
}

/// Whether Qualtrics fills this column itself: about the response, about a page's timing, the browser or the order in
/// which things were shown, or in its checks for fraud.
bool is_recorded(const std::string& heading) {
  const std::string letters = letters_only(heading);
  if (is_one_of(letters, {"startdate", "enddate", "status", "ipaddress", "progress", "durationinseconds", "finished",
                          "recordeddate", "recipientlastname", "recipientfirstname", "recipientemail",
                          "externalreference", "externaldatareference", "locationlatitude", "locationlongitude",
                          "distributionchannel", "userlanguage"})) {
    return true;
  }
  std::string_view rest = letters;
  if (!take_prefix(rest, {"qrecaptcha", "qrelevantid", "qballotbox", "qduplicate", "qtotalduration"}).empty())
    return true;
  for (std::size_t at = heading.find('_'); at != std::string::npos; at = heading.find('_', at + 1)) {
    if (is_one_of(letters_only(heading.substr(at)), {"firstclick", "lastclick", "pagesubmit", "clickcount", "browser",
                                                     "version", "operatingsystem", "resolution"})) {
      return true;
    }
  }
  return heading.ends_with("_DO") || contains(heading, "_DO_");
}

/// The status of a response that the survey's author made is a word or, in a numeric export, its code.
void skip_previews(Source& source, const TextColumn& status) {
  std::vector<Index> rows = iota(status.size());
  const auto skipped = static_cast<Index>(std::erase_if(rows, [&](Index row) {
    return contains(status[row], "Preview") || is_one_of(status[row], {"Survey Test", "1", "2", "9", "17"});
  }));
  if (skipped == 0 || rows.empty()) return;
  for (Field& field : source.fields) {
    field.cells = field.typed ? TextColumn(field.name()) : field.cells.select(rows);
    if (field.typed) field.typed = field.typed->select(rows);
  }
  if (auto& place = source.cell_rules.place) place = [rows, all = place](Index row) { return all(rows[row]); };
  source.remarks.note("previews_skipped", message("Qualtrics: skipped {} from previews and tests; {} keeps them",
                                                  count_of(skipped, "response"), option("as_is")));
}

/// cBioPortal ignores their case and their brackets.
bool is_cbioportal_missing(std::string_view cell) {
  const bool has_brackets = cell.starts_with('[') && cell.ends_with(']');
  const std::string word = lowercase(has_brackets ? cell.substr(1, cell.size() - 2) : cell);
  return is_one_of(word, {"not available", "not applicable", "pending", "discrepancy", "completed", "null", "na"}) ||
         (has_brackets && is_one_of(word, {"not evaluated", "unknown"}));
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

void apply_qualtrics_conventions(Source& source, bool as_is) {
  const auto find = [&](std::string_view name) { return std::ranges::find(source.fields, name, &Field::name); };
  const auto has = [&](std::string_view name) { return find(name) != source.fields.end(); };
  if (!has("ResponseId") || !(has("StartDate") || has("RecordedDate") || has("Progress"))) return;
  for (Field& field : source.fields) {
    if (is_recorded(field.name())) field.why_left_out = "recorded by Qualtrics, and not an answer";
  }
  if (has("Status") && !as_is) skip_previews(source, find("Status")->as_text());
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
      rows[row] = is_cbioportal_missing(field.cells[row]) ? -1 : row;
    }
    field.cells = field.cells.select(rows);
  }
}

Index first_featurecounts_sample(const Source& source, std::string command) {
  constexpr Index kAboutTheGene = 6;
  const std::string_view extra = "\"--extraAttributes\" \"";
  if (const std::size_t at = command.find(extra); at != std::string::npos) {
    command.erase(at, command.find('"', at + extra.size()) - at);
  }
  const auto is_input = [&](const Field& field) {
    return contains(command, '"' + field.name() + '"') || contains(command, '/' + field.name() + '"');
  };
  // Samples that were renamed since are not in the command.
  if (!is_input(source.fields.back())) return 0;
  return std::find_if(source.fields.begin() + kAboutTheGene, source.fields.end(), is_input) - source.fields.begin();
}

bool is_featurecounts(const Source& source) {
  constexpr std::array<std::string_view, 6> kHeadings{"Geneid", "Chr", "Start", "End", "Strand", "Length"};
  return source.fields.size() > kHeadings.size() &&
         std::ranges::equal(std::span(source.fields).first(kHeadings.size()), kHeadings, {}, &Field::name);
}

}  // namespace coterie::io
