# R's own classes give the columns that the same values in a file give.

mean_of <- function(fit, name) fit$profiles$all[fit$profiles$feature == name]

test_that("a frame's IDs, postal codes and missing codes are no measurements", {
  clean <- patients()
  coded <- cbind(customer_id = 101:160 * 7, clean, zip = rep(c(10021, 94121), 30))
  clean$age[c(4, 9, 20)] <- NA
  coded$age[c(4, 9, 20)] <- 999
  fit <- quiet_fit(coded)
  expect_identical(fit$cluster, quiet_fit(clean)$cluster)
  expect_true(all(c("no_measurement", "missing_code") %in% fit$diagnostics$code))
  expect_identical(predict(fit, coded[4, ]), predict(fit, clean[4, ]))
  expect_true("zip" %in% quiet_fit(coded, as_is = TRUE)$profiles$feature)
})

test_that("a matrix of genes keeps its rows, with a warning", {
  fit <- quiet_fit(t(measurements()))
  expect_length(fit$cluster, 12L)
  expect_true("looks_transposed" %in% fit$diagnostics$code)
  expect_false("looks_transposed" %in% quiet_fit(measurements())$diagnostics$code)
})

test_that("haven's labels and declared missing values are followed", {
  skip_if_not_installed("haven")
  frame <- data.frame(x = patients()$glucose)
  frame$region <- haven::labelled(c(1, 2, 30)[patient_groups], c(North = 1, South = 2, West = 30))
  frame$q <- haven::labelled_spss(rep(c(1, 2, 3, 4), 15), c(Skipped = 4), na_values = 4)
  fit <- quiet_fit(frame)
  expect_equal(mean_of(fit, "region"), rep(1 / 3, 3))
  expect_equal(mean_of(fit, "q"), 2)

  program <- Sys.getenv("COTERIE_PROGRAM")
  skip_if_not(file.exists(program), "COTERIE_PROGRAM names no program")
  files <- tempfile(fileext = c(".sav", ".model", ".csv"))
  haven::write_sav(frame, files[1])
  system2(program, c("cluster", files[1], "-k 3 --null-tables 0 --seed 1 -q --model", files[2], "-o", files[3]))
  expect_equal(read.csv(files[3])$cluster, unname(fit$cluster))
  expect_equal(unname(predict(read_model(files[2]), haven::read_sav(files[1], user_na = TRUE))), unname(fit$cluster))
})

test_that("every type gives the labels that the command line gives", {
  program <- Sys.getenv("COTERIE_PROGRAM")
  skip_if_not(file.exists(program), "COTERIE_PROGRAM names no program")
  set.seed(1)
  scale <- c("Disagree", "Neutral", "Agree")
  seconds <- sample(3000, 60)
  tags <- list(c("a", "b"), "a", c("b", "c"))[c(1, sample(3, 59, TRUE))]
  text <- data.frame(
    number = round(rnorm(60), 3), colour = sample(c("red", "green"), 60, TRUE), answer = sample(scale, 60, TRUE),
    span = sprintf("[%d, %d]", sample(50, 60, TRUE), 50 + sample(9, 60, TRUE)),
    talk = sprintf("0:%02d:%02d", seconds %/% 60, seconds %% 60), start = sprintf("%02d:15", sample(0:23, 60, TRUE)),
    tags = sprintf("{%s}", vapply(tags, toString, ""))
  )
  typed <- transform(
    text,
    colour = factor(colour), answer = ordered(answer, scale), talk = as.difftime(seconds, units = "secs")
  )
  typed$tags <- tags
  files <- tempfile(fileext = c(".csv", ".csv"))
  write.csv(text, files[1], row.names = FALSE)
  system2(program, c("cluster", files[1], "-k 4 --null-tables 0 --seed 1 -q -o", files[2]), stderr = FALSE)
  expect_equal(unname(quiet_fit(typed, 4)$cluster), read.csv(files[2])$cluster)
})

test_that("a difftime is predicted in the unit of the training table", {
  days <- as.difftime(c(2, 20, 40)[patient_groups] + seq_len(60) / 60, units = "days")
  fit <- quiet_fit(data.frame(d = days))
  in_days <- predict(fit, data.frame(d = days))
  expect_length(unique(in_days), 3L)
  units(days) <- "hours"
  expect_identical(predict(fit, data.frame(d = days)), in_days)
})

test_that("integer64 and Rle are their values", {
  skip_if_not_installed("bit64")
  balance <- c(-3e9, 1e9, 5e9)[patient_groups] + seq_len(60)
  expect_equal(mean_of(quiet_fit(data.frame(balance = bit64::as.integer64(balance))), "balance"), mean(balance))
  skip_if_not_installed("SummarizedExperiment")
  batch <- S4Vectors::DataFrame(batch = S4Vectors::Rle(rep(c("a", "b"), each = 30)))
  samples <- SummarizedExperiment::SummarizedExperiment(t(measurements()), colData = batch)
  expect_equal(agreement(quiet_fit(samples, adjust = "batch")$cluster, patient_groups), 1)
})

test_that("ConsensusClusterPlus() takes what the original takes", {
  d <- ccp_groups(gap = 0.3)
  expect_identical(ccp_matrices(ccp_quietly(d, pFeature = NULL)), ccp_matrices(ccp_quietly(d)))
  manhattan <- function(x) dist(x[, 1:2], "manhattan")
  own <- suppressMessages(ConsensusClusterPlus(d, distance = "manhattan", seed = 1, plot = FALSE))
  expect_identical(ccp_matrices(own), ccp_matrices(ccp_quietly(d, distance = manhattan)))
  expect_identical(
    ccp_matrices(ccp_quietly(replace(d, 5, -Inf), distance = "spearman")),
    ccp_matrices(ccp_quietly(replace(d, 5, -100), distance = "spearman"))
  )
})
