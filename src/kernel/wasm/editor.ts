import type { BoxEditor } from "../contract";
import type { Exports, Pointer } from "./instance";

export class WasmEditor implements BoxEditor {
  boxCount = 0;

  constructor(
    private readonly wasm: Exports,
    readonly pointer: Pointer,
  ) {}

  firstContaining(sample: number, label: number): number {
    return this.wasm.firstContaining(this.pointer, sample, label);
  }

  nearestGrowable(sample: number, label: number, theta: number): number {
    return this.wasm.nearestGrowable(this.pointer, sample, label, theta);
  }

  grow(box: number, sample: number): void {
    this.wasm.growBox(this.pointer, box, sample);
  }

  add(sample: number, label: number): number {
    this.boxCount++;
    return this.wasm.newBox(this.pointer, sample, label);
  }
}
