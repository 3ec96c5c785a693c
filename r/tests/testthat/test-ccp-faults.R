# The faults of ConsensusClusterPlus 1.62, none of which is copied.

test_that("the file of item consensus holds the items", {
  folder <- tempfile()
  icl <- calcICL(ccp_quietly(ccp_groups()), folder, plot = FALSE, writeTable = TRUE)
  written <- read.csv(file.path(folder, paste0(basename(folder), ".summary.item.consensus.csv")))
  expect_equal(written, icl$itemConsensus)
})

test_that("maxK may be 2", {
  pdf(NULL)
  on.exit(dev.off())
  results <- ccp_quietly(ccp_groups(), 2, plot = NULL)
  expect_identical(dim(results[[1]]), c(1L, 30L))
  expect_identical(results[[2]], ccp_quietly(ccp_groups(), 3)[[2]])
  expect_identical(calcICL(results)$clusterConsensus[, "cluster"], c(1, 2))
})

test_that("km can draw features", {
  d <- ccp_groups()
  expect_identical(
    ccp_matrices(ccp_quietly(d, 3, 6, pFeature = 0.5, clusterAlg = "km")),
    ccp_by_definition(d, 3, 6, function(x, k) kmeans(t(x), k)$cluster, feature_share = 0.5)
  )
})

test_that("the title may be an absolute path", {
  folder <- file.path(tempfile(), "100% run")
  ccp_quietly(ccp_groups(), 2, title = folder, writeTable = TRUE, plot = "pdf")
  tables <- paste0("100% run.", c("log", "k=2.consensusClass", "k=2.consensusMatrix"), ".csv")
  expect_setequal(list.files(folder, all.files = TRUE, no.. = TRUE), c("consensus.pdf", tables))
})

test_that("set.seed() before the call is respected", {
  d <- ccp_groups(gap = 0)
  set.seed(5)
  first <- ccp_quietly(d, seed = NULL)
  expect_false(identical(ccp_quietly(d, seed = NULL), first))
  expect_identical(ccp_quietly(d, seed = 5), first)
})

test_that("a missing value or a constant item is named, and the run goes on", {
  d <- ccp_groups()
  d[2, 5] <- NA
  expect_warning(results <- ccp_quietly(d), "row 2 of item 's5'", class = "coterie_missing_value")
  expect_identical(results, ccp_quietly(d, corUse = "pairwise.complete.obs"))
  expect_error(ccp_quietly(d, corUse = "all.obs"), "item 's5'", class = "coterie_missing_value")
  expect_error(ccp_quietly(d, clusterAlg = "km"), "item 's5'", class = "coterie_missing_value")
  d[, 5] <- 1
  for (share in c(1, 0.8)) {
    warnings <- capture_warnings(results <- ccp_quietly(d, pFeature = share))
    expect_length(grep("item 's5' are undefined", warnings), 1)
    expect_false(anyNA(results[[3]]$consensusMatrix))
  }
})

test_that("an outlier that is alone at k = 2 is named, has no NaN, and does not make that k the suggested one", {
  d <- ccp_groups(gap = 3)
  d[, 7] <- d[, 7] + 100
  expect_warning(results <- ccp_quietly(d, 5, 30, distance = "euclidean"), "item 's7'", class = "coterie_lone_item")
  expect_identical(attr(results, "suggested_k"), 4L)
  icl <- calcICL(results, plot = FALSE)
  expect_true(is.na(icl$clusterConsensus[2, "clusterConsensus"]))
  expect_false(any(is.nan(c(icl$clusterConsensus, icl$itemConsensus$itemConsensus))))
})

test_that("calcICL() numbers items that have no names", {
  results <- ccp_quietly(unname(ccp_groups()))
  items <- calcICL(results, plot = FALSE)$itemConsensus
  expect_identical(items$item, rep(as.character(rev(results[[2]]$consensusTree$order)), 5))
})

test_that("km copes with fewer distinct items than k", {
  d <- ccp_groups()[, rep(1:3, 8)]
  expect_warning(results <- ccp_quietly(d, 5, clusterAlg = "km"), class = "coterie_too_few_distinct")
  expect_identical(results[[5]]$consensusMatrix, results[[3]]$consensusMatrix)
  expect_identical(unname(results[[3]]$consensusClass), rep(1:3, 8))
})
