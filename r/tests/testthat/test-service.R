draw_groups <- function(sizes, seed) {
  set.seed(seed)
  kinds <- rep(seq_along(sizes), sizes)
  data.frame(x = c(0, 20, 0, 60)[kinds] + rnorm(length(kinds)), y = c(0, 0, 20, 60)[kinds] + rnorm(length(kinds)))
}

may <- coterie(draw_groups(c(90, 60, 30), 0), k = 3, members = 4, null_tables = 0, seed = 5)

test_that("a refit keeps the numbers, and tells what changed", {
  june <- coterie(draw_groups(c(30, 0, 60, 90), 1), like = may)
  expect_equal(unname(june$cluster), rep(c(1L, 3L, 4L), c(30, 60, 90)))
  expect_equal(june$like[c("new", "gone")], list(new = 4L, gone = 2L))
  expect_equal(june$recipe$members, 4L)
  expect_setequal(typing_rule(june)$leaves$cluster, c(1L, 3L, 4L))
})

test_that("a check gives the drift and the validation", {
  same <- predict(may, draw_groups(c(90, 60, 30), 1), type = "check")
  expect_false(same$drift$found)
  expect_true(same$validation$reproduced)
  expect_warning(changed <- predict(may, draw_groups(c(120, 0, 40), 1), type = "check"), class = "coterie_drift")
  expect_equal(changed$drift$causes$cluster[1L], 2L)
})

test_that("the rule quotes for a database", {
  expect_match(typing_rule(may, sql = "mysql")$sql, "`[xy]`")
  expect_error(typing_rule(may, sql = "cobol"), "bigquery")
})
