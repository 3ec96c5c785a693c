\name{add_clusters}
\alias{add_clusters}
\title{Write the clusters back into a container}
\description{
  Adds each object's cluster and confidence to the table that describes the samples or cells.
}
\usage{
add_clusters(x, object, name = "coterie")
}
\arguments{
  \item{x}{A \code{SingleCellExperiment} or other \code{SummarizedExperiment}, a Seurat object, an
    \code{ExpressionSet} or a data frame. Objects are matched by name, and one that was not clustered gets \code{NA}.}
  \item{object}{A result of \code{\link{coterie}}.}
  \item{name}{The name of the column of clusters. That of the confidence has \code{_confidence} after it.}
}
\value{
  \code{x} with the two columns. The clusters are a factor.
}
\examples{
\dontshow{options(coterie.threads = 2)}
head(add_clusters(faithful, coterie(faithful, k = 2)))
}
