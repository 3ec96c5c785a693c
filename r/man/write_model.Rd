\name{write_model}
\alias{write_model}
\alias{read_model}
\alias{print.coterie_model}
\title{Model files}
\description{
  A model file holds all that is needed to label new objects. R, Python (\code{ClusterEnsemble.load}) and the command
  line (\code{coterie predict}) read one another's files, and so does every later version. The file holds no code. It
  holds summaries of the training rows, and none of the rows themselves.
}
\usage{
write_model(object, file, names = NULL)

read_model(file)
}
\arguments{
  \item{object}{A result of \code{\link{coterie}}, or a model.}
  \item{file}{A path.}
  \item{names}{A name for each cluster, for the model to keep.}
}
\value{
  \code{write_model} returns \code{file}, invisibly. \code{read_model} returns a list of class \code{"coterie_model"}
  for \code{\link[=predict.coterie]{predict}}, with \code{k}, \code{features}, \code{recipe}, and the clusters'
  \code{cluster_names}, \code{descriptions} and \code{shares} in the training table.
}
\examples{
\dontshow{options(coterie.threads = 2)}
file <- tempfile(fileext = ".model")
write_model(coterie(faithful, k = 2, seed = 1), file, names = c("Long", "Short"))
model <- read_model(file)
model
predict(model, data.frame(eruptions = 2, waiting = 55), type = "details")
}
