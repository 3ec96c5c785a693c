# The distances of ConsensusClusterPlus(). R's own functions define them, since ties depend on the last digit.

# As from `ccp_name_or_function`, with `is_correlation` and the `use` for cor().
ccp_metric <- function(distance, cor_use, data, algorithm, caller, draws_features) {
  if (!is.matrix(data)) {
    return(list(name = attr(data, "method") %||% "unknown - user-specified", is_correlation = FALSE))
  }
  if (algorithm$name == "km" && !identical(distance, "euclidean")) {
    signal_note("distance_replaced", "clusterAlg = \"km\" uses the Euclidean distance, whatever `distance` is.")
    distance <- "euclidean"
  }
  correlations <- c("pearson", "spearman")
  known <- c(correlations, "euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski")
  # The original prefers the user's function of such a name; to a correlation, only when features are drawn.
  is_own <- vapply(known, exists, NA, caller, mode = "function") & (draws_features | !known %in% correlations)
  metric <- ccp_name_or_function(distance %||% "pearson", known[!is_own | algorithm$name == "km"], "distance", caller)
  metric$is_correlation <- is.null(metric$own) && metric$name %in% correlations
  uses <- c("everything", "all.obs", "complete.obs", "na.or.complete", "pairwise.complete.obs")
  if (metric$is_correlation) metric$use <- ccp_choice(cor_use, uses, "corUse")
  metric
}

# Refuses the values that the run cannot use. Returns the metric, with a `use` that allows for any missing values.
ccp_check_values <- function(data, metric, algorithm) {
  if (!is.matrix(data) || !is.null(metric$own) || all(is.finite(data))) {
    return(metric)
  }
  place_of <- function(cells) {
    cell <- arrayInd(which.max(cells), dim(data))
    paste0("row ", cell[1], " of ", ccp_item_words(colnames(data), cell[2]))
  }
  if (any(is.infinite(data)) && metric$name != "spearman") {
    stop_input(
      "infinite_value", "`d` has an infinite value in ", place_of(is.infinite(data)),
      ". If it is the logarithm of 0, take log(x + 1)."
    )
  }
  if (!anyNA(data)) {
    return(metric)
  }
  missing <- paste0("`d` has a missing value in ", place_of(is.na(data)), " (", sum(is.na(data)), " in all)")
  if (algorithm$name == "km") {
    stop_input("missing_value", missing, ", which \"km\" cannot use. Impute, or use clusterAlg = \"pam\".")
  }
  if (identical(metric$use, "all.obs")) {
    stop_input("missing_value", missing, ", which corUse = \"all.obs\" forbids. Use \"pairwise.complete.obs\".")
  }
  if (identical(metric$use, "everything")) {
    signal_warning(
      "missing_value", missing, ", so each pair of items is correlated on the features that both have. ",
      "Give corUse = \"pairwise.complete.obs\" to say so."
    )
    metric$use <- "pairwise.complete.obs"
  }
  metric
}

# The dist among the columns of `values`. `item_names` are for messages.
ccp_measure <- function(values, metric, item_names) {
  if (metric$is_correlation) {
    return(stats::as.dist(1 - ccp_correlations(values, metric, item_names)))
  }
  if (is.null(metric$own)) {
    return(ccp_checked_dist(stats::dist(t(values), metric$name), paste("the", metric$name, "distance"), item_names))
  }
  distances <- metric$own(t(values))
  if (is.matrix(distances) && nrow(distances) == ncol(distances)) distances <- stats::as.dist(distances)
  if (!inherits(distances, "dist") || !isTRUE(attr(distances, "Size") == ncol(values))) {
    stop_input(
      "invalid_value", "the function `distance` must return a dist among the ", ncol(values), " rows that it is given"
    )
  }
  ccp_checked_dist(distances, "the function `distance`", item_names)
}

ccp_correlations <- function(values, metric, item_names) {
  usable <- if (metric$use == "pairwise.complete.obs") nrow(values) else sum(stats::complete.cases(values))
  if (usable < 2L) {
    stop_input(
      "too_few_features", "a correlation needs at least 2 features, and `d`, `pFeature` and `corUse` leave ", usable
    )
  }
  correlations <- suppressWarnings(stats::cor(values, use = metric$use, method = metric$name))
  if (anyNA(correlations)) {
    undefined <- is.na(correlations)
    signal_warning(
      "constant_item", "The correlations of ", ccp_item_words(item_names, which.max(colSums(undefined))),
      " are undefined, since it does not vary in the features used. Undefined correlations count as 0."
    )
    correlations[undefined] <- 0
  }
  correlations
}

ccp_checked_dist <- function(distances, source, item_names = attr(distances, "Labels")) {
  size <- attr(distances, "Size")
  if (!is.numeric(unclass(distances)) || !isTRUE(length(distances) == size * (size - 1) / 2)) {
    stop_input("invalid_value", source, " gives a dist that does not hold one number for each pair of its items")
  }
  if (!all(is.finite(distances))) {
    pair <- sort(arrayInd(which.min(is.finite(as.matrix(distances))), c(size, size)))
    stop_input(
      "distance_undefined", source, " gives no finite distance between ", ccp_item_words(item_names, pair[1]), " and ",
      ccp_item_words(item_names, pair[2]), ". They may share no feature with a value; remove one of them, or impute."
    )
  }
  storage.mode(distances) <- "double"
  distances
}

# Whether the library should measure the distances in R's place. It is many times faster, and its last digit may differ.
# That digit decides nothing unless distances tie, so R keeps the tables that have ties, and the small ones.
ccp_library_measures <- function(data, metric, sampling, algorithm) {
  known <- c("pearson", "spearman", "euclidean", "minkowski", "manhattan")
  if (!all(is.matrix(data), !is.null(algorithm$method), is.null(metric$own), metric$name %in% known) ||
        !all(is.finite(data))) {
    return(FALSE)
  }
  features <- sampling$features$size %||% nrow(data)
  pairs <- if (is.null(sampling$features)) choose(ncol(data), 2) else sampling$reps * choose(sampling$items$size, 2)
  # PAM meets a tie in every cluster of two, so it gets R's distances whenever they are needed only once.
  is_worth_it <- pairs * features > 1e8 && (algorithm$name == "hc" || !is.null(sampling$features))
  is_worth_it && !ccp_has_ties(data, metric, features)
}

# Judges by 64 items, and by as many features as a subsample has. Chance alone can give a tie or two.
ccp_has_ties <- function(data, metric, features) {
  is_constant <- function(item) all(data[, item] == data[1, item])
  if (metric$is_correlation && any(vapply(which(data[1, ] == data[nrow(data), ]), is_constant, NA))) {
    return(TRUE)
  }
  some <- data[evenly_spaced(nrow(data), features), evenly_spaced(ncol(data), 64), drop = FALSE]
  sum(duplicated(signif(as.vector(suppressWarnings(ccp_measure(some, metric, NULL))), 12))) > 2L
}

evenly_spaced <- function(n, most) round(seq(1, n, length.out = min(n, most)))
