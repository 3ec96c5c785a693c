test_that("every linkage gives the matrices of hclust(), ties included", {
  ccp_skip_unless_x86()
  d <- round(ccp_groups(6))
  for (linkage in c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")) {
    ours <- suppressWarnings(ccp_quietly(d, 5, 8, distance = "manhattan", innerLinkage = linkage))
    by_hclust <- function(x, k) cutree(hclust(dist(t(x), "manhattan"), linkage), k)
    expect_identical(ccp_matrices(ours), ccp_by_definition(d, 5, 8, by_hclust), label = linkage)
  }
})

test_that("pam gives the matrices of cluster::pam(), ties included", {
  skip_if_not_installed("cluster")
  ccp_skip_unless_x86()
  by_pam <- function(x, k) cluster::pam(dist(t(x)), k, cluster.only = TRUE)
  for (d in list(ccp_groups(), round(ccp_groups(3)), ccp_groups()[, rep(1:4, 5)])) {
    ours <- ccp_quietly(d, 6, 8, clusterAlg = "pam", distance = "euclidean")
    expect_identical(ccp_matrices(ours), ccp_by_definition(d, 6, 8, by_pam))
  }
})

test_that("km and kmdist give the matrices of kmeans(), also where starts coincide", {
  ccp_skip_unless_x86()
  for (d in list(ccp_groups(), round(ccp_groups(2, 60)))) {
    expect_identical(
      ccp_matrices(ccp_quietly(d, 6, 8, clusterAlg = "km")),
      ccp_by_definition(d, 6, 8, function(x, k) suppressWarnings(kmeans(t(x), k))$cluster)
    )
  }
  d <- ccp_groups()
  expect_identical(
    ccp_matrices(ccp_quietly(d, 4, 8, clusterAlg = "kmdist")),
    ccp_by_definition(d, 4, 8, function(x, k) kmeans(as.dist(1 - cor(x)), k)$cluster)
  )
})

test_that("the library measures a large table without ties, and the matrices stay the same", {
  d <- ccp_groups(1000, 60, gap = 0.1)
  sampling <- ccp_sampling(d, 120, 0.8, 0.9, NULL, NULL, 2)
  algorithm <- ccp_algorithm("hc", "ward.D2", globalenv())
  metric <- ccp_metric("pearson", "everything", d, algorithm, globalenv(), draws_features = TRUE)
  expect_true(ccp_library_measures(d, metric, sampling, algorithm))
  expect_false(ccp_library_measures(d[, c(1, 1:59)], metric, sampling, algorithm))
  ours <- ccp_quietly(d, 2, 120, pFeature = 0.9, innerLinkage = "ward.D2")
  by_hclust <- function(x, k) cutree(hclust(as.dist(1 - cor(x)), "ward.D2"), k)
  expect_identical(ccp_matrices(ours), ccp_by_definition(d, 2, 120, by_hclust, feature_share = 0.9))
})

test_that("a user's functions may be named or given, and may draw random numbers", {
  d <- ccp_groups()
  jittered <- function(distances, k) letters[cutree(hclust(distances + runif(length(distances))), k)]
  on_ranks <- function(x) dist(apply(x, 2, rank), "maximum")
  wanted <- ccp_by_definition(d, 3, 6, function(x, k) jittered(dist(t(x)), k), weights = 21:50)
  named <- suppressMessages(ConsensusClusterPlus(d, 3, 6,
    clusterAlg = "jittered", distance = "euclidean", weightsItem = 21:50, seed = 1, plot = FALSE
  ))
  expect_identical(ccp_matrices(named), wanted)
  expect_identical(
    ccp_matrices(suppressWarnings(ccp_quietly(d, 3, 6, pFeature = 0.5, distance = on_ranks), "coterie_lone_item")),
    ccp_by_definition(d, 3, 6, function(x, k) cutree(hclust(on_ranks(t(x)), "average"), k), feature_share = 0.5)
  )
})

test_that("the arguments and the whole result are those of the original", {
  skip_if_not_installed("ConsensusClusterPlus")
  skip_if_not_installed("Biobase")
  ccp_skip_unless_x86()
  original <- ConsensusClusterPlus::ConsensusClusterPlus
  expect_identical(lapply(formals(ConsensusClusterPlus), eval), lapply(formals(original), eval))
  expect_identical(formals(calcICL), formals(ConsensusClusterPlus::calcICL))
  pdf(NULL)
  on.exit(dev.off())
  d <- ccp_groups(gap = 0.5)
  earlier <- c(list(NULL), ccp_matrices(ccp_quietly(d, 5)))
  for (arguments in list(
    list(unname(d), distance = "spearman", innerLinkage = "ward", finalLinkage = "cen"),
    list(dist(t(unname(d))), clusterAlg = "km", pFeature = 0.5),
    list(Biobase::ExpressionSet(d), clusterAlg = "pam", weightsFeature = 1:24, distance = "canberra"),
    list(replace(d, c(3, 70), NA), pFeature = 0.8, corUse = "complete.obs"),
    list(d, ml = earlier, finalLinkage = "single"),
    list(d, reps = 1)
  )) {
    run <- function(f) {
      results <- suppressWarnings(suppressMessages(do.call(f, c(arguments, maxK = 5, seed = 7))))
      list(c(results), next_draw = runif(1))
    }
    theirs <- run(original)
    expect_identical(run(ConsensusClusterPlus), theirs)
  }
  expect_equal(calcICL(theirs[[1]]), ConsensusClusterPlus::calcICL(theirs[[1]]), tolerance = 1e-12)
})

test_that("the threads change nothing", {
  d <- ccp_groups()
  with_threads <- function(threads, algorithm) {
    before <- options(coterie.threads = threads)
    on.exit(options(before))
    ccp_quietly(d, 4, 20, clusterAlg = algorithm)
  }
  for (algorithm in c("hc", "pam", "km")) expect_identical(with_threads(1, algorithm), with_threads(2, algorithm))
})
