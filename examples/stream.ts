// npx tsx examples/stream.ts: learns from daily batches of generated payments, whose pattern changes on day 7.

import { accuracy, HyperboxClassifier, type LoadedModel, load } from "hyperboxes";

const ROWS_A_DAY = 400;

/** Large payments are disputed: at first those on the web, and from day 7 those in the app. */
function paymentsOf(day: number) {
  return Array.from({ length: ROWS_A_DAY }, (_, row) => {
    const serial = day * ROWS_A_DAY + row;
    const [amount, channel] = [500 * ((serial * 0.618034) % 1), ["web", "app", "shop"][serial % 3]];
    return { amount, channel, disputed: amount > 200 && channel === (day < 7 ? "web" : "app") };
  });
}

// A checkpoint holds training rows, so store it as privately as the data.
let checkpoint = new HyperboxClassifier().fit(paymentsOf(1), "disputed").save({ keptRows: true });

for (let day = 2; day <= 10; day++) {
  const model: LoadedModel = load(checkpoint);
  const payments = paymentsOf(day);

  // Predict first, and learn once the labels are known.
  const predicted = model.predict(payments);
  model.partialFit(payments, "disputed");
  checkpoint = model.save({ keptRows: true });

  const labels = payments.map(({ disputed }) => disputed);
  const changes = model instanceof HyperboxClassifier ? (model.drift?.count ?? 0) : 0;
  console.log(`Day ${day}: accuracy ${accuracy(labels, predicted).toFixed(2)}, changes found: ${changes}`);
}
