import { BoundedCache } from '../../workspace/bounded-cache.ts';
import { pace } from '../../workspace/pace.ts';
import type { Content } from '../../workspace/git-objects.ts';
import { readFiles } from '../../workspace/read.ts';
import type { Snapshot } from '../../workspace/snapshot.ts';
import { decodeText } from '../../workspace/text-file.ts';
import { hasGeneratedName, isCode, isGenerated, isMedia } from '../file-kinds.ts';
import { LINE_END, scanTerms } from './terms.ts';

/** Larger files are data, and are not ranked. Codex can still read them. */
const MAX_CODE_BYTES = 2 ** 20;
const MAX_OTHER_BYTES = 48 * 2 ** 10;
/** Of settings and documents, those nearest the root. They are half the bytes of a monorepo, and seldom win. */
const MAX_OTHER_FILES = 500;
const ENTRY_BYTES = 250;
const NONE = new Int32Array();

const vocabularies = new BoundedCache<Int32Array>(192 * 2 ** 20);
/** The last term seen with each ending: drops nearly all repeats at a fraction of the cost of a Set. */
const seen = new Int32Array(4096);

function vocabularyOf(path: string, content: Content): Int32Array {
  if (typeof content === 'string') return NONE;
  const file = decodeText(content);
  if (!file?.text || isGenerated(path, file.text)) return NONE;
  const scan = scanTerms(file.encoding === 'UTF-8' ? content : Buffer.from(file.text));
  seen.fill(0);
  return scan.slice(0, dropRepeats(scan));
}

/** Moves the terms to the start of a scan, and gives their number. */
function dropRepeats(scan: Int32Array): number {
  let count = 0;
  for (let at = 0; at < scan.length; at++) {
    const found = scan[at] ?? LINE_END;
    const term = found < 0 ? ~found : found;
    if (term !== LINE_END && seen[term & 4095] !== term) scan[count++] = seen[term & 4095] = term;
  }
  return count;
}

/** The terms of each file that a person wrote, by path. A term may be listed more than once. */
export async function readVocabularies(snapshot: Snapshot, signal: AbortSignal): Promise<Map<string, Int32Array>> {
  const found = new Map<string, Int32Array>();
  const unread = new Map<string, string>();
  const others: [path: string, key: string][] = [];
  const want = (path: string, key: string): void => {
    const known = vocabularies.get(key);
    found.set(path, known ?? NONE);
    if (!known) unread.set(path, key);
  };
  let count = 0;
  for (const [path, entry] of snapshot.entries) {
    if (++count % 256 === 0) await pace(signal);
    if (entry.type === 'left_out' || hasGeneratedName(path) || isMedia(path)) continue;
    if (isCode(path)) want(path, entry.oid);
    else others.push([path, `${entry.oid} other`]);
  }
  const byDepth = [...Map.groupBy(others, ([path]) => path.split('/').length)].toSorted(([a], [b]) => a - b);
  for (const [path, key] of byDepth.flatMap(([, group]) => group).slice(0, MAX_OTHER_FILES)) want(path, key);

  const maxBytes = (path: string): number => (isCode(path) ? MAX_CODE_BYTES : MAX_OTHER_BYTES);
  for await (const [path, content] of readFiles(snapshot, unread.keys(), signal, maxBytes)) {
    const terms = vocabularyOf(path, content);
    found.set(path, terms);
    if (content !== 'unreadable') vocabularies.set(unread.get(path) ?? '', terms, terms.byteLength + ENTRY_BYTES);
  }
  return found;
}
