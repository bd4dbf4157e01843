import type { Part } from "../../peers/figures";

export async function fetchBytes(path: string): Promise<Uint8Array> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function fetchPart(set: string, part: "train" | "test"): Promise<Part> {
  const { records, y }: Omit<Part, "flat"> = await (await fetch(`/${set}.${part}.json`)).json();
  const data = new Float32Array((await fetchBytes(`/${set}.${part}.x`)).buffer);
  return { flat: { data, rows: y.length, columns: data.length / y.length }, records, y };
}
