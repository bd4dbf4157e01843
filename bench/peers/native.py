"""Times the native peers on one thread, with their default settings, and writes two of their models as ONNX.

Usage: native.py TASK, which is JSON. STEM.{train,test}.{x,y} hold float32 rows, with categories as numbers, and int32 labels.
It prints a line once it is ready. For each title read from standard input it fits that model and prints a line, so that
the caller can time fits in turns with its own. At the end of the input it prints the other figures. Every line is JSON.

Where our models take records, CatBoost and XGBoost take a data frame with columns of categories. Making it is not timed.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier
from onnxmltools import convert_xgboost
from onnxmltools.convert.common.data_types import FloatTensorType
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from xgboost import XGBClassifier

task = json.loads(sys.argv[1])
stem, columns, categorical = task["stem"], task["columns"], task["categorical"]


def part(kind):
    return np.fromfile(f"{stem}.{kind}.x", "f4").reshape(-1, columns), np.fromfile(f"{stem}.{kind}.y", "i4")


def median_seconds(call, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def roc_auc(y, probabilities):
    if probabilities.shape[1] == 2:
        return roc_auc_score(y, probabilities[:, 1])
    return roc_auc_score(y, probabilities, multi_class="ovr", average="weighted")


def write_onnx(kind, model):
    with open(f"{stem}.{kind}.onnx", "wb") as file:
        file.write(model.SerializeToString())


(train_x, train_y), (test_x, test_y) = part("train"), part("test")
matrices = frames = (train_x, test_x)
if task["takesRecords"]:
    frame = pd.DataFrame(np.vstack(matrices))
    frame[categorical] = frame[categorical].fillna(-1).astype(int).astype(str).astype("category")
    frames = (frame[: len(train_y)], frame[len(train_y) :])

kinds = ["c" if column in categorical else "q" for column in range(columns)]
contenders = {
    "CatBoost": (CatBoostClassifier(thread_count=1, cat_features=categorical, verbose=0, allow_writing_files=False), frames),
    "XGBoost": (XGBClassifier(n_jobs=1, enable_categorical=True), frames),
    "XGBoost, coded matrix": (XGBClassifier(n_jobs=1, enable_categorical=True, feature_types=kinds), matrices),
    "LightGBM": (LGBMClassifier(n_jobs=1, verbose=-1), matrices),
    "scikit-learn forest": (RandomForestClassifier(n_jobs=1, random_state=0), matrices),
}
print("null", flush=True)
for line in sys.stdin:
    model, (train, _) = contenders[line.strip()]
    model.fit(train, train_y)
    print("null", flush=True)

results = {}
for title in task["titles"]:
    model, (_, test) = contenders[title]
    # CatBoost predicts on every core unless it is told again.
    threads = {"thread_count": 1} if title == "CatBoost" else {}
    predict = model.predict_proba if task["takesRecords"] else model.predict
    first_row = test[:1]
    results[title] = {
        "rowMicroseconds": 1e6 * median_seconds(lambda: predict(test, **threads), 7) / len(test_y),
        "oneRowMicroseconds": 1e6 * median_seconds(lambda: predict(first_row, **threads), 21),
        "accuracy": float(np.mean(model.predict(test).ravel() == test_y)),
    }
    if task["takesRecords"]:
        results[title]["rocAuc"] = float(roc_auc(test_y, predict(test, **threads)))

if not task["takesRecords"]:
    write_onnx("forest", to_onnx(contenders["scikit-learn forest"][0], train_x[:1], options={"zipmap": False}))
# ONNX trees cannot test for a set of categories, so this model takes their numbers as quantities.
boosted = XGBClassifier(n_jobs=1).fit(train_x, train_y)
write_onnx("boosted", convert_xgboost(boosted, initial_types=[("X", FloatTensorType([None, columns]))]))
print(json.dumps(results))
