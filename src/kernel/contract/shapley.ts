// What the two backends compute to find the Shapley values of boosted boxes.
//
// A player is a set of axes. Where a player is unknown, a row goes down both sides of its cuts, in the shares of the
// training rows, as in TreeSHAP (Lundberg and others, 2020). For one box let o_j be 1 if the row passes all cuts of
// player j on the way there, and z_j the product of their shares. Player i then gets, of the box's value,
//
//   (o_i − z_i) ∫₀¹ Π_{j≠i} (z_j + t·(o_j − z_j)) dt.
//
// The integrand is a polynomial, so a few Gauss–Legendre points give it exactly. Boxes share the factors of their
// common cuts, so a round takes one pass down its cuts and one pass up.

/**
 * The cuts are numbered as in `BoostedBoxes`. Within a round, cut c has the branches 2c, up to its edge, and 2c + 1,
 * above it. Branch 0 is the whole space.
 */
export interface ShapleyRounds {
  readonly playerCount: number;
  readonly starts: Int32Array;
  readonly axes: Int32Array;
  readonly edges: Uint8Array;
  /** For each cut: its player, the branch that it divides, and the last branch on the way there of the same player, or 0. */
  readonly players: Int32Array;
  readonly sources: Uint8Array;
  readonly earlier: Uint8Array;
  /** For each branch: z of its player, and the value of the box that it ends in, if it is not divided. */
  readonly shares: Float64Array;
  readonly values: Float64Array;
  /** Round r has the points from `pointStarts[r]` on, of which there are `pointCounts[r]`: an even number. */
  readonly pointStarts: Int32Array;
  readonly pointCounts: Int32Array;
  readonly points: Float64Array;
  readonly weights: Float64Array;
}
