# The replacement for the package ConsensusClusterPlus. The files ccp-*.R hold its parts.

# nolint start: object_name_linter. The names are the original's.
ConsensusClusterPlus <- function(d = NULL, maxK = 3, reps = 10, pItem = 0.8, pFeature = 1, clusterAlg = "hc",
                                 title = "untitled_consensus_cluster", innerLinkage = "average",
                                 finalLinkage = "average", distance = "pearson", ml = NULL, tmyPal = NULL, seed = NULL,
                                 plot = NULL, writeTable = FALSE, weightsItem = NULL, weightsFeature = NULL,
                                 verbose = FALSE, corUse = "everything") {
  # nolint end
  caller <- parent.frame()
  data <- if (is.null(ml) || !is.null(d)) ccp_data(d)
  max_k <- ccp_count(maxK, "maxK", least = 2)
  final_linkage <- ccp_linkage(finalLinkage, "finalLinkage")
  shades <- ccp_shades(tmyPal)
  output <- ccp_output(title, plot, writeTable)
  algorithm <- ccp_algorithm(clusterAlg, innerLinkage, caller)
  draws_features <- !is.null(pFeature) && (!isTRUE(pFeature == 1) || !is.null(weightsFeature))
  metric <- ccp_metric(distance, corUse, data, algorithm, caller, draws_features)
  verbose <- ccp_flag(verbose, "verbose")
  ccp_set_seed(seed)

  matrices <- if (is.null(ml)) {
    sampling <- ccp_sampling(data, reps, pItem, pFeature %||% 1, weightsItem, if (draws_features) weightsFeature, max_k)
    warning_once(ccp_resample(data, sampling, algorithm, metric, max_k, verbose))
  } else {
    ccp_given_matrices(ml, max_k, data)
  }
  results <- ccp_results(matrices, final_linkage, ccp_item_names(data))
  by_k <- results[-1]
  scores <- .Call(C_ccp_scores, matrices, lapply(by_k, `[[`, "consensusClass"))
  verdict <- ccp_verdict(data, metric)

  ccp_draw(output, "consensus", function() ccp_plot_all(results, scores, shades, output$format != "pngBMP"))
  if (output$has_tables) {
    ccp_write_results(output, results, list(
      title = title, maxK = maxK, "input matrix rows" = if (is.matrix(data)) nrow(data) else "dist-mat",
      "input matrix columns" = nrow(matrices[[1]]), "number of bootstraps" = reps,
      "item subsampling proportion" = pItem,
      "feature subsampling proportion" = if (is.matrix(data)) pFeature %||% 1 else 1,
      "cluster algorithm" = algorithm$name, "inner linkage type" = innerLinkage, "final linkage type" = finalLinkage,
      "correlation method" = metric$name, plot = plot %||% NA, seed = seed %||% NA
    ))
  }
  ccp_warn_of_outlier(by_k[[1]]$consensusClass)
  ccp_note_choice(scores, verdict, max_k)
  structure(
    results,
    pac = stats::setNames(scores$pac, 2:max_k), delta_area = stats::setNames(scores$delta_area, 2:max_k),
    suggested_k = scores$suggested_k, verdict = verdict
  )
}

# The original's list: the items' colours for every k, and then a list for each k.
ccp_results <- function(matrices, linkage, item_names) {
  trees <- lapply(matrices, function(consensus) {
    tree <- stats::hclust(stats::as.dist(1 - consensus), linkage)
    # With the call that the original's trees record, a stored result of it is identical() to this one.
    tree$call <- str2lang("hclust(d = as.dist(1 - fm), method = finalLinkage)")
    tree
  })
  classes <- Map(function(tree, k) stats::setNames(stats::cutree(tree, k), item_names), trees, seq_along(trees) + 1)
  colours <- ccp_track_colours(classes)
  by_k <- lapply(seq_along(trees), function(i) {
    list(
      consensusMatrix = matrices[[i]], consensusTree = trees[[i]], consensusClass = classes[[i]], ml = matrices[[i]],
      clrs = colours[[i]]
    )
  })
  c(list(do.call(rbind, lapply(colours, `[[`, 1))), by_k)
}

# The test draws from the library's own generator, so R's is left as the original leaves it.
ccp_verdict <- function(data, metric) {
  untested <- function(reason) list(found = NA, p_value = NA_real_, reason = reason)
  if (!is.matrix(data)) {
    return(untested("the test needs the features, and only distances or consensus matrices were given"))
  }
  tryCatch(
    .Call(C_ccp_verdict, data, if (metric$is_correlation) metric$name else "euclidean", run_options()),
    coterie_error = function(error) untested(conditionMessage(error))
  )
}

ccp_warn_of_outlier <- function(classes) {
  alone <- which(tabulate(classes)[classes] == 1L)
  if (length(alone) == 1L) {
    signal_warning(
      "lone_item", "At k = 2, ", ccp_item_words(names(classes), alone), " is a cluster by itself, so it may be an ",
      "outlier. Remove it, or use clusterAlg = \"pam\" or innerLinkage = \"ward.D2\"."
    )
  }
}

ccp_note_choice <- function(scores, verdict, max_k) {
  k <- scores$suggested_k
  evidence <- if (isTRUE(verdict$found)) "There is evidence of clusters" else "There is no evidence of any clusters"
  signal_note(
    "suggested_k", sprintf("Suggested k: %d, with a PAC of %.3f.", k, scores$pac[k - 1]),
    if (k == max_k) " That is the greatest k tried, so a greater `maxK` may do better.",
    if (!is.na(verdict$found)) sprintf(" %s (p = %.2g).", evidence, verdict$p_value)
  )
}

# Evaluates `work`, and lets only the first of the package's warnings of each code through.
warning_once <- function(work) {
  seen <- character()
  withCallingHandlers(work, coterie_warning = function(warning) {
    if (warning$code %in% seen) invokeRestart("muffleWarning")
    seen <<- c(seen, warning$code)
  })
}
