# Bioconductor's and Seurat's containers have a column for each sample or cell, and a table of facts about those.

chosen_assay <- function(assay, names, first) {
  if (is.null(assay)) return(first)
  if (is_string(assay) && assay %in% names) return(assay)
  stop_input("unknown_name", "unknown `assay` ", deparse1(assay), "; choose from ", toString(names))
}

# Each of the next three gives the `samples`, and either the `values` of an assay or a `reduction` with a row for each.
experiment_parts <- function(x, assay) {
  assays <- SummarizedExperiment::assayNames(x)
  reductions <- if (inherits(x, "SingleCellExperiment")) setdiff(SingleCellExperiment::reducedDimNames(x), assays)
  assay <- chosen_assay(assay, c(assays, reductions), 1L)
  samples <- SummarizedExperiment::colData(x)@listData
  if (assay %in% reductions) return(list(reduction = SingleCellExperiment::reducedDim(x, assay), samples = samples))
  list(values = SummarizedExperiment::assay(x, assay), samples = samples)
}

expression_set_parts <- function(x, assay) {
  assay <- chosen_assay(assay, Biobase::assayDataElementNames(x), "exprs")
  list(values = Biobase::assayDataElement(x, assay), samples = Biobase::pData(x))
}

seurat_parts <- function(x, assay) {
  reductions <- SeuratObject::Reductions(x)
  assay <- chosen_assay(assay, c(SeuratObject::Assays(x), reductions), SeuratObject::DefaultAssay(x))
  if (assay %in% reductions) return(list(reduction = SeuratObject::Embeddings(x[[assay]]), samples = x[[]]))
  values <- SeuratObject::GetAssayData(x[[assay]], "counts")
  # An integrated assay has no counts.
  list(values = if (nrow(values) > 0L) values else SeuratObject::GetAssayData(x[[assay]], "data"), samples = x[[]])
}

container_table <- function(x, assay) {
  parts_of <- if (inherits(x, "ExpressionSet")) expression_set_parts else experiment_parts
  parts <- if (inherits(x, "Seurat")) seurat_parts(x, assay) else parts_of(x, assay)
  is_reduction <- !is.null(parts$reduction)
  table <- if (is_reduction) matrix_table(parts$reduction) else matrix_table(parts$values, transposed = TRUE)
  samples <- as.list(parts$samples)
  is_plain <- vapply(samples, function(column) inherits(column, "Rle") || is_vector(column) && !is.complex(column), NA)
  table$annotations <- as_columns(samples[is_plain])
  table$has_own_annotations <- TRUE
  table$is_reduction <- is_reduction
  table
}

add_clusters <- function(x, object, name = "coterie") {
  if (!inherits(x, c("SummarizedExperiment", "ExpressionSet", "Seurat", "data.frame"))) {
    stop_input("invalid_value", "`x` takes a data frame or a container of samples or cells, not ", class(x)[1L])
  }
  if (!inherits(object, "coterie")) stop_input("invalid_value", "`object` takes a result of coterie()")
  if (!is_string(name)) stop_input("invalid_value", "`name` takes one string")
  ids <- if (is.data.frame(x)) rownames(x) else colnames(x)
  size <- if (is.data.frame(x)) nrow(x) else ncol(x)
  own <- names(object$cluster)
  is_named <- !is.null(own) && !identical(own, ids)
  if (if (is_named) !all(own %in% ids) || anyDuplicated(own) > 0L else length(object$cluster) != size) {
    stop_input("length_mismatch", "`x` does not have the objects that were clustered")
  }
  rows <- if (is_named) match(ids, own) else seq_len(size)
  x[[name]] <- factor(unname(object$cluster[rows]), seq_len(object$k))
  x[[paste0(name, "_confidence")]] <- unname(object$confidence[rows])
  x
}
