import { gaussian } from "../../../bench/support/generated";
import { Random } from "../../../src/core/random";

const ROWS = 3000;
const HEADER = "customer,months,plan,contract,monthly_bill,support_calls,age,outcome";
const PLANS = ["basic", "plus", "premium"];

/** New customers on monthly contracts leave, as do those who call often or pay more than their plan is worth. */
function customer(random: Random, row: number): string {
  const [months, plan, calls] = [1 + random.below(60), random.below(3), Math.floor(7 * random.next() ** 2.5)];
  const isMonthly = random.next() < 0.55;
  const surcharge = 6 * gaussian(random);
  const age = random.next() < 0.08 ? "" : 18 + random.below(60);
  const risk =
    (isMonthly ? (months < 12 ? 4 : 1.2) : 0) + (calls > 2 ? 0.7 * calls : 0) + surcharge / 7 - 3.2;
  const outcome = risk + 1.2 * gaussian(random) > 0 ? "leaves" : "stays";
  const bill = (30 + 20 * plan + surcharge).toFixed(2);
  return [
    `C${10_001 + row}`,
    months,
    PLANS[plan],
    isMonthly ? "monthly" : "yearly",
    bill,
    calls,
    age,
    outcome,
  ].join();
}

/** Generated customers of a subscription, with an identifier, categories and empty cells. */
export function exampleFile(): File {
  const random = new Random(1);
  const rows = Array.from({ length: ROWS }, (_, row) => customer(random, row));
  return new File([[HEADER, ...rows].join("\n")], "customers.csv");
}
