"""Times CatBoost and XGBoost on one thread, with their default settings.

Usage: native.py. Standard input is JSON: {"train": {"X": rows, "y": labels}, "test": the same}. Text columns are given
to both as categories. It prints their figures as JSON. Making the data frames is not timed.
"""

import json
import sys
import time

import pandas as pd
from catboost import CatBoostClassifier
from xgboost import XGBClassifier


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


given = json.load(sys.stdin)
frame = pd.DataFrame(given["train"]["X"] + given["test"]["X"]).rename(columns=str)
texts = [name for name in frame if not pd.api.types.is_numeric_dtype(frame[name])]
frame[texts] = frame[texts].fillna("").astype("category")
labels = pd.factorize(pd.Series(given["train"]["y"]))[0]
train, test = frame[: len(labels)], frame[len(labels) :]
models = {
    "CatBoost": CatBoostClassifier(thread_count=1, cat_features=texts, verbose=0, allow_writing_files=False),
    "XGBoost": XGBClassifier(n_jobs=1, enable_categorical=True),
}
figures = {}
for title, model in models.items():
    fit = seconds(lambda: model.fit(train, labels))
    # CatBoost predicts on every core unless it is told again.
    threads = {"thread_count": 1} if title == "CatBoost" else {}
    batch = sorted(seconds(lambda: model.predict_proba(test, **threads)) for _ in range(5))[2]
    figures[title] = [1e3 * fit, 1e6 * batch / len(test)]
print(json.dumps(figures))
