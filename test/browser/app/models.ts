// What Node and every page compute from data.json, in a form that can be compared.

export const MODELS = {
  default: ["RandomHyperboxes", { estimators: 10 }],
  paper: ["RandomHyperboxes", { preset: "paper", estimators: 10 }],
  selection: ["FhDes", { estimators: 10 }],
  single: ["OnlineGfmm", { theta: 0.4 }],
};

/** Enough rows for any model's prediction to go to workers. */
export function manyRows({ unseen }) {
  return Array.from({ length: 45_000 }, (_, row) => unseen[row % unseen.length]);
}

export async function digest(content) {
  const bytes = content instanceof Uint8Array ? content : new TextEncoder().encode(JSON.stringify(content));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
