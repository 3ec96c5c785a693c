# What a run may use of the machine, for `run_options_of` in C++. 0 threads means every core.
run_options <- function(threads = NULL, max_memory = NULL) {
  threads <- threads %||% getOption("coterie.threads")
  if (!is.null(threads) && !(is_whole(threads) && length(threads) == 1L && threads >= 1)) {
    stop_input("invalid_value", "`threads` takes a whole number from 1, not ", deparse1(threads))
  }
  # R CMD check --as-cran sets this variable, and allows two cores. The examples limit themselves under any check.
  is_limited <- !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false")
  if (!is.null(max_memory)) max_memory <- paste(format(max_memory, scientific = FALSE), collapse = ",")
  list(threads = as.integer(threads %||% if (is_limited) 2L else 0L), max_memory = max_memory)
}
