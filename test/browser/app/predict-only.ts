import { load } from "hyperboxes/predict";

async function run() {
  const model = load(await (await fetch("/blend.hbx")).arrayBuffer());
  const { unseen } = await (await fetch("/data.json")).json();
  return { backend: model.backend, labels: model.predict(unseen) };
}

globalThis.outcome = run();
