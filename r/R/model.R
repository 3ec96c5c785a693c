# The class `coterie_model`: the bytes of a model file, and what they say of themselves.

new_model <- function(parts) structure(parts, class = "coterie_model")

model_of <- function(object) {
  if (inherits(object, "coterie_model")) return(object)
  if (!inherits(object, "coterie")) {
    stop_input("invalid_value", "`object` takes a result of coterie() or read_model(), not ", class(object)[1L])
  }
  object$model %||% stop_input("no_model", "a model needs features, and a cluster of at least three rows")
}

write_model <- function(object, file, names = NULL) {
  bytes <- model_of(object)$bytes
  check_file(file)
  write_bytes(if (is.null(names)) bytes else .Call(C_name_model, bytes, as.character(names)), file)
}

read_model <- function(file) {
  check_file(file)
  if (file.access(file, 4L) != 0L) stop_input("cannot_read", "cannot read '", file, "': it is absent or not readable")
  new_model(.Call(C_open_model, readBin(file, "raw", file.size(file))))
}

print.coterie_model <- function(x, ...) {
  cat("A coterie model with k = ", x$k, ", on the features ", toString(x$features, width = 60L), "\n", sep = "")
  names <- if (length(x$cluster_names) > 0L) paste0(" (", x$cluster_names, ")") else ""
  writeLines(paste0("Cluster ", seq_len(x$k), names, ": ", x$descriptions)[which(nzchar(x$descriptions))])
  invisible(x)
}

predict.coterie <- function(object, newdata, ..., assay = object[["assay"]]) {
  model <- model_of(object)
  if (missing(newdata)) stop_input("invalid_value", "`newdata` is missing; the training labels are in `$cluster`")
  # Columns without names are taken in their order, so their number must be right.
  trained <- unlist(lapply(object$data$columns, `[[`, "name"))
  if (is.matrix(newdata) && is.null(colnames(newdata)) && length(trained) > 0L) {
    if (ncol(newdata) != length(trained)) {
      stop_input("length_mismatch", "`newdata` has ", ncol(newdata), " unnamed columns, not ", length(trained))
    }
    colnames(newdata) <- trained
  }
  stats::predict(model, newdata, ..., assay = assay)
}

predict.coterie_model <- function(object, newdata, type = c("cluster", "details", "votes", "check"), ...,
                                  annotations = NULL, assay = NULL, partial = FALSE, restandardize = FALSE,
                                  threads = NULL) {
  type <- one_of("type", type, c("cluster", "details", "votes", "check"))
  if (...length() > 0L) stop_input("unknown_name", "predict() has no argument `", c(...names(), "")[1L], "`")
  if (!all(vapply(list(partial, restandardize), function(flag) isTRUE(flag) || isFALSE(flag), NA))) {
    stop_input("invalid_value", "`partial` and `restandardize` take TRUE or FALSE")
  }
  table <- with_annotations(as_table(newdata, assay), annotations)
  if (length(table$dists) > 0L) stop_input("invalid_table", "`newdata` takes the objects' features, not a dist")
  found <- nan_as_na(
    .Call(C_predict_table, object$bytes, table, type == "votes", partial, restandardize,
          type == "check" || restandardize, run_options(threads))
  )
  signal_diagnostics(found$diagnostics)
  switch(type,
    cluster = stats::setNames(found$clusters, table$ids),
    votes = structure(found$votes, dimnames = list(table$ids, seq_len(object$k))),
    check = list(drift = found$drift, validation = found[["validation"]]),
    details = objects_frame(c(
      list(cluster = factor(found$clusters, seq_len(object$k))),
      if (length(object$cluster_names) > 0L) list(cluster_name = object$cluster_names[found$clusters]),
      found[c("confidence", "novel", "outlier_score")]
    ), table$ids)
  )
}
