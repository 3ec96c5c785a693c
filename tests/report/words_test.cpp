#include "coterie/report/words.h"

#include <gtest/gtest.h>

#include <cmath>

namespace coterie {
namespace {

TEST(Words, MarkupAndControlCharactersBecomeText) {
  EXPECT_EQ(escaped("</script><b a=\"&\">\x01é"), "&lt;/script&gt;&lt;b a=&quot;&amp;&quot;&gt; é");
}

TEST(Words, WhatXmlForbidsBecomesSpaces) {
  EXPECT_EQ(escaped("g\uffffh\ufffei\xe9j\xed\xa0\x80k\xc0\x80l\xe2\x82"), "g   h   i j   k  l  ");
  EXPECT_EQ(escaped("\u017c\u65e5\ufffd\U0001f600"), "\u017c\u65e5\ufffd\U0001f600");
}

TEST(Words, ShorteningKeepsBothEndsAndWholeCharacters) {
  EXPECT_EQ(shortened("żółć", 4), "żółć");
  EXPECT_EQ(shortened("żółćżółćżółć", 6), "żół…łć");
  EXPECT_EQ(shortened("abc", 0), "…");
}

TEST(Words, NumbersHaveTheDigitsOfTheirStep) {
  EXPECT_EQ(to_step(0.1 + 0.2, 0.1), "0.3");
  EXPECT_EQ(to_step(-12345.678, 0.5), "−12,345.7");
  EXPECT_EQ(to_step(2015, 5), "2015");
  EXPECT_EQ(to_step(-0.001, 0.1), "0.0");
  EXPECT_EQ(to_step(1e9 + 0.25, 0.05), "1,000,000,000.25");
  EXPECT_EQ(to_step(2.5e-9, 5e-10), "2.5e-09");
  EXPECT_EQ(to_step(3.14159, 0), "3.14");
  EXPECT_EQ(to_step(std::nan(""), 1), "–");
}

TEST(Words, APercentageNeverRoundsToNoneOrAll) {
  EXPECT_EQ(percent(0) + percent(0.001) + percent(0.374) + percent(0.999) + percent(1), "0%<1%37%>99%100%");
}

}  // namespace
}  // namespace coterie
