\name{cluster_markers}
\alias{cluster_markers}
\alias{typing_rule}
\title{What sets the clusters apart}
\description{
  \code{cluster_markers} ranks the numeric features by how well each tells a cluster from all the others. The clusters
  were made to differ, so this describes them and tests nothing.

  \code{typing_rule} fits a small decision tree that gives most objects their cluster from a few of their values.
}
\usage{
cluster_markers(fit)

typing_rule(fit, sql = "standard")
}
\arguments{
  \item{fit}{A result of \code{\link{coterie}}.}
  \item{sql}{The database to quote for, such as \code{"sqlite"}, \code{"mysql"} or \code{"bigquery"}.}
}
\value{
  \code{cluster_markers} returns a data frame with a row for each cluster and feature. \code{auc} is the chance that an
  object of the cluster has a higher value than one outside it. \code{mean_difference} is on the scale that was
  clustered, so on logarithms it is the log fold change. \code{used} says whether the preprocessing kept the feature,
  and \code{share} how many of the cluster's objects have a value above 0.

  \code{typing_rule} returns a list. \code{leaves} is a data frame of each leaf's \code{cluster}, \code{conditions},
  \code{share} of the objects and \code{precision}. \code{agreement} is the cross-validated share of the objects that
  get their own cluster. \code{sql} is the tree as a \code{CASE} expression.
}
\examples{
\dontshow{options(coterie.threads = 2)}
fit <- coterie(iris[1:4], k = 3, seed = 1)
subset(cluster_markers(fit), auc > 0.9)
typing_rule(fit)$leaves
}
