// Every column of the input is a feature, or is listed with its role or the reason why it is left out.

#include <set>

#include "coterie/base/random.h"
#include "io/reading.h"

namespace coterie::test {
namespace {

struct Variety {
  const char* arff_type;
  std::string (*cell)(Index row);
};

const std::vector<Variety> kVarieties{{"numeric", [](Index row) { return format_text("{}.5", row * 7 % 11); }},
                                      {"numeric", [](Index row) { return std::to_string(row + 1); }},
                                      {"numeric", [](Index) { return std::string("?"); }},
                                      {"{u,v}", [](Index row) { return std::string(row % 2 == 0 ? "u" : "v"); }},
                                      {"string", [](Index) { return std::string("same"); }},
                                      {"string", [](Index row) { return format_text("word{}", row); }},
                                      {"string", [](Index row) { return format_text("{}..{}", row, row + 2); }},
                                      {"date", [](Index row) { return format_text("2020-01-{:02}", row + 1); }}};

constexpr Index kAccountedRows = 24;

/// Columns of random varieties, called c0, c1, ..., and a last one of measurements.
struct RandomTable {
  std::vector<const Variety*> varieties;
  std::vector<std::string> names;

  explicit RandomTable(Random& random) {
    for (Index j = 0, width = 3 + random.below(6); j < width; ++j) {
      varieties.push_back(&kVarieties[j + 1 == width ? 0 : random.below(std::ssize(kVarieties))]);
      names.push_back(format_text("c{}", j));
    }
  }

  /// `before` stands before each heading and cell of a column of measurements.
  [[nodiscard]] std::string lines(const std::string& delimiter, const std::string& before = "",
                                  bool has_header = true) const {
    std::string all;
    for (Index row = has_header ? -1 : 0; row < kAccountedRows; ++row) {
      for (std::size_t j = 0; j < names.size(); ++j) {
        all += (varieties[j] == kVarieties.data() ? before : "") + (row < 0 ? names[j] : varieties[j]->cell(row));
        all += j + 1 < names.size() ? delimiter : "\n";
      }
    }
    return all;
  }

  [[nodiscard]] std::string arff() const {
    std::string all = "@relation r\n";
    for (std::size_t j = 0; j < names.size(); ++j)
      all += format_text("@attribute {} {}\n", names[j], varieties[j]->arff_type);
    return all + "@data\n" + lines(",", "", false);
  }

  [[nodiscard]] std::string sodas() const {
    std::string variables;
    std::string cells;
    for (std::size_t j = 0; j < names.size(); ++j) {
      variables += format_text("<stvar><ident><name>{}</name></ident><continue/></stvar>", names[j]);
      cells += varieties[j] == &kVarieties[2] ? "<valmat>NU</valmat>" : "<valmat><val_conti>2</val_conti></valmat>";
    }
    return format_text(
        "<assofile><individus><stindiv><name>a</name></stindiv></individus><variables>{}</variables>"
        "<indiv_mat><ligmat>{}</ligmat></indiv_mat></assofile>",
        variables, cells);
  }
};

/// Where the file's columns are objects, each is an ID or is listed.
void expect_accounted(const RandomTable& table, const std::string& content, const io::ReadOptions& options,
                      bool are_objects = false) {
  const io::Reading reading = reading_of(content, options);
  std::multiset<std::string> seen;
  if (are_objects) seen.insert(reading.table.ids.begin(), reading.table.ids.end());
  for (const Column& column : reading.table.columns) seen.insert(column.name);
  for (const io::UnusedColumn& column : reading.unused) {
    seen.insert(column.name);
    EXPECT_EQ(column.role == io::Role::left_out, !column.reason.empty()) << column.name;
  }
  for (const std::string& name : table.names) EXPECT_EQ(seen.count(name), 1) << name << " in\n" << content;
}

TEST(Accounting, EveryColumnOfARowPerObjectIsAFeatureOrListed) {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    RandomTable table(random);
    const io::ReadOptions options =
        trial % 2 == 0 ? io::ReadOptions{} : io::ReadOptions{.ignore = "c0", .annotate = "c1"};
    for (const std::string delimiter : {",", ";", "\t", " "}) expect_accounted(table, table.lines(delimiter), options);
    expect_accounted(table, table.arff(), options);
    expect_accounted(table, table.sodas(), options);
    table.varieties[0] = kVarieties.data();
    expect_accounted(table, table.lines(";", "$C;"), options);
  }
}

TEST(Accounting, EveryColumnOfARowPerVariableIsAnObjectOrListed) {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    RandomTable table(random);
    table.varieties[0] = &kVarieties[5];
    table.varieties[1] = &kVarieties[3];
    std::fill(table.varieties.begin() + 2, table.varieties.end(), kVarieties.data());
    const Index samples = std::ssize(table.names) - 2;
    const std::string ignore = samples > 1 && trial % 2 == 0 ? "c2" : "";
    expect_accounted(table, table.lines(","), {.ignore = ignore, .transpose = true}, true);
    expect_accounted(table, format_text("#1.2\n{}\t{}\n{}", kAccountedRows, samples, table.lines("\t")),
                     {.ignore = ignore}, true);
    expect_accounted(
        table, "!Series_title\tt\n!series_matrix_table_begin\n" + table.lines("\t") + "!series_matrix_table_end\n",
        {.ignore = "c1"}, true);
  }
}

}  // namespace
}  // namespace coterie::test
