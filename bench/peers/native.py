"""Times scikit-learn, XGBoost and LightGBM on one thread, and writes the forest as ONNX.

Usage: native.py FOLDER NAME COLUMNS. FOLDER holds NAME.{train,test}.{x,y}: float32 rows and int32 labels.
It prints the models' names. For each name read from standard input it fits that model and prints a line, so that the
caller can time fits in turns with its own. At the end of the input it prints the other figures. Every line is JSON.
"""

import json
import sys
import time

import numpy as np
from lightgbm import LGBMClassifier
from skl2onnx import to_onnx
from sklearn.ensemble import RandomForestClassifier
from xgboost import XGBClassifier

folder, name, columns = sys.argv[1], sys.argv[2], int(sys.argv[3])


def part(kind):
    stem = f"{folder}/{name}.{kind}"
    return np.fromfile(f"{stem}.x", "f4").reshape(-1, columns), np.fromfile(f"{stem}.y", "i4")


def median_seconds(call, runs):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


(train_x, train_y), (test_x, test_y) = part("train"), part("test")
models = {
    "scikit-learn forest": RandomForestClassifier(n_jobs=1, random_state=0),
    "XGBoost": XGBClassifier(n_jobs=1),
    "LightGBM": LGBMClassifier(n_jobs=1, verbose=-1),
}
print(json.dumps(list(models)), flush=True)
for line in sys.stdin:
    models[line.strip()].fit(train_x, train_y)
    print("null", flush=True)
results = {
    label: {
        "rowMicroseconds": 1e6 * median_seconds(lambda: model.predict(test_x), 3) / len(test_y),
        "oneRowMicroseconds": 1e6 * median_seconds(lambda: model.predict(test_x[:1]), 21),
        "accuracy": float(model.score(test_x, test_y)),
    }
    for label, model in models.items()
}
forest = to_onnx(models["scikit-learn forest"], train_x[:1], options={"zipmap": False})
with open(f"{folder}/{name}.onnx", "wb") as file:
    file.write(forest.SerializeToString())
print(json.dumps(results))
