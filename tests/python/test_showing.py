"""The report and the plots."""

from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import coterie
from coterie import ClusterEnsemble


def test_the_report_is_saved_and_framed_for_a_notebook(mixed, tmp_path):
    mixed = mixed.rename(columns={"dose": '"></iframe><b>'})
    model = ClusterEnsemble(3, members=20).fit(mixed)
    report = model.report(mixed, mixed.site, annotations=mixed[["ward"]].rename(columns={"ward": "the ward"}))
    assert {"consensus", "map"} <= set(report.figures)
    assert "the ward" in report.figures["consensus"]
    report.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == report.html

    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(report._repr_html_())
    assert tags == [("iframe", report.html)]


def test_the_report_needs_no_table_but_refuses_a_wrong_one(blobs):
    X, classes = blobs
    model = ClusterEnsemble(3, members=10).fit(X)
    assert set(model.report().figures) <= set(model.report(X).figures)
    assert "x3" in model.report(X).html
    assert ">x3<" not in model.report().html
    assert "consensus" in coterie.combine(model.result_.member_labels(), 3).report(y=classes).figures
    for wrong in ({"X": X[:9]}, {"y": classes[:9]}, {"annotations": X[:9]}):
        with pytest.raises(ValueError, match="9 rows.*240"):
            model.report(**wrong)


def test_the_heat_map_is_the_consensus_matrix_in_blocks(blobs):
    model = ClusterEnsemble(3, members=20).fit(blobs[0])
    ax = Figure().subplots()
    assert model.plot_consensus(ax) is ax
    shown = np.asarray(ax.images[0].get_array())
    assert_allclose(np.sort(shown, axis=None), np.sort(model.consensus_matrix(), axis=None))
    assert shown[:80, :80].mean() > 10 * shown[:80, 80:].mean()
    with pytest.raises(ValueError, match="no choice of k"):
        model.plot_k(ax)


def test_the_plot_of_k_shows_the_scores(blobs):
    model = ClusterEnsemble((2, 5), preset="monti", members=20, k_rule="pac", null_tables=0).fit(blobs[0])
    curve, chosen = model.plot_k(Figure().subplots()).lines
    assert curve.get_xydata().tolist() == [[each["k"], each["scores"]["pac"]] for each in model.result_.candidates]
    assert chosen.get_xdata()[0] == model.n_clusters_
    assert model.consensus_matrix(k=2).mean() > model.consensus_matrix(k=5).mean()
    with pytest.raises(ValueError, match="choose from"):
        model.plot_k(score="gap")
    with pytest.raises(ValueError, match="2 to 5"):
        model.plot_consensus(k=9)


def test_texts_that_accompany_an_embedding_name_its_topics():
    topics = np.arange(90) % 3
    vectors = 10 * np.eye(16)[topics] + np.random.default_rng(0).normal(size=(90, 16))
    texts = [f"Hello, is my {['refund', 'parcel', 'password'][c]} there? Case {i}" for i, c in enumerate(topics)]
    model = coterie.ClusterEnsemble(3, members=4, null_tables=0).fit(vectors, annotations=pd.DataFrame({"text": texts}))
    assert set(model.descriptions_) == {f"Distinctive words: {word}." for word in ("refund", "parcel", "password")}
    assert model.result_.associations == []
