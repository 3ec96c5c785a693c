\name{write_report}
\alias{write_report}
\title{Write the HTML report}
\description{
  Writes one page that needs no script and no network: the answer in plain words, its figures and tables, and a methods
  paragraph with references.
}
\usage{
write_report(fit, file, title = "", names = NULL, survival = NULL, with_rows = FALSE,
  figures = NULL, newdata = NULL, ...)
}
\arguments{
  \item{fit}{A result of \code{\link{coterie}} or \code{\link{combine_clusterings}}.}
  \item{file}{A path.}
  \item{title}{The page's title. By default it says how many clusters there are.}
  \item{names}{A name for each cluster.}
  \item{survival}{\code{survival::Surv(time, event)}, or a data frame of those two columns, with a row for each object.
    The page then shows the clusters' Kaplan-Meier curves and the log-rank test.}
  \item{with_rows}{Show individuals: their IDs, the typical and the doubtful ones, and annotations that name people. By
    default the page shows none of these.}
  \item{figures}{A folder, into which each figure of the page is also written as SVG.}
  \item{newdata, \dots}{Report on the clusters that these new objects get, and on their \code{survival}. \code{fit} may
    then be a model. \code{annotations}, \code{assay}, \code{partial} and \code{restandardize} are as for
    \code{\link[=predict.coterie]{predict}}.}
}
\value{\code{file}, invisibly.}
\examples{
\dontshow{options(coterie.threads = 2)}
fit <- coterie(iris[1:4], k = 3, annotations = iris[5], seed = 1)
page <- write_report(fit, tempfile(fileext = ".html"), title = "Irises")
if (interactive()) browseURL(page)
}
