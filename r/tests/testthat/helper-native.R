# Three groups of 20 patients, with a column of each common type and a few missing values.
patients <- function() {
  set.seed(1)
  group <- rep(1:3, 20)
  grades <- c("low", "medium", "high")
  frame <- data.frame(
    age = round(rnorm(60, c(30, 50, 70)[group], 3)),
    glucose = round(rnorm(60, c(9, 5, 7)[group], 0.3), 2),
    site = factor(c("north", "east", "south")[group]),
    grade = factor(grades[group], grades, ordered = TRUE),
    smoker = group == 2,
    row.names = sprintf("P%02d", 1:60)
  )
  frame$age[4] <- frame$site[8] <- frame$grade[12] <- frame$smoker[16] <- NA
  frame
}
patient_groups <- rep(1:3, 20)

# 60 samples in those groups, by 12 features.
measurements <- function() {
  set.seed(2)
  centres <- matrix(rnorm(36, 10, 3), 3)
  x <- round(centres[patient_groups, ] + rnorm(720, sd = 0.5), 3)
  dimnames(x) <- list(sprintf("S%02d", 1:60), paste0("gene", 1:12))
  x
}

# A fit that spares the test for structure.
quick_fit <- function(x, k = 3, ..., seed = 1) coterie(x, k, ..., seed = seed, null_tables = 0)
quiet_fit <- function(...) suppressMessages(suppressWarnings(quick_fit(...)))

agreement <- function(a, b) compare_clusterings(a, b)[["adjusted_rand"]]
