\name{coterie_conditions}
\alias{coterie_conditions}
\title{Errors, warnings and interrupts}
\description{
  Each error and warning of coterie has a code, such as \code{no_structure}, which stays the same in later versions. The
  wording may change. The condition has the code in its component \code{code}, and has the classes
  \code{coterie_<code>} and then \code{coterie_error} or \code{coterie_warning}.

  An error says why there is no answer, and a warning gives a reason to doubt the answer. Notes say what was done or
  chosen. They are not signalled: a result's \code{diagnostics} holds them with the warnings, and \code{summary} shows
  them. Before a step that will take long, a message of the class \code{coterie_message} says so.

  Ctrl-C or Esc stops a run and all its threads.
}
\examples{
\dontshow{options(coterie.threads = 2)}
tryCatch(coterie(faithful, members = 0), coterie_out_of_range = conditionMessage)

# Silence one kind of warning, and keep the others.
blank <- rbind(faithful, NA)
fit <- suppressWarnings(coterie(blank, k = 2, seed = 1), classes = "coterie_blank_rows")
fit$diagnostics[c("code", "severity")]
}
