% Written by tools/options.R. Do not edit it by hand.
\name{coterie_options}
\alias{coterie_options}
\title{The options of a clustering}
\description{
  These are the named arguments that \code{\link{coterie}} takes in \code{...}. One that is left out or
  \code{NULL} is taken from the preset, and a result's \code{recipe} lists all that applied. The exception is
  \code{seed}: if it is left out, it is drawn from R's generator. Give several values as a vector, a range as
  \code{2:10}, and weights by name as \code{c(age = 2)}.
}
\section{Options}{\describe{
  \item{\code{k} (a number or a range)}{The number of clusters, or a range (default: chosen). A range such as 2:8 is
    chosen from. Also for \code{\link{combine_clusterings}}.}
  \item{\code{preset} (string)}{The method (default auto): \code{"auto"}, \code{"hadjitodorov"}, \code{"pelka"},
    \code{"monti"}, \code{"de-carvalho"}, \code{"single-method"}, \code{"segments"}.}
  \item{\code{seed} (whole number)}{The same seed gives the same answer. That holds on any number of threads. Also
    for \code{\link{combine_clusterings}}.}
}}
\section{Preprocessing}{\describe{
  \item{\code{log} (TRUE or FALSE)}{Take log2(1 + x) of every number. Also for \code{\link{dissimilarities}}.}
  \item{\code{center} (TRUE or FALSE)}{Subtract each feature's median. Also for \code{\link{dissimilarities}}.}
  \item{\code{top_features} (whole number)}{Keep this many numeric features, those of largest median absolute
    deviation. In a sparse matrix, or after normalizing by counts, tf-idf or unit, that is mostly 0, so there it is
    the variance. Also for \code{\link{dissimilarities}}.}
  \item{\code{scale} (string)}{How features are made comparable: \code{"auto"}, \code{"none"}, \code{"standard"},
    \code{"range"}. Also for \code{\link{dissimilarities}}.}
  \item{\code{normalize} (string)}{How rows are made comparable. For a dense table of counts, total and median-ratio
    divide by size factors and leave out rare features. For a sparse matrix, counts suits cells, tf-idf word counts,
    and unit weighted words; these also reduce the table to components. The default is auto for a sparse matrix, and
    otherwise none. The choices are: \code{"total"}, \code{"median-ratio"}, \code{"auto"}, \code{"none"},
    \code{"counts"}, \code{"tf-idf"}, \code{"unit"}. Also for \code{\link{dissimilarities}}.}
  \item{\code{adjust} (strings)}{Remove the effects of these columns, such as a batch, from the features by a linear
    model. Also for \code{\link{dissimilarities}}.}
  \item{\code{view_steps} (strings)}{With several views, the preprocessing that only one of them gets, as in
    rna:normalize=total:log,protein:center.}
  \item{\code{components} (whole number)}{Cluster this many principal components in place of the features (default:
    none for a dense table; 50 for a sparse matrix, or 100 if it holds documents). Also for
    \code{\link{dissimilarities}}.}
  \item{\code{outliers} (TRUE or FALSE)}{Give no cluster to rows that lie apart from every dense group, and give each
    row an outlier score.}
  \item{\code{as_is} (TRUE or FALSE)}{Take the table as it stands, and decline every step that its contents call for,
    such as reading 999 as missing. The presets of the papers imply it. Also for \code{\link{dissimilarities}}.}
}}
\section{Ensemble}{\describe{
  \item{\code{members} (whole number)}{How many clusterings are combined. They are called the members of the ensemble
    (default 48; 120 under hadjitodorov; 200 under pelka; 1000 under monti; 100 under de-carvalho; 1 under
    single-method; 20 under segments).}
  \item{\code{base} (strings)}{The clustering algorithms that the members use: \code{"kmeans"}, \code{"gaussian"},
    \code{"spectral"}, \code{"genie"}, \code{"paris"}, \code{"landmark-ward"}, \code{"tied-gaussian"},
    \code{"latent-class"}, \code{"leiden"}, \code{"pam"}, \code{"single"}, \code{"average"}, \code{"complete"},
    \code{"ward"}.}
  \item{\code{heuristics} (strings)}{What makes the members differ: \code{"subsample"}, \code{"weak"},
    \code{"projection"}, \code{"features"}, \code{"noise"}, \code{"random-k"}, \code{"hybrid"}, \code{"none"}.}
  \item{\code{member_k} (whole number)}{A member's number of clusters, without random-k (default 20).}
  \item{\code{random_k} (a number or a range)}{The range that random-k draws a member's number of clusters from
    (default 2:22 under hadjitodorov; 2:15 under pelka).}
  \item{\code{max_rounds} (whole number)}{The most iterations of k-means or of a mixture model (default 20; 100 under
    hadjitodorov, pelka, de-carvalho and segments).}
  \item{\code{weak_rounds} (whole number)}{The iterations after which a weak member stops (default 2).}
  \item{\code{projection_size} (whole number)}{The dimensions of a random projection (default: as many as the
    correlation matrix has eigenvalues above 1).}
  \item{\code{item_share} (number)}{The share of the rows in a subsample (default 0.8 under monti; elsewhere each
    member draws its own).}
  \item{\code{unsampled} (string)}{How a member labels the rows outside its subsample: \code{"nearest"},
    \code{"missing"}.}
  \item{\code{feature_share} (number)}{The chance that a member keeps a feature (default 0.5; 1 under monti).}
  \item{\code{noise_share} (number)}{The chance that noise redraws a label (default 0.05).}
  \item{\code{hybrid_share} (number)}{The chance that a hybrid member keeps each other heuristic (default 0.5).}
  \item{\code{resampling} (string)}{Fit members to rows drawn with replacement; adaptive draws favour the rows that
    earlier members disagree on: \code{"bootstrap"}, \code{"adaptive"}.}
  \item{\code{item_chances} (numbers)}{For each row, its relative chance of being drawn into a subsample.}
  \item{\code{feature_chances} (numbers)}{For each feature, its relative chance of being drawn into a subsample.}
}}
\section{Consensus}{\describe{
  \item{\code{consensus} (string)}{How the clusterings are combined. The consensus functions are: \code{"single"},
    \code{"average"}, \code{"complete"}, \code{"ward"}, \code{"pam"}, \code{"rows-kmeans"}, \code{"rows-pam"},
    \code{"rows-single"}, \code{"rows-average"}, \code{"cspa"}, \code{"hgpa"}, \code{"mcla"}, \code{"hbgf"},
    \code{"refine"}, \code{"spectral"}, \code{"vote"}, \code{"sequential-vote"}, \code{"cumulative-vote"},
    \code{"least-squares"}, \code{"qmi"}, \code{"mixture"}, \code{"genetic"}, \code{"lwea"}, \code{"lwgp"},
    \code{"best"}. Also for \code{\link{combine_clusterings}}.}
  \item{\code{restarts} (whole number)}{Starts of the consensus function, of which the best is kept (default 3; 10
    under hadjitodorov, pelka, monti, single-method and segments; 100 under de-carvalho). Also for
    \code{\link{combine_clusterings}}.}
  \item{\code{min_cluster_size} (whole number)}{The smallest cluster allowed: a number of objects, or a percentage
    such as 5\%. Smaller ones are dissolved into the others. Also for \code{\link{combine_clusterings}}.}
}}
\section{Choosing k and checking the answer}{\describe{
  \item{\code{k_rule} (string)}{How k is chosen from a range: \code{"auto"}, \code{"lifetime"},
    \code{"reproducibility"}, \code{"vote"}, \code{"silhouette"}, \code{"baker-hubert"}, \code{"hubert-levin"},
    \code{"pac"}, \code{"adjusted-pac"}, \code{"delta-area"}, \code{"rcsi"}. Also for
    \code{\link{combine_clusterings}}.}
  \item{\code{null_tables} (whole number)}{How many random tables without clusters the data are compared with, to
    test whether there are clusters at all (default 99). 0 skips the test.}
  \item{\code{stability} (whole number)}{Repeat the whole run on this many subsamples, and say how stable each
    cluster, each row and k are.}
  \item{\code{index_on} (string)}{The distances on which an index for k is computed: those in the data, 1 minus the
    consensus matrix, or those between that matrix's rows: \code{"data"}, \code{"consensus"}, \code{"rows"}. Also for
    \code{\link{combine_clusterings}}.}
}}
\section{Distance}{\describe{
  \item{\code{distance} (strings)}{The distance (default: by the columns' types). The choices are:
    \code{"euclidean"}, \code{"manhattan"}, \code{"minkowski"}, \code{"pearson"}, \code{"spearman"}, \code{"cosine"},
    \code{"gower"}, \code{"ichino-yaguchi"}, \code{"ichino-yaguchi-range"}, \code{"ichino-yaguchi-mean"},
    \code{"hausdorff"}, \code{"hausdorff-range"}, \code{"gowda-diday"}, \code{"wasserstein"}, \code{"de-carvalho-1"},
    \code{"de-carvalho-2"}, \code{"de-carvalho-3"}, \code{"de-carvalho-4"}, \code{"de-carvalho-5"},
    \code{"de-carvalho-applicable"}. Also for \code{\link{dissimilarities}}.}
  \item{\code{gamma} (number)}{Ichino and Yaguchi's balance between the inner (0) and the mean (0.5) distance of two
    values (default 0.5). Also for \code{\link{dissimilarities}}.}
  \item{\code{order} (number)}{The power in which the features' terms are added (default 2). Also for
    \code{\link{dissimilarities}}.}
  \item{\code{similarity} (string)}{How de-carvalho-1 and de-carvalho-applicable compare two values (default
    jaccard): \code{"jaccard"}, \code{"dice"}, \code{"anderberg"}, \code{"kulczynski"}, \code{"ochiai"}. Also for
    \code{\link{dissimilarities}}.}
  \item{\code{feature_weights} (numbers)}{A weight for each feature in order, or for some by name, as in
    age=2,height=0.5 (default: all 1). Also for \code{\link{dissimilarities}}.}
}}
\section{Several matrices}{\describe{
  \item{\code{relevance} (string)}{The matrices' weights: learned for each cluster, learned for all, or equal
    (default local under de-carvalho): \code{"local"}, \code{"global"}, \code{"none"}.}
  \item{\code{groups} (strings)}{Features that share a matrix, as in size=length+width,genes=gene_* (default: each
    has its own).}
  \item{\code{prototype_size} (whole number)}{The number of objects that stand for a cluster (default 1 under
    de-carvalho).}
}}
\examples{
fit <- coterie(iris[1:4], k = 3, preset = "hadjitodorov", members = 50, scale = "none", seed = 1)
str(fit$recipe)
}
