\name{predict.coterie}
\alias{predict.coterie}
\alias{predict.coterie_model}
\title{Label new objects}
\description{
  Each member of the ensemble labels the new objects, and the members vote. Columns are matched by name: their order is
  free, others are ignored, and an unseen category counts as a missing value.
}
\usage{
\method{predict}{coterie}(object, newdata, ..., assay = object[["assay"]])

\method{predict}{coterie_model}(object, newdata, type = c("cluster", "details", "votes", "check"), ...,
        annotations = NULL, assay = NULL, partial = FALSE,
        restandardize = FALSE, threads = NULL)
}
\arguments{
  \item{object}{A result of \code{\link{coterie}}, or a model from \code{\link{read_model}}.}
  \item{newdata}{The new objects, in any form that \code{\link{coterie}} takes but a \code{dist}.}
  \item{type}{What to return.}
  \item{\dots}{For a result: the arguments for a model.}
  \item{annotations}{The facts about the new objects that the fit's \code{adjust} named.}
  \item{assay, threads}{As for \code{\link{coterie}}. A result uses the assay that it was fitted to.}
  \item{partial}{Whether to go on if some of the training features are absent. They count as missing values.}
  \item{restandardize}{Whether to give each numeric feature the mean and standard deviation that it had in training, as
    a cohort from another platform needs. An object's label then depends on the other objects.}
}
\value{
  For \code{"cluster"}, an integer vector, with \code{NA} for an outlier or an object with no usable value.

  For \code{"details"}, a data frame of \code{cluster} (a factor), \code{confidence} and \code{novel}, which is
  \code{TRUE} where an object resembles no cluster. It has \code{cluster_name} and \code{outlier_score} if the model
  has them.

  For \code{"votes"}, a matrix of each cluster's share of the votes. These are not calibrated probabilities.

  For \code{"check"}, a list about the whole table. \code{drift} has \code{found} and a data frame of its
  \code{causes}, the largest first. \code{validation} has \code{reproduced}, which tells whether any cluster is really
  there, and a data frame of the test for each of the \code{clusters}; it is \code{NULL} for under 30 objects.
}
\examples{
\dontshow{options(coterie.threads = 2)}
odd <- seq(1, 150, by = 2)
fit <- coterie(iris[odd, 1:4], k = 3, seed = 1)
table(predict(fit, iris[-odd, ]), iris$Species[-odd])
predict(fit, iris[c(2, 52, 102), ], type = "details")
}
