import type { Matrix } from "../../peers/predictors";

export interface Part {
  readonly X: Matrix;
  readonly y: number[];
}

export async function fetchBytes(path: string): Promise<Uint8Array> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function fetchPart(set: string, part: "train" | "test"): Promise<Part> {
  const { X, y }: { X: number[][]; y: number[] } = await (await fetch(`/${set}.${part}.json`)).json();
  return { X: { data: Float32Array.from(X.flat()), rows: X.length, columns: X[0].length }, y };
}
