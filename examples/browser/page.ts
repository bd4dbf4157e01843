// The page's script. It imports the entry that can only predict, which is the smallest.

import { load } from "hyperboxes/predict";

const response = await fetch("model.hbx");
const model = load(await response.arrayBuffer());

const [form] = document.forms;
function showAnswer() {
  // A form's values are text. The model reads "120" as a number, and "" as a missing cell.
  form.answer.value = model.predictOne({ distance: form.distance.value, carrier: form.carrier.value });
}
form.addEventListener("input", showAnswer);
showAnswer();
