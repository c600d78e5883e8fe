import { BoundedCache } from '../../workspace/bounded-cache.ts';
import { pace } from '../../workspace/pace.ts';
import { fileAt, type Snapshot } from '../../workspace/snapshot.ts';
import { linesOf } from '../../workspace/text-file.ts';
import { readSources } from '../visible-text.ts';
import { type Clues, type Role, RoleSums } from './clues.ts';
import type { RankedFile } from './files.ts';
import { type Block, blocksOf, type Declaration } from './outline.ts';
import type { Term } from './terms.ts';
import { BLOCK_WEIGHTS, type BlockSignals, weigh } from './weights.ts';

export interface Outline {
  lines: string[];
  blocks: Block[];
}

export interface RankedBlock {
  path: string;
  block: Block;
  signals: BlockSignals;
  /** The logarithm of the odds that this block matters, up to a constant. */
  score: number;
}

/** In characters of source; an outline takes about six times as many bytes. */
const outlines = new BoundedCache<Outline>(12 * 2 ** 20);

/** In the order of `paths`, without those that may not be sent. */
export async function readOutlines(
  snapshot: Snapshot,
  paths: string[],
  signal: AbortSignal,
): Promise<Map<string, Outline>> {
  const keyOf = (path: string): string => fileAt(snapshot, path)?.oid ?? '';
  const found = new Map(paths.map((path) => [path, outlines.get(keyOf(path))]));
  const unread = paths.filter((path) => !found.get(path));
  for await (const [path, source] of readSources(snapshot, unread, signal)) {
    if (source.type !== 'text') continue;
    const outline: Outline = { lines: linesOf(source.text), blocks: [] };
    for (const block of blocksOf(source.text, outline.lines))
      if (outline.blocks.push(block) % 64 === 0) await pace(signal);
    found.set(path, outlines.set(keyOf(path), outline, source.text.length + 100));
  }
  return new Map([...found].flatMap(([path, outline]) => (outline ? [[path, outline]] : [])));
}

interface Clue {
  roles: Role[];
  /** How many of the blocks hold it. */
  holders: number;
  /** So that a block counts once. */
  lastIn: Int32Array | undefined;
}

const scaled = (sum: number): number => (sum > 0 ? Math.log1p(10 * sum) : 0);
const rarity = ({ holders }: Clue): number => holders ** -0.75;
const isOnChangedLine = (role: Role): boolean => role === 'removed' || role === 'added' || role === 'kept';

/** The blocks of the given files, with what speaks for each. */
export async function rankBlocks(
  files: Pick<RankedFile, 'path' | 'score'>[],
  read: Map<string, Outline>,
  { roles, mayBeClue }: Clues,
): Promise<RankedBlock[]> {
  const clues = new Map<Term, Clue>();
  const cluesIn = ({ terms }: Block): Clue[] => {
    const held: Clue[] = [];
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] ?? 0;
      const its = mayBeClue(term) && roles.get(term);
      if (!its) continue;
      const clue = clues.get(term) ?? { roles: its, holders: 0, lastIn: undefined };
      if (clue.lastIn === terms) continue;
      clue.lastIn = terms;
      if (clue.holders++ === 0) clues.set(term, clue);
      held.push(clue);
    }
    return held;
  };
  const held = new Map<string, Clue[][]>();
  for (const { path } of files) {
    held.set(path, read.get(path)?.blocks.map(cluesIn) ?? []);
    await pace();
  }
  const byName = (declarations: Declaration[], isWanted: (role: Role) => boolean): number => {
    let sum = 0;
    for (const { terms } of declarations) {
      const clue = clues.get(terms[0] ?? 0);
      if (clue?.roles.some(isWanted)) sum += rarity(clue);
    }
    return scaled(sum);
  };

  const ranked: RankedBlock[] = [];
  for (const { path, score: file } of files) {
    const blocks = read.get(path)?.blocks ?? [];
    const sums = (held.get(path) ?? []).map((inBlock) => {
      const sum = new RoleSums();
      for (const clue of inBlock) sum.add(clue.roles, rarity(clue));
      return sum;
    });
    const best = sums.reduce((most, { total }) => Math.max(most, total), 0.01);
    const total = (index: number): number => sums[index]?.total ?? 0;
    for (const [index, block] of blocks.entries()) {
      const { removed, added, kept, touched, piece, removedPair } = sums[index] ?? new RoleSums();
      const around = block.within ? [block.within] : [];
      const signals: BlockSignals = {
        file,
        blocksInFile: Math.log(blocks.length),
        removed: scaled(removed),
        added: scaled(added),
        kept: scaled(kept),
        touched: scaled(touched),
        piece: scaled(piece),
        removedPair: scaled(removedPair),
        bestInFile: total(index) / best,
        neighbours: scaled(total(index - 1) + total(index + 1)),
        region: scaled(total(index - 3) + total(index - 2) + total(index + 2) + total(index + 3)),
        defines: byName(block.declares, isOnChangedLine),
        insideDefinition: byName(around, isOnChangedLine),
        parallel: byName([...around, ...block.declares], (role) => role === 'touched'),
        declares: Number(block.declares.length > 0),
        tail: Number(index === blocks.length - 1),
      };
      ranked.push({ path, block, signals, score: weigh(signals, BLOCK_WEIGHTS) });
    }
    await pace();
  }
  return ranked;
}
