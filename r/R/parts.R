# What is worked out from a result on demand.

checked_k <- function(fit, k) {
  if (is.null(k)) return(NULL)
  if (length(k) == 1L && is_whole(k) && k %in% fit$k_scores$k) return(as.integer(k))
  stop_input("k_not_tried", "`k` must be one that was tried (", toString(fit$k_scores$k), "), not ", deparse1(k))
}

consensus_matrix <- function(fit, k = NULL, rows = NULL) {
  check_result(fit)
  k <- checked_k(fit, k)
  cluster <- if (is.null(k)) fit$cluster else fit$candidates[[as.character(k)]]$cluster
  chosen <- stats::setNames(seq_along(cluster), names(cluster))[rows %||% TRUE]
  if (anyNA(chosen)) stop_input("no_such_row", "`rows` names one that is not among the ", length(cluster), " objects")
  shares <- .Call(C_consensus_among, fit, k, chosen, run_options())
  if (!is.null(names(chosen))) dimnames(shares) <- list(names(chosen), names(chosen))
  shares
}

cluster_markers <- function(fit) {
  check_result(fit)
  markers <- .Call(C_markers_of_fit, fit, run_options())
  sizes <- vapply(markers, function(own) length(own$feature), 0L)
  if (sum(sizes) == 0L) stop_input("no_markers", "markers need numeric features and two or more clusters")
  list2DF(c(list(cluster = rep(seq_along(markers), sizes)), do.call(Map, c(c, markers))))
}

typing_rule <- function(fit, sql = "standard") {
  check_result(fit)
  if (!is_string(sql)) stop_input("invalid_value", "`sql` takes the name of a database, not ", deparse1(sql))
  rule <- .Call(C_rule_of_fit, fit, sql, run_options())
  rule$leaves <- list2DF(rule$leaves)
  rule
}

follow_up_columns <- function(survival, table) {
  if (is.null(survival)) return(list())
  if (inherits(survival, "Surv") && identical(attr(survival, "type"), "right")) survival <- unclass(survival)
  if (inherits(survival, "Surv") || !identical(ncol(survival), 2L)) {
    stop_input("invalid_value", "`survival` takes Surv(time, event), or a data frame of those two columns")
  }
  has_rows <- is.data.frame(survival)
  survival <- as.data.frame(survival)
  survival <- survival[positions_in("survival", nrow(survival), row_ids(survival), table, has_rows), ]
  if (is.character(survival[[2L]])) survival[[2L]] <- factor(survival[[2L]])
  list(numeric_columns(names(survival)[1L], as_numbers("survival", survival[[1L]])), as_columns(survival[2L])[[1L]])
}

report_on_prediction <- function(fit, title, names, survival, newdata, annotations = NULL, assay = fit[["assay"]],
                                 partial = FALSE, restandardize = FALSE) {
  table <- with_annotations(as_table(newdata, assay), annotations)
  follow_up <- follow_up_columns(survival, table)
  .Call(
    C_report_on_prediction, model_of(fit)$bytes, table, partial, restandardize, title, names, follow_up, run_options()
  )
}

write_report <- function(fit, file, title = "", names = NULL, survival = NULL, with_rows = FALSE, figures = NULL,
                         newdata = NULL, ...) {
  check_file(file)
  if (!is_string(title)) stop_input("invalid_value", "`title` takes one string, not ", deparse1(title))
  if (!isTRUE(with_rows) && !isFALSE(with_rows)) stop_input("invalid_value", "`with_rows` takes TRUE or FALSE")
  if (!is.null(figures) && !is_string(figures)) stop_input("invalid_value", "`figures` takes the path of a folder")
  if (is.null(newdata)) {
    check_result(fit)
    if (...length() > 0L) stop_input("unknown_name", "without `newdata` there is no argument `", ...names()[1L], "`")
    follow_up <- follow_up_columns(survival, fit$data)
    report <- .Call(C_report_on_fit, fit, title, as.character(names), follow_up, with_rows, run_options())
  } else {
    if (with_rows) stop_input("option_without_effect", "a report on `newdata` shows no rows")
    report <- report_on_prediction(fit, title, as.character(names), survival, newdata, ...)
  }
  signal_diagnostics(report$diagnostics)
  if (!is.null(figures)) {
    dir.create(figures, showWarnings = FALSE, recursive = TRUE)
    Map(write_bytes, report$svg, file.path(figures, sprintf("%s.svg", report$figures)))
  }
  write_bytes(report$html, file)
}
