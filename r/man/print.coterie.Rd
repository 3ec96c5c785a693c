\name{print.coterie}
\alias{print.coterie}
\alias{summary.coterie}
\alias{print.summary.coterie}
\alias{as.data.frame.coterie}
\title{Show a clustering}
\description{
  \code{print} says what the clusters are and how far to trust them. \code{summary} adds the scores of each k, the tests
  of the annotations, and the notes and warnings. \code{as.data.frame} gives a row for each object.
}
\usage{
\method{print}{coterie}(x, ...)

\method{summary}{coterie}(object, ...)

\method{print}{summary.coterie}(x, digits = 3L, ...)

\method{as.data.frame}{coterie}(x, row.names = NULL, optional = FALSE, ...)
}
\arguments{
  \item{x, object}{A result of \code{\link{coterie}} or \code{\link{combine_clusterings}}, or its summary.}
  \item{digits}{The significant digits in tables.}
  \item{row.names}{The row names. By default they are the objects' names, made unique.}
  \item{optional, \dots}{Ignored.}
}
\value{
  \code{summary} returns a list with the result's \code{clusters}, \code{k_scores}, \code{associations} and
  \code{diagnostics}. \code{as.data.frame} returns the columns \code{cluster} (a factor) and \code{confidence}, and
  \code{outlier_score} and \code{stability} if the run made them.
}
\examples{
\dontshow{options(coterie.threads = 2)}
fit <- coterie(faithful, seed = 1)
summary(fit)
head(cbind(faithful, as.data.frame(fit)))
}
