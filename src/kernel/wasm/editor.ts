import type { Bounds } from "../contract/prediction";
import {
  type BoxEditor,
  copyOfBounds,
  type EditorInput,
  type Partner,
  SIMILARITIES,
  type Similarity,
} from "../contract/training";
import type { Exports } from "./exports.generated";
import type { Pointer } from "./instance";
import type { Workspace } from "./workspace";

export class WasmEditor implements BoxEditor {
  private readonly wasm: Exports;
  private readonly pointer: Pointer;
  /** The number and the address of the spare sample after the input's own. */
  private readonly staged: number;
  private readonly stagedAt: Pointer;
  private boxCount = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly input: EditorInput,
    usesTrees: boolean,
  ) {
    const { ranges, gamma, classCount, unlabelled } = input;
    this.wasm = workspace.wasm;
    this.staged = ranges.length / (2 * gamma.length);
    const samples = workspace.write(this.wasm.reserve(ranges.byteLength + 2 * gamma.byteLength), ranges);
    this.stagedAt = samples + ranges.byteLength;
    this.pointer = this.wasm.openEditor(
      samples,
      this.staged,
      gamma.length,
      workspace.upload(gamma),
      classCount,
      unlabelled,
      usesTrees,
    );
  }

  stage(range: Float32Array): number {
    this.workspace.write(this.stagedAt, range);
    return this.staged;
  }

  read(box: number, range: Float32Array): Float32Array {
    return this.workspace.readInto(range, this.wasm.readBox(this.pointer, box));
  }

  firstContaining(sample: number, label: number): number {
    return this.wasm.firstContaining(this.pointer, sample, label);
  }

  nearestGrowable(sample: number, label: number, theta: number, avoidsRivals: boolean): number {
    return this.wasm.nearestGrowable(this.pointer, sample, label, theta, avoidsRivals);
  }

  bestPartner(
    box: number,
    label: number,
    theta: number,
    similarity: Similarity,
    farthest: number,
  ): Partner | null {
    const measure = SIMILARITIES.indexOf(similarity);
    const partner = this.wasm.bestPartner(this.pointer, box, label, theta, measure, farthest);
    return partner < 0 ? null : { box: partner, distance: this.wasm.foundDistance(this.pointer) };
  }

  nearestBySum(sample: number, label: number, k: number): number[] {
    return this.found(this.wasm.nearestBySum(this.pointer, sample, label, k));
  }

  rivalsMeeting(sample: number, label: number): number[] {
    return this.found(this.wasm.rivalsMeeting(this.pointer, sample, label)).sort((a, b) => a - b);
  }

  grow(box: number, sample: number): void {
    this.wasm.growBox(this.pointer, box, sample);
  }

  write(box: number, sample: number): void {
    this.wasm.writeBox(this.pointer, box, sample);
  }

  add(sample: number, label: number): number {
    this.boxCount++;
    return this.wasm.newBox(this.pointer, sample, label);
  }

  relabel(box: number, label: number): void {
    this.wasm.relabelBox(this.pointer, box, label);
  }

  remove(box: number): void {
    this.wasm.dropBox(this.pointer, box);
  }

  bounds(): Bounds {
    const cells = this.boxCount * this.input.gamma.length;
    const both = this.workspace.view(Float32Array, this.wasm.editedBounds(this.pointer), 2 * cells);
    return copyOfBounds(both.subarray(0, cells), both.subarray(cells));
  }

  private found(count: number): number[] {
    return count === 0 ? [] : this.workspace.readList(this.wasm.foundBoxes(this.pointer), count);
  }
}
