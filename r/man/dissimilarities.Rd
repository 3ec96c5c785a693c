\name{dissimilarities}
\alias{dissimilarities}
\title{Distances for tables of any type}
\description{
  The distance between every two objects, which may have numbers, categories, intervals, sets and missing values.
}
\usage{
dissimilarities(x, distance = NULL, ..., annotations = NULL, assay = NULL,
                threads = NULL, max_memory = NULL)
}
\arguments{
  \item{x, annotations, assay, threads, max_memory}{As for \code{\link{coterie}}.}
  \item{distance}{By default \code{"euclidean"} for numbers, \code{"ichino-yaguchi"} with intervals or histograms, and
    \code{"gower"} with categories or sets. \code{\link{coterie_options}} lists the others.}
  \item{\dots}{The options for preprocessing and for the distance. Nothing is scaled unless \code{scale} says so.}
}
\value{A \code{\link{dist}}.}
\examples{
\dontshow{options(coterie.threads = 2)}
towns <- data.frame(
  degrees_min = c(-8, 2, 14), degrees_max = c(22, 19, 31),
  row.names = c("Inland", "Coast", "South")
)
dissimilarities(towns, "hausdorff")
}
\keyword{cluster}
