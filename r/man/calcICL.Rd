\name{calcICL}
\alias{calcICL}
\title{Item Consensus and Cluster Consensus}
\description{
Says how firmly each cluster holds together, and how firmly each item belongs to each cluster. It replaces the function of
this name in the package \pkg{ConsensusClusterPlus}, and also takes that package's results.
}
\usage{
calcICL(res, title = "untitled_consensus_cluster", plot = NULL,
  writeTable = FALSE)
}
\arguments{
  \item{res}{The list that \code{\link{ConsensusClusterPlus}} returns.}
  \item{title}{The folder for the files. Its last part also begins the names of the tables.}
  \item{plot}{\code{NULL} draws on the current device, and \code{FALSE} draws nothing. \code{"pdf"}, \code{"ps"} and
    \code{"png"} or \code{"pngBMP"} write \file{icl.pdf}, \file{icl.ps} or \file{icl001.png} and onward.}
  \item{writeTable}{Whether to write both tables as CSV files.}
}
\details{
For each k a plot has a bar for each item. It stacks the item's consensus with each cluster, under a star in the colour of
its own. The last plot has a bar for each cluster.
}
\value{
A list of two tables:
  \item{clusterConsensus}{A matrix with the columns \code{k}, \code{cluster} and \code{clusterConsensus}, which is the mean
    consensus of the pairs within the cluster. A cluster of one item has no pair, and gets \code{NA}.}
  \item{itemConsensus}{A data frame with the columns \code{k}, \code{cluster}, \code{item} and \code{itemConsensus}, which
    is the item's mean consensus with the cluster's other items, or \code{NA} if there is none. An item's values do not
    add up to 1. Items without names are numbered.}
}
\seealso{\code{\link{ConsensusClusterPlus}}}
\examples{
\dontshow{options(coterie.threads = 2)}
set.seed(1)
d <- matrix(rnorm(50 * 3), 50)[, rep(1:3, each = 20)] + rnorm(50 * 60, sd = 2)
results <- ConsensusClusterPlus(d, maxK = 4, reps = 100, seed = 1, plot = FALSE)
icl <- calcICL(results)
icl$clusterConsensus
head(icl$itemConsensus)
}
