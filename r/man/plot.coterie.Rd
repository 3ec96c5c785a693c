\name{plot.coterie}
\alias{plot.coterie}
\title{Plot a clustering}
\description{
  Draws one figure in base graphics, in the colours of the report. A figure of a large table shows a sample of it.
}
\usage{
\method{plot}{coterie}(x, which = c("consensus", "map", "k"), k = NULL, score = NULL, ...)
}
\arguments{
  \item{x}{A result of \code{\link{coterie}} or \code{\link{combine_clusterings}}.}
  \item{which}{\code{"consensus"} is the heat map of the share of the members that join each pair of objects, from white
    (none) to navy (all). \code{"map"} places the objects in the plane. \code{"k"} is a score against the number of
    clusters.}
  \item{k}{For the heat map: another k that was tried.}
  \item{score}{For \code{"k"}: a column of \code{x$k_scores}. By default it is that of the rule that chose.}
  \item{\dots}{Graphical parameters, such as \code{main}.}
}
\value{\code{x}, invisibly.}
\examples{
\dontshow{options(coterie.threads = 2)}
fit <- coterie(faithful, seed = 1)
plot(fit)
plot(fit, "map", main = "Eruptions of Old Faithful")
plot(fit, "k")
}
