chosen <- coterie(patients(), seed = 1, annotations = data.frame(visits = sin(1:60)))

test_that("the default finds k, and the result shows it", {
  expect_identical(chosen$clusters$size, c(20L, 20L, 20L))
  expect_true(chosen$structure$found)
  expect_identical(chosen$levels[, "3"], chosen$cluster)
  expect_output(print(chosen), "3 clusters")
  expect_output(print(summary(chosen)), "Scores for each k.*visits")
})

test_that("as.data.frame has a row for each object, and the columns that were asked for", {
  expect_identical(
    as.data.frame(chosen),
    data.frame(cluster = factor(chosen$cluster), confidence = chosen$confidence)
  )
  x <- rbind(measurements(), S01 = 100)
  frame <- as.data.frame(quick_fit(x, outliers = TRUE, stability = 3))
  expect_named(frame, c("cluster", "confidence", "outlier_score", "stability"))
  expect_true(is.na(frame["S01.1", "cluster"]) && frame["S01.1", "outlier_score"] > 1)
})

test_that("each plot draws, and takes graphical parameters", {
  intervals <- data.frame(a_min = measurements()[, 1], a_max = measurements()[, 1] + 1, b = measurements()[, 2])
  combined <- combine_clusterings(list(patient_groups, patient_groups), 3)
  pdf(NULL)
  on.exit(dev.off())
  dev.control("enable")
  drawn <- function(...) {
    plot(..., main = "Our title")
    unlist(lapply(recordPlot()[[1]], function(step) Filter(is.character, as.list(step[[2]]))))
  }
  for (fit in list(chosen, suppressWarnings(quick_fit(intervals)), combined)) {
    expect_true(all(c("Our title", "60 objects") %in% drawn(fit)))
    expect_true(all(c("Our title", "3") %in% drawn(fit, "map")))
  }
  expect_true("Number of clusters" %in% drawn(chosen, "k"))
  expect_error(plot(chosen, k = 99), class = "coterie_k_not_tried")
  expect_error(plot(combined, "k"), class = "coterie_no_choice_of_k")
})

test_that("clusterings of any kind are combined, and their consensus matrix follows the definition", {
  members <- data.frame(a = c(1, 1, 2, 2, 2), b = c("x", "x", "x", "y", NA), c = factor(c(5, 5, 0, 0, 0)))
  fit <- suppressWarnings(combine_clusterings(members, 2))
  expect_identical(fit$cluster, c(2L, 2L, 1L, 1L, 1L))
  same <- simplify2array(lapply(members, function(labels) outer(labels, labels, "==")))
  expect_equal(consensus_matrix(fit), unname(apply(same, 1:2, mean, na.rm = TRUE)))
  expect_identical(consensus_matrix(fit, rows = c(3, 1)), consensus_matrix(fit)[c(3, 1), c(3, 1)])
  weighted <- suppressWarnings(combine_clusterings(members[1:4, ], 2, member_weights = c(1, 9, 1)))
  expect_identical(weighted$cluster[[3]], weighted$cluster[[1]])
  expect_error(combine_clusterings(list(1:4, 1:5)), "x[[2]]", fixed = TRUE, class = "coterie_length_mismatch")
})

test_that("results and named labels are combined by name", {
  fit <- combine_clusterings(list(chosen, rev(chosen$cluster), chosen$cluster[c(2:60, 1)]), 3)
  expect_identical(fit$cluster, chosen$cluster)
  expect_identical(rownames(consensus_matrix(fit, rows = c("P09", "P02"))), c("P09", "P02"))
  expect_error(consensus_matrix(fit, rows = "P99"), class = "coterie_no_such_row")
})

test_that("two clusterings are compared without their missing labels", {
  scores <- compare_clusterings(c("a", "a", "b", "b", NA), c(1, 1, 0, 1, 1))
  expect_equal(scores[c("rand", "matched_accuracy")], c(rand = 0.5, matched_accuracy = 0.75))
})

test_that("markers follow the Mann-Whitney statistic, and the typing rule finds the groups", {
  top <- cluster_markers(chosen)[1, ]
  values <- split(patients()[[top$feature]], chosen$cluster == top$cluster)
  expect_equal(top$auc, mean(outer(values$`TRUE`, values$`FALSE`, ">"), na.rm = TRUE))
  expect_equal(top$mean_difference, mean(values$`TRUE`, na.rm = TRUE) - mean(values$`FALSE`, na.rm = TRUE))
  rule <- typing_rule(chosen)
  expect_setequal(rule$leaves$cluster, 1:3)
  expect_gt(rule$agreement, 0.9)
})

test_that("the report has the title, the names, the annotations and the survival", {
  file <- tempfile(fileext = ".html")
  page_of <- function(...) paste(readLines(write_report(..., file = file), encoding = "UTF-8"), collapse = "")
  follow_up <- data.frame(months = 1:60, died = 1:60 %% 4 > 0)
  page <- page_of(chosen, title = "Zo\u00eb <3", names = c("Young", "Middle", "Old"), survival = follow_up)
  for (text in c("Zo\u00eb &lt;3", "Middle", "visits", "Months")) expect_match(page, text, fixed = TRUE)
  expect_match(page_of(combine_clusterings(list(chosen, chosen), 3)), "3 clusters")
  expect_error(write_report(chosen, file, names = "One"), class = "coterie_error")
  expect_error(write_report(chosen, file.path(file, "page.html")), class = "coterie_cannot_write")
  skip_if_not_installed("survival")
  expect_match(page_of(chosen, survival = survival::Surv(follow_up$months, follow_up$died)), "og-rank")
})

test_that("the report shows no patient of a Bioconductor container, unless it is asked to", {
  skip_if_not_installed("Biobase")
  x <- measurements()
  patient <- rep(1:30, each = 2)
  sheet <- data.frame(
    who = paste("Smith", patient), chart = 7654000 + patient, group = c("north", "east", "south")[patient_groups],
    row.names = rownames(x)
  )
  fit <- suppressWarnings(quick_fit(Biobase::ExpressionSet(t(x), Biobase::AnnotatedDataFrame(sheet))))
  page_of <- function(...) {
    gsub('base64,[^"]*', "", paste(readLines(write_report(fit, tempfile(), ...), encoding = "UTF-8"), collapse = ""))
  }
  page <- page_of()
  expect_match(page, "north")
  expect_no_match(page, "Smith|7,?654,?0|S[0-9]{2}|Typical objects")
  page <- page_of(with_rows = TRUE)
  for (text in c("Smith", "S01", "holds data on individuals")) expect_match(page, text)
})
