import { readFile } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { HyperboxesError, load, type Model } from "../../index";
import { fileError } from "../errors";

const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);

export interface OpenedModel {
  readonly model: Model;
  /** The file as it was read. */
  readonly bytes: Uint8Array;
}

export async function openModel(path: string): Promise<OpenedModel> {
  try {
    const bytes = await readFile(path);
    // The name does not tell: a plain model may be called model.hbx.gz.
    const model = load(GZIP_MAGIC.equals(bytes.subarray(0, 2)) ? gunzipSync(bytes) : bytes);
    return { model, bytes };
  } catch (error) {
    if (error instanceof HyperboxesError) throw new HyperboxesError(`${path}: ${error.message}`);
    throw fileError("read", path, error);
  }
}
