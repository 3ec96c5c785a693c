\name{compare_clusterings}
\alias{compare_clusterings}
\title{The agreement of two clusterings}
\description{
  Gives the usual indices of agreement between two labelings of the same objects. Objects with \code{NA} on either side
  are left out.
}
\usage{
compare_clusterings(truth, labels)
}
\arguments{
  \item{truth, labels}{Clusterings, as for \code{\link{combine_clusterings}}. Their order matters only to the entropies
    and to \code{purity}.}
}
\value{
  A named vector. If you read one index, read \code{adjusted_rand}: 1 is the same partition, and 0 is chance. Logarithms
  are natural.
}
\examples{
\dontshow{options(coterie.threads = 2)}
round(compare_clusterings(iris$Species, cutree(hclust(dist(iris[1:4])), 3)), 3)
}
\keyword{cluster}
