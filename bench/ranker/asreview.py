"""Wasted reads of ASReview LAB's default model (ELAS u4), on the reviews that quality.ts wrote with --trials.

Usage: python bench/ranker/asreview.py DATA TRIALS.json > PEER.csv   (needs scikit-learn)
"""

import json
import math
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

BATCH = 5


def features_of(paths):
    """Short vectors with the inner products of TF-IDF: the same SVM, refitted far sooner."""
    vectorizer = TfidfVectorizer(input="filename", ngram_range=(1, 2), sublinear_tf=True, max_df=0.95, dtype=np.float32)
    rows = vectorizer.fit_transform(paths)
    return np.linalg.cholesky((rows @ rows.T).toarray().astype(float) + 1e-5 * np.eye(len(paths)))


def wasted_reads(features, verdicts, start):
    known = list(start)
    needed = math.ceil(0.9 * ((verdicts == 1).sum() - (verdicts[known] == 1).sum()))
    wasted = 0
    while needed > 0:
        wanted = verdicts[known] == 1
        weights = np.where(wanted, 1.0, wanted.sum() / (9.8 * (~wanted).sum()))
        model = LinearSVC(loss="squared_hinge", C=0.11, random_state=0)
        model.fit(features[known], wanted, sample_weight=weights * len(known) / weights.sum())
        scores = np.where(verdicts < 0, -np.inf, features @ model.coef_[0])
        scores[known] = -np.inf
        for book in np.argsort(-scores, kind="stable")[:BATCH]:
            wasted += needed > 0 and verdicts[book] == 0
            needed -= verdicts[book] == 1
            known.append(book)
    return wasted


data, trials = sys.argv[1:]
made = None
print("genre,wasted")
for trial in json.loads(Path(trials).read_text()):
    paths = [Path(data, trial["corpus"], "texts", f"{id}.txt") for id in trial["ids"]]
    if paths != made:
        made, features = paths, features_of(paths)
    reads = [wasted_reads(features, np.array(trial["verdicts"]), start) for start in trial["starts"]]
    print(f"{trial['genre']},{np.mean(reads):.1f}", flush=True)
