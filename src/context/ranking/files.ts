import { pace } from '../../workspace/pace.ts';
import { foldersAbove } from '../../workspace/path-rules.ts';
import { isCode, isTest, stemOf } from '../file-kinds.ts';
import type { Clues } from './clues.ts';
import { ROLE, type Roles, RoleSums } from './roles.ts';
import { type Term, termsOf } from './terms.ts';
import { FILE_WEIGHTS, type FileSignals, weigh } from './weights.ts';

export interface Project {
  vocabularies: Map<string, Int32Array>;
  /** The paths of each recent commit, newest first. */
  commits: string[][];
}

export interface RankedFile {
  path: string;
  signals: FileSignals;
  score: number;
  /** Whether anything ties it to the clues, beyond being near. */
  isRelated: boolean;
}

/** How closely history ties each file to the changed ones. */
function togetherness(commits: string[][], changed: Set<string>): Map<string, number> {
  const counts = Map.groupBy(commits.flat(), (path) => path);
  const sums = new Map<string, number>();
  for (const [age, paths] of commits.entries()) {
    // Sharing a small, recent commit with a file that seldom changes says most.
    const shared = paths
      .filter((path) => changed.has(path))
      .map((path) => 1 / Math.sqrt(counts.get(path)?.length ?? 1));
    const weight = shared.reduce((sum, share) => sum + share, 0) / Math.sqrt(paths.length) / (1 + age / 100);
    if (weight > 0) for (const path of paths) sums.set(path, (sums.get(path) ?? 0) + weight);
  }
  return sums;
}

/** For each file, the summed rarity of the clues that it holds, by role. */
async function overlaps(files: [string, Int32Array][], { roles, mayBeClue }: Clues): Promise<RoleSums> {
  const holders = new Map<Term, number[]>();
  const note = (terms: Int32Array, index: number): void => {
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] ?? 0;
      if (!mayBeClue(term) || !roles.has(term)) continue;
      const known = holders.get(term);
      if (!known) holders.set(term, [index]);
      else if (known.at(-1) !== index) known.push(index);
    }
  };
  for (const [index, [, terms]] of files.entries()) {
    note(terms, index);
    if (index % 32 === 0) await pace();
  }
  const sums = new RoleSums(files.length);
  for (const [term, indexes] of holders) {
    const its = roles.get(term) ?? 0;
    for (const index of indexes) sums.add(index, its, 1 / indexes.length);
    if (indexes.length > 200) await pace();
  }
  return sums;
}

const TIES = ['removed', 'added', 'kept', 'touched', 'piece', 'module', 'together', 'sameStem', 'named'] as const;
const scaled = (sum: number): number => Math.log1p(20 * sum);

/** Every file but the changed ones, the likeliest to matter first. */
export async function rankFiles(project: Project, clues: Clues): Promise<RankedFile[]> {
  const { paths, roles } = clues;
  const changed = new Set(paths);
  const together = togetherness(project.commits, changed);
  const stems = new Set(paths.map(stemOf));
  const above = new Set(paths.flatMap(foldersAbove));
  const mentioned = new Set(paths.flatMap((path) => [...(project.vocabularies.get(path) ?? [])]));
  const onlyTests = paths.length > 0 && paths.filter(isCode).every(isTest);
  const files = [...project.vocabularies].filter(([path, terms]) => terms.length > 0 && !changed.has(path));
  const sums = await overlaps(files, clues);

  const ranked: RankedFile[] = [];
  for (const [index, [path]] of files.entries()) {
    const held = (role: Roles): number => scaled(sums.of(index, role));
    const stem = stemOf(path);
    const { names, pieces } = termsOf(stem.replaceAll('-', '_'));
    const signals: FileSignals = {
      removed: held(ROLE.removed),
      added: held(ROLE.added),
      kept: held(ROLE.kept),
      nearby: held(ROLE.nearby),
      touched: held(ROLE.touched),
      piece: held(ROLE.piece),
      module: held(ROLE.module),
      together: scaled(together.get(path) ?? 0),
      sameStem: Number(stems.has(stem)),
      distance: foldersAbove(path).filter((folder) => !above.has(folder)).length,
      imported: Number(names.some((name) => mentioned.has(name))),
      named: Number(names.some((name) => roles.has(name))),
      namedInPart: pieces.filter((term) => roles.has(term)).length / (pieces.length || 1),
      test: Number(isTest(path)),
      testOfTests: Number(onlyTests && isTest(path)),
      notCode: Number(!isCode(path)),
    };
    const isRelated = TIES.some((name) => signals[name] > 0);
    ranked.push({ path, signals, score: weigh(signals, FILE_WEIGHTS), isRelated });
    if (ranked.length % 64 === 0) await pace();
  }
  return ranked.toSorted((a, b) => b.score - a.score);
}
