test_that("results that an earlier release saved predict as they did, and give all that is worked out on demand", {
  skip_if_not_installed("Matrix")
  releases <- lapply(test_path("fixtures", c("0.2.0.rds", "0.3.0.rds")), readRDS)
  sheet <- releases[[1L]]$sheet
  pdf(NULL)
  on.exit(dev.off())
  for (case in unlist(lapply(releases, `[[`, "cases"), recursive = FALSE)) {
    fit <- case$fit
    expect_identical(consensus_matrix(fit, rows = 1:8), case$consensus)
    expect_output(print(summary(fit)), "cluster")
    expect_gt(file.size(write_report(fit, tempfile())), 5000)
    expect_no_error(plot(fit, "map"))
    if (is.null(case$new)) next
    now <- suppressWarnings(predict(fit, case$new, type = "details", annotations = sheet))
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

test_that("a model of an earlier release reads haven's and hms's columns as the codes and seconds that it was given", {
  skip_if_not_installed("haven")
  cases <- readRDS(test_path("fixtures", "0.2.0.rds"))$cases
  details <- function(case, new) suppressWarnings(predict(case$fit, new, type = "details"))
  new <- as.data.frame(cases$monti$new)
  declared <- function(x) haven::labelled_spss(x, c(Refused = x[1L]), na_range = c(stats::median(x), Inf))
  new[1:11] <- lapply(new[1:11], declared)
  new[[12L]] <- hms::hms(new[[12L]])
  expect_identical(details(cases$monti, new), details(cases$monti, cases$monti$new))

  new <- cases$mixed$new
  new$site <- haven::labelled(as.character(new$site), c(Leeds = "north", Hull = "east", Bath = "south"))
  expect_identical(details(cases$mixed, new), details(cases$mixed, cases$mixed$new))
})

test_that("a new model takes the codes that a column declares as missing", {
  skip_if_not_installed("haven")
  frame <- patients()
  fit <- quiet_fit(frame)
  coded <- transform(frame, age = haven::labelled_spss(replace(age, 1:4, 120), na_values = 120))
  frame$age[1:4] <- NA
  expect_identical(predict(fit, coded, type = "votes"), predict(fit, frame, type = "votes"))
})
