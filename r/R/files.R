check_file <- function(file) {
  if (!is_string(file) || !nzchar(file)) stop_input("invalid_value", "`file` takes one path, not ", deparse1(file))
  if (dir.exists(file)) stop_input("invalid_value", "`file` takes a file, but '", file, "' is a folder")
}

# By way of a temporary name, so that a failure leaves any older file whole.
write_bytes <- function(bytes, file) {
  if (!dir.exists(dirname(file))) stop_input("cannot_write", "there is no folder '", dirname(file), "'")
  .Call(C_save_bytes, bytes, path.expand(file))
  invisible(file)
}
