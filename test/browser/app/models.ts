// What Node and every page compute from data.json, in a form that can be compared.

export const MODELS = {
  blend: ["HyperboxClassifier", {}],
  boosted: ["BoostedHyperboxes", {}],
  default: ["RandomHyperboxes", { estimators: 10 }],
  paper: ["RandomHyperboxes", { preset: "paper", estimators: 10 }],
  selection: ["FhDes", { estimators: 10 }],
  single: ["OnlineGfmm", { theta: 0.4 }],
};

/** Enough rows for a model's prediction to go to workers. A blend without nearest boxes is much the quickest. */
export function manyRows({ unseen }, model = {}) {
  const length = model.parts?.every(({ name }) => name !== "nearest") ? 1_000_000 : 45_000;
  return Array.from({ length }, (_, row) => unseen[row % unseen.length]);
}

export async function digest(content) {
  const bytes = content instanceof Uint8Array ? content : new TextEncoder().encode(JSON.stringify(content));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
