// A model's boxes, in layers that can be drawn one at a time: an ensemble's members, or the rounds of boosting.

import type * as hyperboxes from "hyperboxes";
import { counted, partsKept } from "../format";
import type { LearnerKind } from "./learners";

export type DrawnModel = InstanceType<(typeof hyperboxes)[LearnerKind]>;

/** A round's boxes cover the whole plot, so a full fill would hide the answers behind them. */
const STRONGEST_ROUND_FILL = 0.4;

type Span = readonly [from: number, to: number];

export interface Rectangle {
  readonly label: number;
  /** How strongly it is filled, where 1 is usual. */
  readonly strength: number;
  readonly x: Span;
  readonly y: Span;
}

export interface Layers {
  readonly count: number;
  /** The one to show first. */
  readonly first: number;
  /** What to say about the whole model. */
  readonly remark?: string;
  at(place: number): { readonly boxes: Rectangle[]; readonly title: string; readonly note: string };
}

/** A member that does not use an axis spans all of it. */
function nearestRectangle({ label, extents }: hyperboxes.Box): Rectangle {
  const [x, y] = [0, 1].map((axis): Span => {
    const extent = extents.find(({ column }) => column === axis);
    return extent && "lower" in extent ? [extent.lower, extent.upper] : [0, 1];
  });
  return { label: Number(label), strength: 1, x, y };
}

function memberLayers(model: hyperboxes.RandomHyperboxes): Layers {
  const { members } = model;
  const [clearest] = members.toSorted(
    (a, b) => b.features.length - a.features.length || b.boxCount - a.boxCount,
  );
  return {
    count: members.length,
    first: members.indexOf(clearest),
    at(place) {
      const { boxCount, features } = members[place];
      const axes = features.length > 1 ? "on both axes" : "on one axis, so they are stripes";
      const note = `This member has ${counted(boxCount, "box", "boxes")} ${axes}.`;
      return { boxes: model.boxes(place).map(nearestRectangle), title: `member ${place + 1}`, note };
    },
  };
}

/** Each box takes the colour of the class that it adds most to. */
function roundRectangles(model: hyperboxes.BoostedHyperboxes, round: number): Rectangle[] {
  const boxes = model.roundBoxes(round);
  const leads = boxes.map(({ values }) => Math.max(...values) - Math.min(...values));
  const greatest = Math.max(...leads) || 1;
  return boxes.map(({ values, ranges }, place) => {
    const [x, y] = [0, 1].map((axis): Span => {
      const range = ranges.find(({ column }) => column === axis);
      return [range?.above ?? 0, range?.atMost ?? 1];
    });
    const label = Number(model.classes[values.indexOf(Math.max(...values))]);
    return { label, strength: (STRONGEST_ROUND_FILL * leads[place]) / greatest, x, y };
  });
}

function roundLayers(model: hyperboxes.BoostedHyperboxes): Layers {
  const { roundCount, parts, kind } = model;
  const drawn = roundCount > 0 ? "The boosted boxes are drawn." : "It has no boosted boxes to draw.";
  return {
    count: roundCount,
    first: 0,
    remark: kind === "HyperboxClassifier" || roundCount === 0 ? `${partsKept(parts)} ${drawn}` : "",
    at(round) {
      const boxes = roundCount > 0 ? roundRectangles(model, round) : [];
      const note = `This round has ${counted(boxes.length, "box", "boxes")}, each in the colour that it favours.`;
      return { boxes, title: `round ${round + 1}`, note };
    },
  };
}

export function layersOf(model: DrawnModel): Layers {
  if ("roundCount" in model) return roundLayers(model);
  if ("members" in model) return memberLayers(model);
  return {
    count: 1,
    first: 0,
    at: () => ({ boxes: model.boxes().map(nearestRectangle), title: "", note: "" }),
  };
}
