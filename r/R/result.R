# The class `coterie`: plain R values for the user, and the library's bytes for what is worked out on demand.

# The library marks a missing number with NaN.
nan_as_na <- function(parts) {
  rapply(parts, function(x) if (is.double(x) && anyNA(x)) replace(x, is.nan(x), NA) else x, how = "replace")
}

# The library's records as a data frame if each field of `pattern` is one value, and otherwise as they are.
as_frame <- function(records, pattern) {
  if (any(lengths(pattern) != 1L)) return(records)
  list2DF(Map(function(name, type) vapply(records, `[[`, type, name), names(pattern), pattern))
}

renamed <- function(parts, ...) {
  changes <- c(...)
  names(parts) <- ifelse(names(parts) %in% changes, names(changes)[match(names(parts), changes)], names(parts))
  parts
}

# A row for each k, and a column for each score that any k has.
k_scores <- function(candidates) {
  scores <- lapply(candidates, `[[`, "scores")
  names <- unique(unlist(lapply(scores, names)))
  columns <- lapply(stats::setNames(nm = names), function(name) vapply(scores, function(own) unname(own[name]), 0))
  list2DF(c(list(k = vapply(candidates, `[[`, 0L, "k")), columns))
}

# `parts` has the keys of the JSON. A key that is not named here becomes a component as it is.
new_result <- function(parts, table) {
  fit <- renamed(nan_as_na(parts), cluster = "clusters", examples = "cluster_examples")
  ids <- table$ids
  clusters <- seq_len(fit$k)
  names(fit$cluster) <- names(fit$confidence) <- ids
  fit$clusters <- data.frame(cluster = clusters, size = fit$cluster_sizes, share = fit$cluster_shares, fit$certainty)
  fit$clusters$description <- fit[["cluster_descriptions"]]
  if (length(fit$cluster_repeatability) > 0L) fit$clusters$repeatability <- fit$cluster_repeatability
  fit$cluster_repeatability <- NULL
  fit$alternatives <- lapply(fit$alternatives, function(alternative) {
    names(alternative$clusters) <- ids
    alternative
  })
  fit[c("cluster_sizes", "cluster_shares", "cluster_descriptions", "certainty")] <- NULL
  fit$examples <- as.list(fit[["examples"]])
  fit$structure$p_value <- as.double(fit$structure$p_value)
  fit$k_scores <- k_scores(fit$candidates)
  candidate_ids <- if (is.null(fit[["candidate_rows"]])) ids else ids[fit$candidate_rows]
  fit$candidates <- lapply(stats::setNames(fit$candidates, fit$k_scores$k), function(candidate) {
    names(candidate$clusters) <- candidate_ids
    renamed(candidate, cluster = "clusters", size = "cluster_sizes")
  })
  sizes <- vapply(fit$levels, `[[`, 0L, "k")
  labels <- as.integer(unlist(lapply(fit$levels, `[[`, "clusters")))
  fit$levels <- matrix(labels, table$rows, length(sizes), dimnames = list(ids, sizes))
  if (!is.null(fit[["outlier_score"]])) names(fit$outlier_score) <- ids
  if (!is.null(fit[["stability"]])) {
    fit$stability <- renamed(fit$stability, k = "run_k", k_shares = "k")
    names(fit$stability$rows) <- ids
  }
  if (!is.null(fit[["views"]])) {
    views <- as_frame(fit$views, list(name = "", objects = 0L, agreement = 0))
    views$confidence <- do.call(rbind, lapply(fit$views, `[[`, "confidence"))
    fit$views <- views
  }
  if (!is.null(fit[["relevance"]])) {
    fit$relevance <- structure(fit$relevance$weights, dimnames = list(NULL, fit$relevance$matrices))
  }
  if (!is.null(fit[["profiles"]])) {
    colnames(fit$profiles$values) <- c(paste0("cluster_", clusters), "all")
    fit$profiles <- data.frame(fit$profiles[c("feature", "statistic")], fit$profiles$values)
  }
  fit["model"] <- list(if (!is.null(fit[["model"]])) new_model(fit$model))
  fit$data <- table
  fit$diagnostics <- signal_diagnostics(fit$diagnostics)
  structure(fit, class = "coterie")
}

check_result <- function(fit) {
  if (inherits(fit, "coterie")) return(invisible())
  stop_input("invalid_value", "`fit` takes a result of coterie() or combine_clusterings(), not ", class(fit)[1L])
}

print.coterie <- function(x, ...) {
  cat(x$text)
  invisible(x)
}

summary.coterie <- function(object, ...) {
  structure(object[c("text", "clusters", "k_scores", "associations", "diagnostics")], class = "summary.coterie")
}

print.summary.coterie <- function(x, digits = 3L, ...) {
  cat(x$text)
  show <- function(title, frame) {
    cat("\n", title, ":\n", sep = "")
    print(frame, digits = digits, row.names = FALSE)
  }
  scored <- x$k_scores[rowSums(!is.na(x$k_scores)) > 1L, , drop = FALSE]
  if (nrow(scored) > 1L) show("Scores for each k", round(scored, digits))
  if (nrow(x$associations) > 0L) {
    show("Annotations against the clusters", x$associations[c("name", "test", "effect", "p_adjusted")])
  }
  if (nrow(x$diagnostics) > 0L) {
    writeLines(c("", strwrap(paste0(x$diagnostics$severity, ": ", x$diagnostics$message), exdent = 2L)))
  }
  invisible(x)
}

# A data frame's row names cannot repeat or be missing, as a matrix's can.
objects_frame <- function(columns, ids) {
  frame <- list2DF(lapply(columns[lengths(columns) == length(columns$cluster)], unname))
  if (!is.null(ids)) rownames(frame) <- make.unique(paste(ids))
  frame
}

as.data.frame.coterie <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint: object_name_linter.
  columns <- list(
    cluster = factor(x$cluster, seq_len(x$k)), confidence = x$confidence,
    outlier_score = x[["outlier_score"]], stability = x[["stability"]]$rows
  )
  objects_frame(columns, row.names %||% names(x$cluster))
}
