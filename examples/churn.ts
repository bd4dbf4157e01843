// npx tsx examples/churn.ts: scores customers from a database, and writes each one's risk and main reason back.
// The customers are generated.

import openSqlite from "@sqlite.org/sqlite-wasm";
import { type Cell, chooseThreshold, crossValidate, HyperboxClassifier } from "hyperboxes";

const database = new (await openSqlite()).oo1.DB(":memory:");
const query = (sql: string) => database.selectObjects(sql) as Record<string, Cell>[];

// The outcome of the first 3,000 customers is known. New customers on the basic plan leave, as do those who often call.
database.exec(`
  CREATE TABLE customers AS
  WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 3500)
  SELECT id, 1 + id * 7 % 59 AS months, id * 5 % 7 AS calls, iif(id % 3, 'basic', 'pro') AS plan, NULL AS churned
  FROM ids;
  UPDATE customers
  SET churned = iif(5 * (months < 12 AND plan = 'basic') + calls + id * id % 101 / 15.0 > 10, 'yes', 'no')
  WHERE id <= 3000;
  CREATE TABLE risks (id, risk, reason);
`);

// 1. Select only what is known before a customer leaves, and the outcome.
const past = query("SELECT months, calls, plan, churned FROM customers WHERE churned IS NOT NULL");

// 2. Measure the model on rows that it did not learn, and choose the risk at which to act.
const { rocAuc, probabilities, classes } = crossValidate(new HyperboxClassifier(), past, "churned");
const outcomes = past.map(({ churned }) => String(churned));
const { threshold, recall, precision } = chooseThreshold(outcomes, probabilities, classes, {
  label: "yes",
  minRecall: 0.8,
});
console.log(`ROC AUC: ${rocAuc?.mean.toFixed(3)}`);
console.log(
  `At a risk of ${threshold.toFixed(2)}, recall: ${recall.toFixed(2)}, precision: ${precision.toFixed(2)}`,
);

// 3. Train on all past customers, and score the current ones. The model ignores their extra columns.
const model = new HyperboxClassifier().fit(past, "churned");
const current = query("SELECT * FROM customers WHERE churned IS NULL");
const yes = model.classes.indexOf("yes");
const risks = model.predictProba(current).map((shares) => shares[yes]);
const { names, values } = model.contributions(current, { label: "yes" });

// 4. Write back those who reach the threshold, with the column that raises their risk most.
current.forEach(({ id }, row) => {
  if (risks[row] < threshold) return;
  const reason = names[values[row].indexOf(Math.max(...values[row]))];
  database.exec({ sql: "INSERT INTO risks VALUES (?, ?, ?)", bind: [Number(id), risks[row], reason] });
});
for (const { id, risk, reason } of query("SELECT * FROM risks ORDER BY risk DESC LIMIT 3")) {
  console.log(`Customer ${id} has a risk of ${Number(risk).toFixed(2)}, mainly because of ${reason}`);
}
