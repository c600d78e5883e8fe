/** What a clue is to the change, as bits. */
export const ROLE = {
  /** On a removed line, and on no added line of that file. */
  removed: 1,
  added: 2,
  /** On both sides of the change. */
  kept: 4,
  /** On an unchanged line that is shown. */
  nearby: 8,
  /** The name of a declaration that the change touches. */
  touched: 16,
  /** A piece of a removed, added or touched name. */
  piece: 32,
  /** The name of a changed file. */
  module: 64,
  removedPair: 128,
  addedPair: 256,
  nearbyPair: 512,
};
export type Role = keyof typeof ROLE;
/** The bits of one or more roles. */
export type Roles = number;

const ROLE_COUNT = Object.keys(ROLE).length;

/** How much each of so many files or blocks holds of the clues. Flat, as an object for each is slow in a new process. */
export class RoleSums {
  readonly totals: Float64Array;
  readonly #byRole: Float64Array;

  constructor(count: number) {
    this.totals = new Float64Array(count);
    this.#byRole = new Float64Array(count * ROLE_COUNT);
  }

  add(index: number, roles: Roles, weight: number): void {
    let count = 0;
    for (let at = index * ROLE_COUNT, bits = roles; bits > 0; at++, bits >>= 1) {
      if ((bits & 1) === 0) continue;
      this.#byRole[at] = (this.#byRole[at] ?? 0) + weight;
      count++;
    }
    this.totals[index] = this.total(index) + weight * count;
  }

  /** Takes one role's bit. */
  of(index: number, role: Roles): number {
    return this.#byRole[index * ROLE_COUNT + 31 - Math.clz32(role)] ?? 0;
  }

  /** Nothing, outside the range. */
  total(index: number): number {
    return index >= 0 && index < this.totals.length ? (this.totals[index] ?? 0) : 0;
  }
}
