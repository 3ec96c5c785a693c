fit <- quick_fit(patients())

test_that("predict matches columns and levels by name", {
  new <- transform(patients(), site = as.character(site), grade = factor(grade, rev(levels(grade))), other = 1)[6:1]
  expect_identical(predict(fit, new), fit$cluster)
  expect_identical(predict(fit, new[7, ]), fit$cluster[7])
  expect_warning(without_age <- predict(fit, replace(as.list(new[1, ]), "age", NA)), "'age'")
  expect_identical(without_age, unname(fit$cluster[1]))
  expect_identical(max.col(predict(fit, new, type = "votes")), unname(fit$cluster))
  expect_error(predict(fit, new[-2]), "`partial = TRUE`", class = "coterie_absent_columns")
  expect_identical(suppressWarnings(predict(fit, new[-2], partial = TRUE)), fit$cluster)
  expect_error(predict(fit, new, parital = TRUE), "parital", class = "coterie_unknown_name")
})

test_that("predict flags an object that resembles no cluster", {
  new <- transform(patients()[1:2, ], glucose = c(9, 500))
  new <- new[rep(1:2, c(1, 9)), ]
  expect_warning(details <- predict(fit, new, type = "details"), class = "coterie_novel_rows")
  expect_named(details, c("cluster", "confidence", "novel"))
  expect_identical(details$novel, rep(c(FALSE, TRUE), c(1, 9)))
})

test_that("unnamed columns are taken in order, if their number is right", {
  x <- measurements()
  numeric_fit <- quick_fit(x)
  expect_identical(predict(numeric_fit, unname(x)), unname(numeric_fit$cluster))
  expect_error(predict(numeric_fit, unname(cbind(1, x))), class = "coterie_length_mismatch")
})

test_that("saveRDS keeps a result for another process", {
  files <- c(tempfile(), tempfile())
  saveRDS(list(fit = fit, new = patients()), files[1])
  script <- "library(coterie); f <- commandArgs(TRUE); s <- readRDS(f[1]);
    saveRDS(list(predict(s$fit, s$new), consensus_matrix(s$fit)), f[2])"
  system2(file.path(R.home("bin"), "Rscript"), shQuote(c("-e", gsub("\n", "", script), files)))
  expect_identical(readRDS(files[2]), list(fit$cluster, consensus_matrix(fit)))
})

test_that("a model file keeps the model and the clusters' names, and damage is refused", {
  file <- tempfile()
  expect_identical(read_model(write_model(fit, file)), fit$model)
  model <- read_model(write_model(fit, file, names = c("a", "b", "c")))
  expect_identical(predict(model, patients(), type = "details")$cluster_name, letters[fit$cluster])
  expect_output(print(model), "Cluster 2 (b)", fixed = TRUE)
  writeBin(model$bytes[1:200], file)
  expect_error(read_model(file), class = "coterie_error")
  expect_error(read_model(tempfile()), class = "coterie_cannot_read")
})

test_that("a pipe is written into, a link is followed, and a private file stays private", {
  skip_on_os("windows")
  folder <- tempfile()
  dir.create(folder)
  path <- function(name) file.path(folder, name)
  close(fifo(path("pipe"), "w+"))
  reader <- fifo(path("pipe"), "rb", blocking = FALSE)
  on.exit(close(reader))
  small <- quick_fit(measurements()[, 1:2], members = 1)
  write_model(small, path("pipe"))
  expect_identical(readBin(reader, "raw", 65536L), small$model$bytes)

  file.create(path("private"))
  Sys.chmod(path("private"), "600")
  file.symlink("private", path("link"))
  write_model(fit, path("link"))
  expect_identical(read_model(path("private")), fit$model)
  expect_identical(format(file.mode(path("private"))), "600")
  expect_setequal(list.files(folder, all.files = TRUE, no.. = TRUE), c("pipe", "private", "link"))
})
