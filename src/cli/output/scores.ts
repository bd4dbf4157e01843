// What `evaluate` prints for people.

import { show } from "../../core/errors";
import { countText, percent } from "../../core/wording";
import type { Figures, Scores } from "../../report/findings";
import type { Thresholds } from "../shared/thresholds";
import { formatFields, formatTable } from "./layout";
import { rowsText } from "./model-summary";

/** A wider matrix would wrap; `--json` has it all. */
const MOST_MATRIX_CLASSES = 15;

function formatFigures(scores: Scores): string {
  const figure = (name: keyof Figures, remark = "") => {
    const [value, deviation] = [scores[name], scores.deviations?.[name]];
    if (value === null) return "";
    return value.toFixed(3) + (typeof deviation === "number" ? ` ± ${deviation.toFixed(3)}` : "") + remark;
  };
  return formatFields([
    ["Scores on", scores.measuredOn],
    ["Rows", rowsText(scores)],
    ["Accuracy", figure("accuracy", ` (the commonest class alone gets ${scores.baseline.toFixed(3)})`)],
    ["Weighted F1", figure("weightedF1")],
    ["ROC AUC", figure("rocAuc", " (guessing gets 0.500)")],
    [
      "Average precision",
      figure("averagePrecision", scores.label === null ? "" : ` (for class ${show(scores.label)})`),
    ],
    ["Log loss", figure("logLoss")],
  ]);
}

function formatClasses({ classScores }: Scores): string {
  return formatTable([
    ["class", "precision", "recall", "F1", "rows"],
    ...classScores.map(({ label, precision, recall, f1, support }) => [
      label,
      ...[precision, recall, f1].map((value) => value.toFixed(3)),
      countText(support),
    ]),
  ]);
}

function formatConfusion({ confusionMatrix: { classes, counts } }: Scores): string {
  if (classes.length > MOST_MATRIX_CLASSES) return "";
  return formatTable([
    ["true \\ predicted", ...classes],
    ...counts.map((row, at) => [classes[at], ...row.map(countText)]),
  ]);
}

/** The text as one word of a POSIX shell's command. */
function shellWord(text: string): string {
  return /^\w[\w.+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function formatThresholds({ label, thresholds, chosen }: Scores & Thresholds): string {
  if (thresholds.length === 0) return "";
  const others = thresholds.filter(({ goal }) => goal !== chosen?.goal);
  const table = formatTable([
    [`to find ${show(label)}`, "threshold", "precision", "recall", "F1", "rows flagged"],
    ...(chosen ? [...others, chosen] : others).map(({ goal, threshold, precision, recall, f1, flagged }) => [
      goal,
      threshold,
      ...[precision, recall, f1].map((value) => value.toFixed(3)),
      percent(flagged),
    ]),
  ]);
  const { goal, threshold } = chosen ?? thresholds[0];
  const flags = `--label ${shellWord(String(label))} --threshold ${threshold}`;
  return goal === "given" ? table : `${table}\nFor "${goal}", give predict these options: ${flags}\n`;
}

export function formatScores(scores: Scores & Thresholds): string {
  const parts = [formatFigures, formatClasses, formatConfusion, formatThresholds].map((format) =>
    format(scores),
  );
  return parts.filter((part) => part !== "").join("\n");
}
