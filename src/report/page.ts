// The report: one HTML file with no script, which loads nothing.

import { countText, labelText, measuredRowsText, nameOf, percent } from "../core/wording";
import {
  conditionText,
  type FeatureImportance,
  type MarginReport,
  type Model,
  type PartSummary,
  type RuleList,
} from "../index";
import { confusionSection } from "./confusion";
import { type Colours, colouredLabel, coloursFor } from "./drawing";
import { effectsSection } from "./effects";
import type { Figures, Findings, Scores } from "./findings";
import { firstRoundSection } from "./first-round";
import { marginChart } from "./margin-chart";
import { bars, html, Markup, section, table, tile } from "./markup";
import { boxesSection } from "./parallel-boxes";
import { classesToDraw, rankingSection } from "./ranking";
import { STYLE } from "./style";

const MOST_IMPORTANCES = 20;
const PART_TITLES: Record<PartSummary["name"], string> = {
  nearest: "nearest boxes",
  boosted: "boosted boxes",
  linear: "linear term",
};

const percentOrDash = (share: number | null) => (share === null ? "–" : percent(share));

function scoreTiles(scores: Scores): (Markup | null)[] {
  const figure = (name: keyof Figures, title: string, format = (value: number) => value.toFixed(3)) => {
    const [value, deviation] = [scores[name], scores.deviations?.[name]];
    const spread = typeof deviation === "number" ? `± ${format(deviation)} between folds` : "";
    return value === null ? null : tile(format(value), title, spread);
  };
  return [
    figure("accuracy", "accuracy", percent),
    tile(percent(scores.baseline), "baseline", "always the commonest class"),
    figure("weightedF1", "weighted F1", percent),
    figure("rocAuc", "ROC AUC"),
    figure(
      "averagePrecision",
      `average precision${scores.label === null ? "" : ` for ${labelText(scores.label)}`}`,
    ),
    figure("logLoss", "log loss"),
  ];
}

function scoresSection(scores: Scores, colours: Colours): Markup {
  const rows = scores.classScores.map(({ label, precision, recall, f1, support }) => [
    colouredLabel(label, colours),
    ...[precision, recall, f1].map(percent),
    countText(support),
  ]);
  const byClass = table("classes", ["class", "precision", "recall", "F1", "rows"], rows);
  return section(
    "Scores",
    `Scores on ${scores.measuredOn}. ${scores.rows.toLocaleString("en-US")} rows were scored.`,
    html`<div class="tiles">${scoreTiles(scores)}</div>${byClass}`,
  );
}

function partsSection(parts: readonly PartSummary[]): Markup | null {
  if (parts.length === 0) return null;
  const lead =
    "The model adds up the log-odds of its parts, each multiplied by its weight. Nearest boxes follow smooth borders, " +
    "boosted boxes find sharp limits, and the linear term adds up many small effects. A part that did not help was dropped.";
  return section(
    "Parts",
    lead,
    bars(parts.map(({ name, weight }) => [PART_TITLES[name], weight, weight.toFixed(3)])),
  );
}

function judgedOn({ outOfBag }: MarginReport): string {
  return outOfBag
    ? "Measured out of bag: each row is judged only by the members that did not train on it."
    : "Measured on the rows of the file, by all members.";
}

function importancesMeasuredOn({ margins, isSeen }: Findings): string {
  if (margins) return judgedOn(margins);
  return isSeen
    ? "Measured on the training rows against the model's own probabilities, since it has learnt their labels."
    : "Measured on the rows of the file.";
}

function importancesSection(importances: readonly FeatureImportance[], measuredOn: string): Markup {
  const shown = importances.filter(({ importance }) => importance !== 0).slice(0, MOST_IMPORTANCES);
  if (shown.length === 0) return section("Importances", "Shuffling a column changes no probability.");
  const part =
    shown.length < importances.length ? ` The first ${shown.length} of ${importances.length} columns.` : "";
  const lead = `How much the squared error of the probabilities (the Brier score) rises when a column is shuffled. ${measuredOn}${part}`;
  return section(
    "Importances",
    lead,
    bars(shown.map((column) => [nameOf(column), column.importance, column.importance.toFixed(4)])),
  );
}

function marginsSection(margins: MarginReport): Markup {
  const { strength, correlation, errorBound } = margins;
  const boundDetail =
    errorBound !== null && errorBound >= 1 ? "over 100%, so it says nothing" : "ρ (1/s² − 1)";
  const tiles = [
    tile(strength?.toFixed(2) ?? "–", "strength s", "the mean margin"),
    tile(correlation?.toFixed(2) ?? "–", "correlation ρ", "between members"),
    tile(percentOrDash(errorBound), "error bound", boundDetail),
  ];
  return section(
    "Margins and the error bound",
    "A row's margin is the vote share of its class minus the largest other share; at 0 or below it loses " +
      `the vote. The bound is on the error of an endless ensemble of such voters, and is loose. ${judgedOn(margins)}`,
    html`<div class="tiles">${tiles}</div>${marginChart(margins.margins.filter((margin) => margin !== null))}`,
  );
}

function rulesSection(list: RuleList, colours: Colours): Markup {
  const hasLabels = list.accuracy !== null;
  const rows = list.rules.map((rule, at) => [
    at + 1,
    rule.conditions.length === 0
      ? html`<em>${rule.text}</em>`
      : rule.conditions.map((condition, place) => [
          place > 0 ? html` <em>and</em> ` : null,
          conditionText(condition),
        ]),
    colouredLabel(rule.label, colours),
    ...[rule.coverage, ...(hasLabels ? [rule.accuracy] : []), rule.precision].map(percentOrDash),
  ]);
  const lead = html`A row gets the class of the first rule that holds. The list <b>agrees with the model on
${percent(list.agreement)}</b> of ${measuredRowsText(list.measuredOn)}. Of the rows that a rule covers, its agreement is
the share that the model gives its class${hasLabels ? ", and its precision the share that truly have it" : ""}.`;
  const header = ["", "if", "then", "coverage", ...(hasLabels ? ["precision"] : []), "agreement"];
  return section("Rules", lead, table("rules", header, rows));
}

function factsSection({ facts, notes }: Findings): Markup {
  const entries = [...facts, ...notes.map((note) => ["Note", note])].filter(([, text]) => text !== "");
  const list = html`<dl>${entries.map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;
  return section("Model and data", "The boxes and rules above hold values from the training rows.", list);
}

export function renderReport(model: Model, findings: Findings): string {
  const { scores, rules, importances, margins, target } = findings;
  const boxes = "parallelCoordinates" in model ? model.parallelCoordinates(importances ?? undefined) : null;
  const bySize = scores.classScores.toSorted((a, b) => b.support - a.support).map(({ label }) => label);
  const classes = [...new Set([...bySize, ...model.classes])];
  const drawn = classesToDraw(findings);
  const [colours, drawnColours] = [coloursFor(classes), coloursFor(classes, drawn)];
  const title = typeof target === "string" ? `Predicting ${target}` : "Model report";
  const sections = [
    scoresSection(scores, colours),
    confusionSection(scores),
    rankingSection(findings, drawn, drawnColours),
    "parts" in model ? partsSection(model.parts) : null,
    importances && importancesSection(importances, importancesMeasuredOn(findings)),
    "parts" in model ? effectsSection(model, findings, drawn, drawnColours) : null,
    margins && marginsSection(margins),
    rules
      ? rulesSection(rules, colours)
      : section("Rules and boxes", "This model has no boxes with classes."),
    boxes && boxesSection(boxes, coloursFor(classes, [...new Set(boxes.labels)])),
    "roundCount" in model && model.roundCount > 0 ? firstRoundSection(model, colours) : null,
    factsSection(findings),
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<h1>${title}</h1>
${sections}</main></body>
</html>
`.source;
}
