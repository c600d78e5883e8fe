import { diffLines, type Hunk } from '../context/line-diff.ts';

/** Lines `from` up to `to` of the base. */
interface Range {
  from: number;
  to: number;
}

/** Among repeated lines, a diff picks one of several places for a hunk. Its range covers them all. */
export interface SlidingHunk extends Hunk, Range {
  removed: string[];
  added: string[];
}

export async function slidingHunks(base: string[], edited: string[]): Promise<SlidingHunk[]> {
  const hunks = await diffLines(base, edited);
  return hunks.map((hunk, index) => {
    const { oldStart, oldEnd, start, end } = hunk;
    const [removed, added] = [base.slice(oldStart, oldEnd), edited.slice(start, end)];
    // What slides is the lines that one side has more of: in a pure insertion or deletion, all of them.
    const surplus = Math.abs(added.length - removed.length);
    const [lines, first, last] = added.length > removed.length ? [edited, start, end] : [base, oldStart, oldEnd];
    const roomAbove = surplus && oldStart - (hunks[index - 1]?.oldEnd ?? 0);
    const roomBelow = surplus && (hunks[index + 1]?.oldStart ?? base.length) - oldEnd;
    let [up, down] = [0, 0];
    while (up < roomAbove && lines[first - up - 1] === lines[first - up - 1 + surplus]) up++;
    while (down < roomBelow && lines[last + down] === lines[last + down - surplus]) down++;
    return { ...hunk, from: oldStart - up, to: oldEnd + down, removed, added };
  });
}

/** Whether either hunk alone makes the same text of the base. */
export function isSameChange(a: SlidingHunk, b: SlidingHunk, base: string[]): boolean {
  const range = rangeOf([a, b]);
  return linesWith([a], base, range).join('') === linesWith([b], base, range).join('');
}

/** Hunks that only touch overlap too if their order is unknown, or if one may repeat a part of the other. */
export function overlap(a: SlidingHunk, b: SlidingHunk): boolean {
  if (a.from < b.to && b.from < a.to) return true;
  if (a.to < b.from || b.to < a.from) return false;
  const share = (side: 'added' | 'removed'): boolean => !new Set(a[side]).isDisjointFrom(new Set(b[side]));
  const repeatsBase = ({ from, to, added }: SlidingHunk): boolean => to - from >= added.length;
  const areInsertions = a.removed.length + b.removed.length === 0;
  return (
    (areInsertions && (a.oldStart === b.oldStart || repeatsBase(a) || repeatsBase(b))) ||
    share('added') ||
    share('removed')
  );
}

/**
 * Whether `edits` may hold `hunk` though none overlaps it: a diff can pair repeated lines so that a change comes apart.
 * An unrelated hunk takes the base further from the edited text, and a hidden one does not. The proposal's change can
 * come apart too, so the hunk is also tried as the last of `group`: itself and the proposal's hunks around it.
 */
export async function isHiddenIn(
  edits: SlidingHunk[],
  hunk: SlidingHunk,
  group: SlidingHunk[],
  base: string[],
): Promise<boolean> {
  if (edits.length === 0) return false;
  const range = rangeOf([...group, ...edits]);
  const edited = linesWith(edits, base, range);
  const distanceFrom = (hunks: SlidingHunk[]): Promise<number> => distance(linesWith(hunks, base, range), edited);
  const isHiddenAmong = async (hunks: SlidingHunk[]): Promise<boolean> =>
    (await distanceFrom(hunks)) <= (await distanceFrom(hunks.filter((other) => other !== hunk)));
  return (await isHiddenAmong([hunk])) || (group.length > 1 && isHiddenAmong(group));
}

/** How many lines are removed and added. Those of one side only skip the diff, which is inexact on a large rewrite. */
async function distance(a: string[], b: string[]): Promise<number> {
  const shared = new Set(a).intersection(new Set(b));
  const [before, after] = [a.filter((line) => shared.has(line)), b.filter((line) => shared.has(line))];
  const hunks = await diffLines(before, after);
  const kept = hunks.reduce((count, { oldStart, oldEnd }) => count - (oldEnd - oldStart), before.length);
  return a.length + b.length - 2 * kept;
}

function rangeOf(hunks: SlidingHunk[]): Range {
  return { from: Math.min(...hunks.map(({ from }) => from)), to: Math.max(...hunks.map(({ to }) => to)) };
}

/** A range of the base, with these hunks made in it. */
function linesWith(hunks: SlidingHunk[], base: string[], { from, to }: Range): string[] {
  return hunks
    .flatMap(({ oldStart, added }, index) => base.slice(hunks[index - 1]?.oldEnd ?? from, oldStart).concat(added))
    .concat(base.slice(hunks.at(-1)?.oldEnd ?? from, to));
}
