test_that("the PAC, the delta area, a suggested k and the verdict come as attributes", {
  expect_message(
    results <- ConsensusClusterPlus(ccp_groups(gap = 1.5), 5, 50, seed = 1, plot = FALSE), "Suggested k: 3",
    class = "coterie_suggested_k"
  )
  expect_null(names(results))
  expect_identical(class(results), "list")
  pairs <- lapply(ccp_matrices(results), function(consensus) consensus[lower.tri(consensus)])
  expect_equal(attr(results, "pac"), setNames(sapply(pairs, function(x) mean(x > 0.1 & x <= 0.9)), 2:5))
  areas <- sapply(pairs, function(x) mean(ecdf(x)(1:100 / 100)))
  expect_equal(attr(results, "delta_area"), setNames(c(areas[1], diff(areas) / areas[-4]), 2:5))
  expect_identical(attr(results, "suggested_k"), 3L)
  expect_true(attr(results, "verdict")$found)
})

test_that("the verdict finds little in noise, and is NA without features", {
  found <- sapply(1:10, function(seed) {
    attr(suppressWarnings(ccp_quietly(ccp_groups(gap = 0, seed = seed), 2)), "verdict")$found
  })
  expect_lte(sum(found), 2)
  expect_identical(attr(ccp_quietly(dist(t(ccp_groups()))), "verdict")$found, NA)
})

test_that("ml alone gives the same trees, classes and scores", {
  results <- ccp_quietly(unname(ccp_groups()), 4)
  again <- ccp_quietly(maxK = 4, ml = c(list(NULL), ccp_matrices(results)))
  expect_identical(c(again), c(results))
  expect_identical(attr(again, "pac"), attr(results, "pac"))
})

test_that("calcICL() follows the definitions", {
  results <- ccp_quietly(ccp_groups(gap = 0.5), 3, clusterAlg = "pam")
  icl <- calcICL(results, plot = FALSE)
  block <- function(k, cluster) which(results[[k]]$consensusClass == cluster)
  items <- icl$itemConsensus
  expect_equal(items$itemConsensus, mapply(function(k, cluster, item) {
    mean(results[[k]]$consensusMatrix[item, setdiff(block(k, cluster), item)])
  }, items$k, items$cluster, match(items$item, paste0("s", 1:30))))
  expect_equal(icl$clusterConsensus[, 3], mapply(function(k, cluster) {
    mean(as.dist(results[[k]]$consensusMatrix[block(k, cluster), block(k, cluster)]))
  }, icl$clusterConsensus[, 1], icl$clusterConsensus[, 2]))
})

test_that("a cluster keeps its colour while it is the clear successor, and the colours never run out", {
  colours <- ccp_track_colours(list(c(1, 1, 1, 2, 2), c(1, 2, 2, 3, 3), c(1, 2, 2, 3, 4)))
  numbers <- lapply(colours, function(of_k) match(of_k[[3]], ccp_palette(5)))
  expect_equal(numbers, list(c(1, 2), c(3, 1, 2), c(3, 1, 4, 5)))
  expect_length(unique(na.omit(ccp_palette(60)[1:60])), 60)
})

test_that("the plots go to the original's files, and leave the user's device as it was", {
  pdf(NULL)
  on.exit(dev.off())
  par(mfrow = c(2, 2), mar = rep(1, 4))
  before <- list(dev.cur(), par("mfrow", "mar", "cex", "las"))
  pages <- c(sprintf("consensus%03d.png", 1:8), sprintf("icl%03d.png", 1:3))
  files <- list(pdf = c("consensus.pdf", "icl.pdf"), ps = c("consensus.ps", "icl.ps"), png = pages, pngBMP = pages)
  for (format in names(files)[c(TRUE, TRUE, rep(capabilities("png"), 2))]) {
    folder <- tempfile()
    calcICL(ccp_quietly(ccp_groups(), 5, title = folder, plot = format), folder, format)
    expect_setequal(list.files(folder, all.files = TRUE, no.. = TRUE), files[[format]])
  }
  calcICL(ccp_quietly(ccp_groups(), plot = NULL, tmyPal = c("white", "red")))
  expect_identical(list(dev.cur(), par("mfrow", "mar", "cex", "las")), before)
})

test_that("plot = FALSE opens no device and makes no folder", {
  devices <- dev.list()
  folder <- tempfile()
  calcICL(ccp_quietly(ccp_groups(), title = folder), folder, plot = FALSE)
  expect_identical(dev.list(), devices)
  expect_false(file.exists(folder))
})

test_that("the tables hold the results and the arguments", {
  folder <- tempfile()
  results <- ccp_quietly(ccp_groups(), title = folder, writeTable = TRUE, seed = 9)
  read <- function(name, ...) read.csv(file.path(folder, paste0(basename(folder), ".", name, ".csv")), ...)
  expect_equal(unname(as.matrix(read("k=3.consensusMatrix", row.names = 1))), results[[3]]$consensusMatrix)
  classes <- read("k=3.consensusClass", header = FALSE)
  expect_identical(setNames(classes$V2, classes$V1), results[[3]]$consensusClass)
  expect_identical(read("log")$value[c(2:5, 13)], c("3", "24", "30", "10", "9"))
})

test_that("a bad argument is refused by its name", {
  d <- ccp_groups()
  bad <- list(
    d = NULL, d = matrix("a", 9, 9), maxK = 1, maxK = 25, reps = 0, reps = 1e6, pItem = 1.2, pItem = NA, pFeature = 0,
    pFeature = 0.05, clusterAlg = "nothing", clusterAlg = function(x, k) 1, innerLinkage = "m", finalLinkage = 3,
    distance = "kendall", distance = function(x) dist(t(x)), corUse = "some", ml = list(NULL, diag(30), diag(3)),
    ml = list(), tmyPal = "bleu", seed = "a", writeTable = NA, weightsItem = 1:3, weightsItem = rep(0:1, 15),
    weightsFeature = -(1:24), verbose = NULL
  )
  for (i in seq_along(bad)) {
    arguments <- c(bad[i], if (names(bad)[i] != "d") list(d = d))
    expect_error(do.call(ccp_quietly, arguments), paste0("`", names(bad)[i], "`"), class = "coterie_error")
  }
  expect_error(calcICL(ccp_quietly(d)[[2]]), "`res`", class = "coterie_error")
  file <- tempfile()
  writeLines("", file)
  expect_error(ccp_quietly(d, title = file, writeTable = TRUE), class = "coterie_cannot_write")
})

test_that("values that give no distance are located", {
  d <- ccp_groups()
  expect_error(ccp_quietly(replace(d, 27, -Inf)), "row 3 of item 's2'", class = "coterie_infinite_value")
  d[1:12, 4] <- d[13:24, 9] <- NA
  expect_error(ccp_quietly(d, distance = "euclidean"), "'s4' and item 's9'", class = "coterie_distance_undefined")
  expect_error(ccp_quietly(dist(t(d))), "'s4' and item 's9'", class = "coterie_distance_undefined")
})

test_that("an item that no subsample holds is named", {
  weights <- c(0, rep(1, 29))
  expect_match(capture_warnings(ccp_quietly(ccp_groups(), weightsItem = weights)), "holds item 's1'", all = FALSE)
})
