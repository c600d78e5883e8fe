import { BoundedCache } from '../../workspace/bounded-cache.ts';
import { pace } from '../../workspace/pace.ts';
import { fileAt, type Snapshot } from '../../workspace/snapshot.ts';
import { linesOf } from '../../workspace/text-file.ts';
import { readSources } from '../visible-text.ts';
import type { Clues } from './clues.ts';
import type { RankedFile } from './files.ts';
import { type Block, blocksOf, type Declaration } from './outline.ts';
import { ROLE, type Roles, RoleSums } from './roles.ts';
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
  roles: Roles;
  /** How many of the blocks hold it. */
  holders: number;
  /** Known once all holders are counted. */
  rarity: number;
  /** So that a block counts once. */
  lastIn: Int32Array | undefined;
}

const scaled = (sum: number): number => (sum > 0 ? Math.log1p(10 * sum) : 0);
const ON_CHANGED_LINE = ROLE.removed | ROLE.added | ROLE.kept;

/** The clues that a block holds. It is counted as their holder in `met`. */
function cluesIn({ terms }: Block, { roles, mayBeClue }: Clues, met: Map<Term, Clue>): Clue[] {
  const held: Clue[] = [];
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    const its = mayBeClue(term) && roles.get(term);
    if (!its) continue;
    const clue = met.get(term) ?? { roles: its, holders: 0, rarity: NaN, lastIn: undefined };
    if (clue.lastIn === terms) continue;
    clue.lastIn = terms;
    if (clue.holders++ === 0) met.set(term, clue);
    held.push(clue);
  }
  return held;
}

function sumsOf(held: Clue[][]): RoleSums {
  const sums = new RoleSums(held.length);
  held.forEach((clues, index) => clues.forEach(({ roles, rarity }) => sums.add(index, roles, rarity)));
  return sums;
}

/** The blocks of the given files, with what speaks for each. */
export async function rankBlocks(
  files: Pick<RankedFile, 'path' | 'score'>[],
  read: Map<string, Outline>,
  clues: Clues,
): Promise<RankedBlock[]> {
  const met = new Map<Term, Clue>();
  const held = new Map<string, Clue[][]>();
  for (const { path } of files) {
    held.set(path, read.get(path)?.blocks.map((block) => cluesIn(block, clues, met)) ?? []);
    await pace();
  }
  for (const clue of met.values()) clue.rarity = clue.holders ** -0.75;
  const byName = (declaration: Declaration | undefined, wanted: Roles): number => {
    const clue = declaration && met.get(declaration.terms[0] ?? 0);
    return clue && clue.roles & wanted ? clue.rarity : 0;
  };

  const ranked: RankedBlock[] = [];
  for (const { path, score: file } of files) {
    const blocks = read.get(path)?.blocks ?? [];
    const sums = sumsOf(held.get(path) ?? []);
    const best = sums.totals.reduce((most, total) => Math.max(most, total), 0.01);
    blocks.forEach((block, index) => {
      const { declares, within } = block;
      const signals: BlockSignals = {
        file,
        blocksInFile: Math.log(blocks.length),
        removed: scaled(sums.of(index, ROLE.removed)),
        added: scaled(sums.of(index, ROLE.added)),
        kept: scaled(sums.of(index, ROLE.kept)),
        touched: scaled(sums.of(index, ROLE.touched)),
        piece: scaled(sums.of(index, ROLE.piece)),
        removedPair: scaled(sums.of(index, ROLE.removedPair)),
        bestInFile: sums.total(index) / best,
        neighbours: scaled(sums.total(index - 1) + sums.total(index + 1)),
        region: scaled(sums.total(index - 3) + sums.total(index - 2) + sums.total(index + 2) + sums.total(index + 3)),
        defines: scaled(declares.reduce((sum, own) => sum + byName(own, ON_CHANGED_LINE), 0)),
        insideDefinition: scaled(byName(within, ON_CHANGED_LINE)),
        parallel: scaled(declares.reduce((sum, own) => sum + byName(own, ROLE.touched), byName(within, ROLE.touched))),
        declares: Number(declares.length > 0),
        tail: Number(index === blocks.length - 1),
      };
      ranked.push({ path, block, signals, score: weigh(signals, BLOCK_WEIGHTS) });
    });
    await pace();
  }
  return ranked;
}
