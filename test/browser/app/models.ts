// What Node and every page compute from data.json, in a form that can be compared.

export const MODELS = {
  blend: ["HyperboxClassifier", {}],
  boosted: ["BoostedHyperboxes", {}],
  default: ["RandomHyperboxes", { estimators: 10 }],
  paper: ["RandomHyperboxes", { preset: "paper", estimators: 10 }],
  selection: ["FhDes", { estimators: 10 }],
  single: ["OnlineGfmm", { theta: 0.4 }],
};

/** Enough rows for a model's prediction to go to workers. A single learner is quick, and a blend without nearest boxes quicker. */
export function manyRows({ unseen }, model = {}) {
  const isBoosted = model.parts?.every(({ name }) => name !== "nearest");
  const length = isBoosted ? Math.ceil(5e9 / model.boxCount) : model.kind === "OnlineGfmm" ? 450_000 : 45_000;
  return Array.from({ length }, (_, row) => unseen[row % unseen.length]);
}

export async function digest(content) {
  const bytes = content instanceof Uint8Array ? content : new TextEncoder().encode(JSON.stringify(content));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
