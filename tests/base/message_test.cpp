#include "coterie/base/message.h"

#include <gmock/gmock.h>

#include "coterie/base/remarks.h"

namespace coterie {
namespace {

TEST(Message, IsSpeltByEachInterfaceInItsOwnWay) {
  const Message advice = message("raise {} or give {}", option("max_memory"), option("k", 3));
  const Message whole = message("Row {} of cluster {} is {:.1f} {{away}}; {}.", RowRef{0}, ClusterRef{1}, 2.26, advice);
  EXPECT_EQ(whole.text(), "Row 1 of cluster 2 is 2.3 {away}; raise --max-memory or give -k 3.");
  const Wording python{.option = [](const OptionRef& part) { return part.name + part.value; }, .first_number = 0};
  EXPECT_EQ(whole.text(python), "Row 0 of cluster 1 is 2.3 {away}; raise max_memory or give k3.");
}

TEST(Message, LeavesUsersTextAlone) {
  EXPECT_EQ(message("'{}' and '{}'", std::string("--seed {}"), "}{").text({.first_number = 0}), "'--seed {}' and '}{'");
}

TEST(Remarks, KeepEachDiagnosticOnceAsAValueAndAsASentence) {
  Remarks remarks;
  remarks.warn("blank_rows", message("Row {} is blank.", RowRef{4}));
  Remarks joined = remarks;
  joined.add(remarks);
  joined.note("plain", "Plain.");
  EXPECT_THAT(joined.warnings, testing::ElementsAre("Row 5 is blank."));
  EXPECT_THAT(joined.notes, testing::ElementsAre("Plain."));
  EXPECT_EQ(joined.diagnostics.size(), 2);
  EXPECT_TRUE(joined.has("blank_rows"));
  EXPECT_FALSE(remarks.has("plain"));
}

}  // namespace
}  // namespace coterie
