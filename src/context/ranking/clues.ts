import { pace } from '../../workspace/pace.ts';
import { stemOf } from '../file-kinds.ts';
import type { Section } from '../section.ts';
import { Nesting } from './outline.ts';
import { ROLE, type Role, type Roles } from './roles.ts';
import { pairsOf, type Term, termsOf } from './terms.ts';

/** What to look for in the rest of the project. */
export interface Clues {
  roles: Map<Term, Roles>;
  /** Turns nearly all other terms away, faster than the map does. */
  mayBeClue: (term: Term) => boolean;
  /** The files that the clues come from. */
  paths: string[];
  /** Files that the user's words name. */
  favourites: string[];
}

const KEYWORDS = new Set(
  termsOf(`the and for not this that with from self return const let var function def func class import export
    public private static void new else true false null none nil pub use are`).names,
);
const ROW = /^\d*([ +-])\|(.*)$/s;

export async function cluesOf(sections: Section[], words: string): Promise<Clues> {
  const roles = new Map<Term, Roles>();
  const endings = new Uint8Array(2 ** 16);
  const note = (role: Role, terms: Iterable<Term>): void => {
    for (const term of terms) {
      if (!KEYWORDS.has(term)) roles.set(term, (roles.get(term) ?? 0) | ROLE[role]);
      endings[term & 0xff_ff] = 1;
    }
  };
  for (const section of sections) {
    await noteSection(section, note);
  }
  const { names, pieces } = termsOf(words);
  note('added', names);
  note('touched', names);
  note('piece', [...names, ...pieces]);
  note('addedPair', pairsOf(names));
  return {
    roles,
    mayBeClue: (term) => endings[term & 0xff_ff] === 1,
    paths: [...new Set(sections.map(({ path }) => path))],
    favourites: [],
  };
}

async function noteSection(
  { path, rows, reason }: Section,
  note: (role: Role, terms: Iterable<Term>) => void,
): Promise<void> {
  const side = (): Record<'names' | 'pieces' | 'pairs', Set<Term>> => ({
    names: new Set(),
    pieces: new Set(),
    pairs: new Set(),
  });
  const [old, now, same] = [side(), side(), side()];
  const nesting = new Nesting();
  const parsed = rows.map((row) => ROW.exec(row)).filter((row) => row !== null);
  for (const [index, [, mark, text = '']] of parsed.entries()) {
    const { names, pieces } = termsOf(text);
    // All of a named file is under review.
    const target = mark === '-' ? old : mark === '+' || reason === 'named' ? now : same;
    for (const name of names) target.names.add(name);
    for (const piece of pieces) target.pieces.add(piece);
    for (const pair of pairsOf(names)) target.pairs.add(pair);
    nesting.step(text, index, parsed[index + 1]?.[2]);
    const terms = target === same ? [] : (nesting.open.at(-1)?.terms ?? []);
    note('touched', terms.slice(0, 1));
    note('piece', terms.slice(1));
    if (index % 256 === 0) await pace();
  }
  note('removed', old.names.difference(now.names));
  note('added', now.names.difference(old.names));
  note('kept', now.names.intersection(old.names));
  note('nearby', same.names);
  note('piece', now.pieces.symmetricDifference(old.pieces));
  note('module', termsOf(stemOf(path).replaceAll('-', '_')).names);
  note('removedPair', old.pairs.difference(now.pairs));
  note('addedPair', now.pairs.difference(old.pairs));
  note('nearbyPair', same.pairs.union(now.pairs.intersection(old.pairs)));
}
