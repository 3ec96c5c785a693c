\name{consensus_matrix}
\alias{consensus_matrix}
\title{How often the members join each pair of objects}
\description{
  For each pair of objects, the number of members that put them together, divided by the number that labelled both.
}
\usage{
consensus_matrix(fit, k = NULL, rows = NULL)
}
\arguments{
  \item{fit}{A result of \code{\link{coterie}} or \code{\link{combine_clusterings}}.}
  \item{k}{Another k that was tried. The matrix then covers the objects of that candidate.}
  \item{rows}{The objects, by position, name or a logical vector. By default it is all of them, which takes memory for
    every pair.}
}
\value{A symmetric matrix of numbers from 0 to 1.}
\examples{
\dontshow{options(coterie.threads = 2)}
fit <- coterie(USArrests, k = 2, seed = 1)
consensus_matrix(fit, rows = c("Texas", "Missouri", "Vermont"))
}
