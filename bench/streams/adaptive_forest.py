# python adaptive_forest.py: river's adaptive random forest on the stream that standard input holds as JSON.
# It predicts each batch and then learns it, and prints 1 or 0 for each row's answer, and the seconds.

import json
import sys
import time

import river
from river import ensemble

Forest = getattr(ensemble, "AdaptiveRandomForestClassifier", None)
if Forest is None:
    from river.forest import ARFClassifier as Forest

stream = json.load(sys.stdin)
rows = [dict(enumerate(cells)) for cells in stream["X"]]
labels, size = stream["y"], stream["batchRows"]
model, hits = Forest(seed=0), []
began = time.process_time()
for start in range(0, len(rows), size):
    batch = list(zip(rows[start : start + size], labels[start : start + size]))
    hits += [int(model.predict_one(row) == label) for row, label in batch]
    for row, label in batch:
        model.learn_one(row, label)
json.dump({"hits": hits, "seconds": time.process_time() - began, "version": river.__version__}, sys.stdout)
