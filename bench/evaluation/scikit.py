"""The travelogue paper's recipe in scikit-learn, for the benchmarks beside this file.

  scikit.py recipe TEXTS LABELS.csv   from raw text to the table and a ranking, on every core
  scikit.py figures FOLDER            F1 on the features and splits that Gleaner wrote there
"""

import csv
import json
import sys
import warnings
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer


def fitted(name, counts, wanted, seed):
    warnings.simplefilter("ignore")
    descent = {"alpha": 1e-3, "max_iter": 50, "tol": None, "random_state": seed}
    steps = {
        "bayes": [MultinomialNB()],
        "svm": [Normalizer(), SGDClassifier("hinge", **descent)],
        "logistic": [Normalizer(), SGDClassifier("log_loss", **descent)],
        "mlp": [Normalizer(), SelectKBest(k=20_000), MLPClassifier((64,), batch_size=128, random_state=seed)],
    }
    return make_pipeline(*steps[name]).fit(counts, wanted)


def verdicts(name, counts, wanted, training, test, seed):
    return fitted(name, counts[training], wanted[training], seed).predict(counts[test])


def figures(name, counts, wanted, splits, seed, parallel):
    """F1 pooled over all splits but the last, and on the last."""
    given = parallel(delayed(verdicts)(name, counts, wanted, *split, seed) for split in splits)
    truth = [wanted[test] for _, test in splits]
    return f1_score(np.concatenate(truth[:-1]), np.concatenate(given[:-1])), f1_score(truth[-1], given[-1])


def recipe(texts, labels_file):
    paths = sorted(Path(texts).glob("*.txt"))
    with open(labels_file, encoding="utf-8") as file:
        labels = {row["id"]: row["label"] == "yes" for row in csv.DictReader(file)}
    words = HashingVectorizer(input="filename", ngram_range=(1, 2), norm=None, alternate_sign=False, dtype=np.float32)
    parallel = Parallel(-1)
    everything = sparse.vstack(parallel(delayed(words.transform)(paths[at : at + 16]) for at in range(0, len(paths), 16)))
    counts = everything[[at for at, path in enumerate(paths) if path.stem in labels]]
    wanted = np.array([labels[path.stem] for path in paths if path.stem in labels])
    training, test = train_test_split(np.arange(len(wanted)), test_size=0.25, stratify=wanted, random_state=1)
    folds = [(training[a], training[b]) for a, b in StratifiedKFold(5).split(training, wanted[training])]
    names = ["bayes", "svm", "logistic", "mlp"]
    table = {name: figures(name, counts, wanted, [*folds, (training, test)], 1, parallel) for name in names}
    best = fitted(max(names, key=lambda name: table[name][0]), counts, wanted, 1)
    scores = best.decision_function(everything) if hasattr(best, "decision_function") else best.predict_proba(everything)[:, 1]
    print(table, *(paths[at].stem for at in np.argsort(-scores) if paths[at].stem not in labels), sep="\n")


def same_figures(folder):
    trial = json.loads(Path(folder, "trial.json").read_text())
    values, columns = np.fromfile(f"{folder}/values", np.float32), np.fromfile(f"{folder}/columns", np.int32)
    counts = sparse.csr_matrix((values, columns, np.cumsum([0, *trial["lengths"]])), (len(trial["lengths"]), 2**20))
    wanted = np.array(trial["wanted"])
    by_seed = {
        name: [figures(name, counts, wanted, splits, seed, Parallel(1)) for seed, splits in enumerate(trial["splits"])]
        for name in trial["models"]
    }
    print(json.dumps({name: np.mean(runs, axis=0).tolist() for name, runs in by_seed.items()}))


if __name__ == "__main__":
    {"recipe": recipe, "figures": same_figures}[sys.argv[1]](*sys.argv[2:])
