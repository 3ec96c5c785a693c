// SODAS/ASSO XML: lists of objects and of variables, a matrix of cells by position, and any rules and taxonomies.

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/formats/xml.h"
#include "coterie/io/limits.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/cells/symbolic.h"
#include "coterie/parse/schema.h"

namespace coterie::io {
namespace {

using pugi::xml_node;

/// The label is for people, and the name a code.
std::string title_of(xml_node node) {
  const std::string_view label = trim(node.child_value("label"));
  return std::string(label.empty() ? trim(node.child_value("name")) : label);
}

double number_in(xml_node node) {
  const auto number = read_number(trim(node.child_value()));
  if (!number) throw InputError("not_a_number", message("{} is not a number", in_quotes(node.child_value())));
  return *number;
}

/// The thing that an element refers to by its number from 1, as a place from 0.
int place_in(xml_node reference, std::size_t count) {
  const double number = number_in(reference);
  if (number < 1 || number > static_cast<double>(count)) {
    throw InputError("malformed_file", message("<{}> is {}, and not from 1 to {}", reference.name(), number, count));
  }
  return static_cast<int>(number) - 1;
}

/// A variable, and its cells so far.
class Variable {
 public:
  explicit Variable(xml_node declaration) {
    constexpr std::pair<const char*, ColumnType> kTypes[] = {{"continue", ColumnType::numeric},
                                                             {"inter-cont", ColumnType::interval},
                                                             {"nominal", ColumnType::categorical},
                                                             {"mult_nominal", ColumnType::set},
                                                             {"mult_nominal_Modif", ColumnType::weighted_set}};
    column_.name = title_of(declaration.child("ident"));
    const auto* type =
        std::ranges::find_if(kTypes, [&](const auto& known) { return !declaration.child(known.first).empty(); });
    if (type == std::end(kTypes))
      throw InputError("unsupported_type",
                       message("variable {} is of a type that cannot be read", in_quotes(column_.name)));
    column_.type = type->second;
    const xml_node details = declaration.child(type->first);
    for (const xml_node level : details.child("nominal-desc").children("list-nom")) {
      column_.levels.push_back(title_of(level));
    }
    const xml_node weights =
        details.find_node([](xml_node node) { return std::string_view(node.name()) == "type_modif"; });
    if (!weights.empty() && trim(weights.child_value()) != "proba" && weights.child("proba").empty()) {
      throw InputError("unsupported_type",
                       message("the weights of variable {} are not probabilities", in_quotes(column_.name)));
    }
  }

  [[nodiscard]] const std::string& name() const { return column_.name; }

  void add(xml_node cell, Index row) {
    const bool not_applicable = is_marked(cell, "NA");
    const bool absent = not_applicable || is_marked(cell, "NU");
    if (not_applicable) column_.not_applicable.push_back(row);
    if (column_.type == ColumnType::numeric || column_.type == ColumnType::interval) {
      const auto [lower, upper] = absent ? std::pair<double, double>(NAN, NAN) : bounds_in(cell);
      values_.push_back(lower);
      if (column_.type == ColumnType::interval) upper_.push_back(upper);
      return;
    }
    std::vector<Share> shares = absent ? std::vector<Share>() : shares_in(cell);
    if (!absent && shares.empty() && (*cell.first_child().name() != '\0' || !trim(cell.child_value()).empty())) {
      throw InputError("malformed_file", "the cell holds no category in a form that can be read");
    }
    if (column_.type == ColumnType::categorical && shares.size() > 1) {
      throw InputError("malformed_file", "the variable is nominal, but the cell has several categories");
    }
    if (column_.type == ColumnType::categorical) {
      values_.push_back(shares.empty() ? NAN : static_cast<double>(shares[0].level));
    } else {
      column_.sets.push_back(std::move(shares));
    }
  }

  /// One side of a rule.
  [[nodiscard]] Rule::Values values_in(xml_node cell) const {
    Rule::Values values{.column = column_.name};
    if (is_marked(cell, "NA")) return values;
    if (column_.levels.empty()) std::tie(values.lower, values.upper) = bounds_in(cell);
    for (const Share& share : shares_in(cell)) values.levels.push_back(column_.levels[share.level]);
    return values;
  }

  [[nodiscard]] Column finish() {
    column_.values = std::move(values_);
    column_.upper = std::move(upper_);
    return std::move(column_);
  }

  static bool is_marked(xml_node cell, const char* mark) {
    return !cell.child(mark).empty() || trim(cell.child_value()) == mark;
  }

 private:
  static std::pair<double, double> bounds_in(xml_node cell) {
    const xml_node interval = cell.child("val_interv");
    const double lower = number_in(interval.empty() ? cell.child("val_conti") : interval.child("pmin"));
    const double upper = interval.empty() ? lower : number_in(interval.child("pmax"));
    if (lower > upper) throw InputError("reversed_interval", message("[{}, {}] is a reversed interval", lower, upper));
    return {lower, upper};
  }

  [[nodiscard]] std::vector<Share> shares_in(xml_node cell) const {
    std::vector<Share> shares;
    for (const xml_node item : cell.children()) {
      const std::string_view kind = item.name();
      if (is_one_of(kind, {"val_nomina", "val_nominal", "val_modal"}))
        shares.push_back({place_in(item, column_.levels.size()), 1});
      if (kind != "val_list_modal") continue;
      shares.push_back({place_in(item.child("no_moda"), column_.levels.size()), number_in(item.child("frequency"))});
    }
    if (const std::string_view complaint = normalise(shares); !complaint.empty())
      throw InputError("invalid_weights", message("the cell {}", complaint));
    for (Share& share : shares) share.weight = column_.type == ColumnType::weighted_set ? share.weight : 1;
    return shares;
  }

  Column column_;
  std::vector<double> values_;
  std::vector<double> upper_;
};

void read_matrix(xml_node matrix, const TextColumn& ids, std::vector<Variable>& variables) {
  const auto count = [](const auto& nodes) { return std::distance(nodes.begin(), nodes.end()); };
  if (count(matrix.children("ligmat")) != ids.size()) {
    throw InputError("malformed_file", message("it lists {} but has {} of values", count_of(ids.size(), "object"),
                                               count_of(count(matrix.children("ligmat")), "row")));
  }
  Index row = 0;
  for (const xml_node cells : matrix.children("ligmat")) {
    if (count(cells.children("valmat")) != std::ssize(variables)) {
      throw InputError("malformed_file", message("object {} does not have a value for each of the {} variables",
                                                 in_quotes(ids[row]), variables.size()));
    }
    auto variable = variables.begin();
    for (const xml_node cell : cells.children("valmat")) {
      try {
        variable->add(cell, row);
      } catch (const InputError& error) {
        throw error.within(format_text("object {}, variable {}", in_quotes(ids[row]), in_quotes(variable->name())));
      }
      ++variable;
    }
    ++row;
  }
}

Rule read_rule(xml_node rule, const std::vector<Variable>& variables) {
  const auto side = [&](xml_node part) {
    return variables[place_in(part.child("var_num"), variables.size())].values_in(part.child("val"));
  };
  return {side(rule.child("prem_desc")), side(rule.child("conclusion")),
          Variable::is_marked(rule.child("conclusion").child("val"), "NA")};
}

/// Inner nodes are numbered on from the categories.
std::vector<Branch> read_branches(xml_node hierarchy, std::vector<std::string> nodes) {
  for (const xml_node inner : hierarchy.children("hier_val_list")) nodes.push_back(title_of(inner));
  std::vector<Branch> branches;
  for (const xml_node family : hierarchy.children("hier_ref_list")) {
    Branch& branch = branches.emplace_back(Branch{nodes[place_in(family.child("categ_num"), nodes.size())]});
    for (const xml_node list : family.children("hval_ref_list")) {
      for (const xml_node child : list.children("hval_ref_elem")) {
        branch.children.push_back(nodes[place_in(child, nodes.size())]);
      }
    }
  }
  return branches;
}

}  // namespace

Source read_sodas(Text& text) {
  const Xml xml(text.rest(kMaxDocumentBytes), "its XML");
  const xml_node file = xml.root();
  if (std::string_view(file.name()) != "assofile") {
    throw InputError("unsupported_format", "it is XML, but not the SODAS/ASSO kind; save the table as CSV");
  }
  if (file.child("indiv_mat").empty())
    throw InputError("not_a_table", "it has no table of objects by variables (indiv_mat)");

  TextColumn ids("row names");
  for (const xml_node object : file.child("individus").children("stindiv")) ids.push_back(title_of(object));
  std::vector<Variable> variables;
  for (const xml_node declaration : file.child("variables").children("stvar")) variables.emplace_back(declaration);
  read_matrix(file.child("indiv_mat"), ids, variables);

  Source source{.decimal_is_known = true};
  for (const xml_node rule : file.child("rules_gen").children("rules")) {
    source.rules.push_back(read_rule(rule, variables));
  }
  source.fields.push_back({.cells = std::move(ids), .holds_row_names = true});
  for (Variable& variable : variables) source.fields.push_back(Field::of(variable.finish()));
  for (const xml_node hierarchy : file.child("hierarchies").children("hierarchie")) {
    Column& column = *source.fields[1 + place_in(hierarchy.child("var_num_ref"), variables.size())].typed;
    attach_taxonomy(column, read_branches(hierarchy, column.levels), source.remarks);
  }
  return source;
}

}  // namespace coterie::io
