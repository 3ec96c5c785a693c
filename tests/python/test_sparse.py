"""Sparse matrices and AnnData, and the components of a dense table."""

import gzip
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.io import mmwrite
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler, normalize

import coterie
from coterie import ClusterEnsemble, InputError

pytestmark = pytest.mark.filterwarnings("ignore::coterie.ClusteringWarning")

QUICK = {"n_clusters": 4, "members": 6}


def draw_counts(features, total):
    """Four unequal types, at depths that vary fivefold."""
    random = np.random.default_rng(0)
    types = random.choice(4, 300, p=[0.4, 0.3, 0.2, 0.1])
    rates = np.ones((4, features))
    for each in range(4):
        rates[each, 20 * each : 20 * each + 20] = features / 25
    depths = total * random.uniform(0.4, 2, (300, 1))
    return sparse.csr_array(random.poisson(depths * normalize(rates, "l1")[types])), types


@pytest.fixture(scope="module")
def cells():
    return draw_counts(200, 100)


@pytest.fixture(scope="module")
def documents():
    return draw_counts(20_000, 50)


def log_normalized(counts):
    totals = counts.sum(axis=1)
    return np.log1p(counts.toarray() * (np.median(totals) / totals)[:, None])


def assert_same_geometry(distances, scores):
    assert_allclose(distances, squareform(pdist(scores)), atol=2e-3 * distances.max())


def test_counts_get_scanpys_treatment(cells):
    scores = PCA(3, svd_solver="full").fit_transform(log_normalized(cells[0]))
    assert_same_geometry(coterie.distances(cells[0], components=3), scores)
    assert_same_geometry(coterie.distances(sparse.csr_array(log_normalized(cells[0])), components=3), scores)
    assert_same_geometry(coterie.distances(cells[0].toarray(), normalize="counts", components=3), scores)


def test_words_get_latent_semantic_analysis(documents):
    weighted = TfidfTransformer().fit_transform(documents[0])
    scores = normalize(TruncatedSVD(4, algorithm="arpack").fit_transform(weighted))
    assert_same_geometry(coterie.distances(documents[0], components=4), scores)
    assert_same_geometry(coterie.distances(weighted, components=4), scores)


def test_a_dense_table_is_preprocessed_before_its_components_are_taken():
    X = coterie.generate("blobs", rows=100, features=30, clusters=4)[0] * np.arange(1, 31) + 1e9
    assert_same_geometry(coterie.distances(X, components=3), PCA(3, svd_solver="full").fit_transform(X))
    standard = StandardScaler().fit_transform(X) * np.sqrt(99 / 100)
    assert_same_geometry(coterie.distances(X, components=3, scale="standard"), PCA(3).fit_transform(standard))
    widest = X[:, np.argsort(-np.median(abs(X - np.median(X, axis=0)), axis=0))[:5]]
    assert_same_geometry(
        coterie.distances(X, components=3, top_features=5), PCA(3, svd_solver="full").fit_transform(widest)
    )


def test_a_missing_value_counts_as_the_mean_and_a_blank_row_gets_no_cluster(blobs):
    X = blobs[0].copy()
    X[0], X[1, 2] = np.nan, np.nan
    model = ClusterEnsemble(3, components=2).fit(X)
    assert model.labels_[0] == model.predict(X)[0] == -1
    assert adjusted_rand_score(blobs[1][1:], model.labels_[1:]) > 0.95


@pytest.mark.parametrize(("table", "treatment", "components"), [("cells", "counts", 50), ("documents", "tf-idf", 100)])
def test_the_types_are_found_with_no_options(request, table, treatment, components):
    X, types = request.getfixturevalue(table)
    model = ClusterEnsemble().fit(X)
    assert adjusted_rand_score(types, model.labels_) > 0.9
    assert (model.recipe_["normalize"], model.recipe_["components"]) == (treatment, components)
    assert any(each.code == "normalized" and f"normalize='{treatment}'" in each.message for each in model.diagnostics_)


@pytest.mark.parametrize(
    "form", [sparse.csc_array, sparse.coo_matrix, sparse.lil_array, lambda X: X.astype(np.float32)]
)
def test_the_format_and_the_threads_make_no_difference(cells, form):
    expected = ClusterEnsemble(**QUICK, n_jobs=1).fit(cells[0])
    assert_array_equal(ClusterEnsemble(**QUICK, n_jobs=3).fit(form(cells[0])).confidence_, expected.confidence_)


def test_unsorted_and_repeated_entries_are_read_and_left_as_they_are():
    X = sparse.csr_array(([1.5, 2, 3, 4], [1, 0, 1, 0], [0, 3, 4, 4]), shape=(3, 2))
    assert_allclose(coterie.distances(X, normalize="none"), squareform(pdist([[2, 4.5], [4, 0], [0, 0]])), atol=1e-5)
    assert X.indices.tolist() == [1, 0, 1, 0]


def test_the_model_predicts_sparse_and_dense_rows_and_survives_a_file(cells, tmp_path):
    X, types = cells
    model = ClusterEnsemble(**QUICK).fit(X[:200])
    expected = model.assess(X)
    assert adjusted_rand_score(types[200:], expected.labels[200:]) > 0.9
    model.save(tmp_path / "m")
    for other in (ClusterEnsemble.load(tmp_path / "m"), pickle.loads(pickle.dumps(model))):
        assert_array_equal(other.assess(X).confidence, expected.confidence)
    assert_array_equal(model.assess(X.toarray()).confidence, expected.confidence)
    assert_array_equal(model.assess(X[250:251]).confidence, expected.confidence[250:251])
    assert_allclose(1 - model.transform(X), model.predict_proba(X.toarray()), atol=1e-12)
    assert_array_equal(ClusterEnsemble.from_recipe(model.recipe_).fit(X[:200]).confidence_, model.confidence_)
    assert_allclose(model.cluster_centers_[1], X[:200].toarray()[model.labels_ == 1].mean(axis=0))


def test_the_report_maps_the_components_and_profiles_the_markers(cells):
    report = ClusterEnsemble(**QUICK).fit(cells[0]).report(*cells)
    assert "200 features" in report.html and "50 principal components" in report.html
    assert any(f">x{j}<" in report.html for j in range(1, 81))
    assert not any(f">x{j}<" in report.html for j in range(81, 201))


def test_a_matrix_far_too_large_to_be_dense_is_clustered():
    random = np.random.default_rng(0)
    topics = np.arange(4000) % 2
    words = np.hstack(
        [random.integers(20, size=(4000, 8)) + 20 * topics[:, None], random.integers(500_000, size=(4000, 2))]
    )
    X = sparse.csr_array((np.ones(words.size), (np.repeat(np.arange(4000), 10), words.ravel())), shape=(4000, 500_000))
    labels = ClusterEnsemble(2, members=4, components=4, max_memory="200M").fit_predict(X)
    assert adjusted_rand_score(topics, labels) == 1


@pytest.mark.parametrize(
    ("X", "parameters", "code"),
    [
        (sparse.csr_array([[1, np.nan], [2, 3], [0, 1]]), {}, "missing_value"),
        (sparse.csr_array([[1, 1e200], [2, 3], [0, 1]]), {}, "value_too_large"),
        (sparse.csr_array([[1, -1], [2, 3], [0, 1]]), {"normalize": "counts"}, "log_of_negative"),
        (sparse.csr_array((3, 2)), {}, "too_few_rows"),
        (pd.DataFrame({"a": [1, 2, 3], "b": ["x", "y", "x"]}), {"components": 1}, "not_numeric"),
        (1 - np.eye(3), {"components": 1, "distance": "precomputed"}, "no_features"),
    ],
)
def test_what_cannot_be_reduced_is_refused(X, parameters, code):
    with pytest.raises(InputError) as caught:
        ClusterEnsemble(2, **parameters).fit(X)
    assert caught.value.code == code


def test_a_model_without_components_refuses_sparse_rows(blobs):
    with pytest.raises(InputError, match="fitted without components"):
        ClusterEnsemble(**QUICK).fit(blobs[0]).predict(sparse.csr_array(blobs[0]))


def test_matrix_market_gives_the_same_in_any_layout(run, cells, tmp_path):
    X, types = cells
    model = ClusterEnsemble(**QUICK).fit(X)
    options = ["-k", 4, "--members", 6, "--json", "-"]
    mmwrite(tmp_path / "rows.mtx", X)
    mmwrite(tmp_path / "columns.mtx", X.T.astype(float))
    (tmp_path / "matrix.mtx.gz").write_bytes(gzip.compress((tmp_path / "columns.mtx").read_bytes()))
    barcodes = [f"cell-{i}" for i in range(300)]
    (tmp_path / "barcodes.tsv").write_text("\r\n".join(barcodes))
    (tmp_path / "features.tsv").write_text("".join(f"ENSG{j}\tgene{j}\tGene Expression\n" for j in range(200)))
    pd.DataFrame({"cell": barcodes, "type": types})[::-1].to_csv(tmp_path / "types.csv", index=False)
    tenx = ["matrix.mtx.gz", "--metadata", "types.csv", "--truth", "type", "--model", "m", "--out-dir", "out"]
    for source in (["rows.mtx"], ["columns.mtx", "--transpose"], tenx):
        found = json.loads(run("cluster", *source, *options).stdout)
        assert_array_equal(found["confidence"], model.confidence_)
    assert found["ids"] == barcodes and found["scores"]["adjusted_rand"] > 0.9
    assert "gene" in (tmp_path / "out/profiles.csv").read_text()
    predicted = pd.read_csv(io.StringIO(run("predict", "m", "matrix.mtx.gz").stdout))
    assert_array_equal(predicted.cluster - 1, model.predict(X))
    genes = pd.DataFrame(X.toarray(), columns=[f"gene{j}" for j in range(200)])
    assert_array_equal(ClusterEnsemble.load(tmp_path / "m").predict(genes.iloc[:, ::-1]), model.predict(X))


def test_anndata_gets_its_result_as_scanpy_writes_it(cells, tmp_path):
    anndata = pytest.importorskip("anndata")
    X, types = cells
    adata = anndata.AnnData(sparse.csr_matrix(X))
    model = ClusterEnsemble(**QUICK).fit(adata)
    assert_array_equal(model.labels_, ClusterEnsemble(**QUICK).fit_predict(X))
    assert_array_equal(model.predict(adata[:, ::-1]), model.predict(adata))

    assert "coterie" not in adata.obs and "coterie" in coterie.cluster_anndata(adata, copy=True, **QUICK).obs
    assert coterie.cluster_anndata(adata, **QUICK) is None
    assert adata.obs["coterie"].cat.categories.tolist() == ["0", "1", "2", "3"]
    assert_array_equal(adata.obs["coterie"].astype(int), model.labels_)
    assert_array_equal(adata.obs["coterie_confidence"], model.confidence_)

    adata.obsm["X_pca"] = PCA(5).fit_transform(log_normalized(X))
    coterie.cluster_anndata(adata, (2, 6), use_rep="X_pca", key_added="pca", members=6, null_tables=0)
    assert adjusted_rand_score(types, adata.obs["pca"]) > 0.9
    dense = anndata.AnnData(log_normalized(X), var={"highly_variable": np.arange(200) < 80})
    coterie.cluster_anndata(dense, **QUICK)
    assert any("The 80 features" in note for note in dense.uns["coterie"]["notes"])
    adata.var["highly_variable"] = np.arange(200) < 80
    assert_array_equal(coterie.cluster_anndata(adata, copy=True, **QUICK).obs["coterie"].astype(int), model.labels_)
    adata.write_h5ad(tmp_path / "a.h5ad")
    assert anndata.read_h5ad(tmp_path / "a.h5ad").uns["pca"]["params"]["use_rep"] == "X_pca"


@pytest.mark.parametrize("second_is_sparse", [False, True])
def test_a_view_may_be_sparse(cells, second_is_sparse):
    X, types = cells
    views = {"first": X[:, ::2], "second": X[:, 1::2] if second_is_sparse else log_normalized(X)[:, 1::2]}
    model = coterie.ClusterEnsemble(**QUICK | {"n_clusters": len(set(types))}).fit(views)
    assert adjusted_rand_score(types, model.labels_) > 0.9
    assert (model.predict(views) == model.labels_).mean() > 0.95
    assert model.markers(views)["feature"].str.startswith("first:").any()


def test_a_dictionary_of_keys_is_a_matrix_and_not_views():
    X = sparse.csr_matrix(coterie.generate("blobs", rows=60, features=5)[0])
    fits = [ClusterEnsemble(3, members=4, random_state=0).fit(given) for given in (X, X.todok())]
    assert fits[0].recipe_ == fits[1].recipe_
    assert np.array_equal(fits[0].labels_, fits[1].labels_)
