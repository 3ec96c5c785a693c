test_that("results that an earlier release saved predict as they did, and give all that is worked out on demand", {
  skip_if_not_installed("Matrix")
  stored <- readRDS(test_path("fixtures", "0.2.0.rds"))
  pdf(NULL)
  on.exit(dev.off())
  for (case in stored$cases) {
    fit <- case$fit
    expect_identical(consensus_matrix(fit, rows = 1:8), case$consensus)
    expect_output(print(summary(fit)), "cluster")
    expect_gt(file.size(write_report(fit, tempfile())), 5000)
    expect_no_error(plot(fit, "map"))
    if (is.null(case$new)) next
    now <- suppressWarnings(predict(fit, case$new, type = "details", annotations = stored$sheet))
    expect_equal(now[names(case$predicted)], case$predicted, tolerance = 1e-6)
    expect_setequal(cluster_markers(fit)$cluster, seq_len(fit$k))
  }
})

test_that("a result has the components that it had in an earlier release, with their types", {
  skip_if_not_installed("Matrix")
  stored <- readRDS(test_path("fixtures", "0.2.0.rds"))$cases
  small <- function(...) suppressWarnings(coterie(..., members = 6, null_tables = 3, seed = 1))
  x <- measurements()
  now <- list(
    mixed = small(patients(), 2:4, truth = patient_groups, outliers = TRUE, stability = 2),
    monti = small(x, 2:4, preset = "monti"),
    adjusted = small(x, 3, annotations = data.frame(batch = factor(rep(c("a", "b"), 30)))),
    views = small(list(a = x[, 1:6], b = x[, 7:12]), 3),
    combined = combine_clusterings(list(patient_groups, patient_groups), 3)
  )
  expect_shape <- function(found, then, path) {
    expect_identical(c(class(found), typeof(found)), c(class(then), typeof(then)), label = path)
    if (!is.list(then)) return()
    for (name in names(then)) expect_shape(found[[name]], then[[name]], paste0(path, "$", name))
  }
  for (name in names(now)) {
    then <- stored[[name]]$fit
    then[c("recipe", "model", "data", "assay", "k_scores")] <- NULL
    expect_shape(now[[name]], then, name)
  }
})
