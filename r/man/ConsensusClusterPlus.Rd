\name{ConsensusClusterPlus}
\alias{ConsensusClusterPlus}
\title{Consensus Clustering, as in the Package ConsensusClusterPlus}
\description{
Draws subsamples of the items, clusters each for every k from 2 to \code{maxK}, and counts how often each pair of items
shares a cluster (Monti et al. 2003).

It replaces the function of this name in the package \pkg{ConsensusClusterPlus} 1.62, so that a script changes only its
\code{library()} line. The arguments, results, plots and file names are the same, and the same \code{seed} gives the same
matrices, trees and classes. It also suggests a k, and tests whether there are clusters at all.
}
\usage{
ConsensusClusterPlus(d = NULL, maxK = 3, reps = 10, pItem = 0.8, pFeature = 1,
  clusterAlg = "hc", title = "untitled_consensus_cluster",
  innerLinkage = "average", finalLinkage = "average", distance = "pearson",
  ml = NULL, tmyPal = NULL, seed = NULL, plot = NULL, writeTable = FALSE,
  weightsItem = NULL, weightsFeature = NULL, verbose = FALSE,
  corUse = "everything")
}
\arguments{
  \item{d}{A numeric matrix or data frame whose \emph{columns} are the items to cluster, a \code{dist}, or an
    \code{ExpressionSet}.}
  \item{maxK}{The greatest number of clusters, from 2.}
  \item{reps}{The number of subsamples, at most 65,535. Ten make any matrix look crisp; use 1000 for an analysis.}
  \item{pItem, pFeature}{The shares of the items and of the features in each subsample. The counts are rounded down.}
  \item{clusterAlg}{\code{"hc"} for a tree as by \code{\link[stats]{hclust}}, \code{"pam"} for partitioning around medoids,
    \code{"km"} for \code{\link[stats]{kmeans}} with one start, or \code{"kmdist"} for k-means on the rows of the distance
    matrix, which is also what \code{"km"} does with a \code{dist}. Or a function, or its name, that takes a \code{dist} and
    k and returns a label for each item.}
  \item{title}{The folder for the files. Its last part also begins the names of the tables.}
  \item{innerLinkage, finalLinkage}{Any \code{method} of \code{\link[stats]{hclust}}: for the subsamples under
    \code{"hc"}, and for the tree of 1 minus the consensus.}
  \item{distance}{\code{"pearson"} or \code{"spearman"} for 1 minus the correlation, or any \code{method} of
    \code{\link[stats]{dist}}. Or a function, or its name, that returns the \code{dist} among the rows of a matrix.
    \code{"km"} is always Euclidean.}
  \item{ml}{A list whose element k is an earlier consensus matrix. No subsamples are then drawn, and \code{d}
    may be left out.}
  \item{tmyPal}{The colours of the heat maps, from a consensus of 0 to 1. By default 11 shades from white to blue.}
  \item{seed}{A number for \code{\link{set.seed}}. With \code{NULL}, R's generator goes on from where it is.}
  \item{plot}{\code{NULL} draws on the current device, and \code{FALSE} draws nothing. \code{"pdf"}, \code{"ps"} and
    \code{"png"} write \file{consensus.pdf}, \file{consensus.ps} or \file{consensus001.png} and onward.
    \code{"pngBMP"} is \code{"png"} without the trees, and needs no PNG device if Ghostscript is installed.}
  \item{writeTable}{Whether to write the arguments, and each k's matrix and classes, as CSV files.}
  \item{weightsItem, weightsFeature}{How likely each item and each feature is to be drawn, relative to the others.}
  \item{verbose}{Whether to report progress in messages.}
  \item{corUse}{The \code{use} of \code{\link[stats]{cor}}. If \code{d} has missing values, \code{"everything"} becomes
    \code{"pairwise.complete.obs"}, with a warning.}
}
\details{
The plots are the legend of the shades, a heat map for each k, the distribution functions of the consensus, the relative
change in the area under them, and the class of every item at every k.

An undefined correlation, as of a constant item, counts as 0. A warning names that item, as it does an item that is a
cluster by itself at k = 2, or that no subsample holds. Under \code{"km"}, a subsample with fewer than k distinct items
gets a cluster for each of them.

The work runs on every core, unless \code{options(coterie.threads = )} gives a number. The result does not depend on it.
}
\value{
A list of length \code{maxK}. Element 1 is a matrix of the items' colours, with a row for each k from 2. Element k is a
list of:
  \item{consensusMatrix}{For each pair of items, the share of the subsamples holding both that put them together; 0 if
    none holds both.}
  \item{consensusTree}{The \code{hclust} tree of 1 minus that matrix.}
  \item{consensusClass}{The tree cut into k classes, numbered by first appearance and named by the items.}
  \item{ml}{The matrix again.}
  \item{clrs}{A list of the items' colours, the number of colours used so far, and the classes' colours.}

The list has four attributes that the original lacks:
  \item{pac}{For each k, the proportion of ambiguous clustering: the share of the pairs whose consensus is above 0.1 and
    at most 0.9. Lower is more stable.}
  \item{delta_area}{For each k, the value in the plot of delta area. It reflects the sizes of the clusters and not their
    stability, so do not choose k by it.}
  \item{suggested_k}{The k of least PAC, once that is corrected for its drift with k and for very small clusters.}
  \item{verdict}{A list of \code{found}, \code{p_value} and \code{reason}: whether \code{d} looks more clustered than
    reference tables without clusters. Some k is suggested even for noise, so read this first. \code{found} is \code{NA}
    if there was no test, as for a \code{dist}.}
}
\references{
Monti, S., Tamayo, P., Mesirov, J. and Golub, T. (2003). Consensus clustering: a resampling-based method for class
discovery and visualization of gene expression microarray data. \emph{Machine Learning}, 52, 91--118.

Wilkerson, M. D. and Hayes, D. N. (2010). ConsensusClusterPlus: a class discovery tool with confidence assessments and
item tracking. \emph{Bioinformatics}, 26, 1572--1573.
}
\seealso{\code{\link{calcICL}}}
\examples{
\dontshow{options(coterie.threads = 2)}
# 50 genes by 60 samples, in three groups.
set.seed(1)
group <- rep(1:3, each = 20)
d <- matrix(rnorm(50 * 3), 50)[, group] + rnorm(50 * 60)

results <- ConsensusClusterPlus(d, maxK = 5, reps = 200, seed = 1)
attr(results, "verdict")$found
attr(results, "pac")
k <- attr(results, "suggested_k")
table(results[[k]]$consensusClass, group)

# A distance of your own, and files in the place of the screen.
cosine <- function(x) as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2))))
folder <- file.path(tempdir(), "cohort")
results <- ConsensusClusterPlus(d, maxK = 4, reps = 50, clusterAlg = "pam",
  distance = "cosine", title = folder, plot = "pdf", writeTable = TRUE)
list.files(folder)
unlink(folder, recursive = TRUE)
}
