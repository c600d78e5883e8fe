import { isAscii, isUtf8 } from 'node:buffer';
import type { Hunk } from '../context/line-diff.ts';
import { decodeText, encodeText } from '../workspace/text-file.ts';
import { splitLines } from './diff.ts';
import type { Conflict } from './records.ts';
import { isHiddenIn, isSameChange, overlap, type SlidingHunk, slidingHunks } from './sliding.ts';

export type Merged = { bytes: Buffer } | Omit<Conflict, 'path'>;

const CHANGED: Merged = { reason: 'changed', lines: [] };
/** How far from a hunk the user's own making of it is looked for. */
const NEAR_LINES = 10;

/** Makes the change from `base` to `target` in `current`, which is `base` with the user's edits. */
export async function merge(base: Buffer, target: Buffer, current: Buffer): Promise<Merged> {
  if (current.equals(base)) return { bytes: target };
  if (target.equals(base) || target.equals(current)) return { bytes: current };
  const codec = codecFor([base, target, current]);
  if (!codec) return CHANGED;
  const [baseText, currentText] = [codec.read(base), codec.read(current)];
  const convert = conversion(baseText, currentText);
  const merged = await mergeLines(
    splitLines(convert(baseText)),
    splitLines(convert(codec.read(target))),
    splitLines(currentText),
  );
  if (typeof merged !== 'string') return { reason: 'overlap', lines: merged };
  const bytes = codec.write(merged);
  return bytes ? { bytes } : CHANGED;
}

/** Whether `current` is `base`, but for a conversion of all its line endings such as Git makes. */
export function isUnedited(base: Buffer, current: Buffer): boolean {
  if (base.equals(current)) return true;
  const [baseText, currentText] = [base.toString('latin1'), current.toString('latin1')];
  return !base.includes(0) && conversion(baseText, currentText)(baseText) === currentText;
}

function conversion(from: string, to: string): (text: string) => string {
  const endingOf = (text: string): string | undefined => {
    const [crlf, lf] = [text.includes('\r\n'), /(?<!\r)\n/.test(text)];
    return crlf === lf ? undefined : crlf ? '\r\n' : '\n';
  };
  const [was, is] = [endingOf(from), endingOf(to)];
  return was && is && was !== is ? (text) => text.replace(/\r?\n/g, is) : (text) => text;
}

interface Codec {
  read(bytes: Buffer): string;
  write(text: string): Buffer | undefined;
}

/** Lines are merged as bytes, so no encoding is guessed. There is no codec where that would mix two encodings. */
function codecFor(versions: Buffer[]): Codec | undefined {
  if (versions.every((bytes) => !bytes.includes(0))) {
    const kinds = new Set(versions.filter((bytes) => !isAscii(bytes)).map((bytes) => isUtf8(bytes)));
    if (kinds.size > 1) return undefined;
    return { read: (bytes) => bytes.toString('latin1'), write: (text) => Buffer.from(text, 'latin1') };
  }
  const utf16 = versions[0]?.includes(0) && decodeText(versions[0]);
  if (!utf16) return undefined;
  const codec: Codec = {
    read: (bytes) => decodeText(bytes)?.text ?? '',
    write: (text) => encodeText({ ...utf16, text }),
  };
  return versions.every((bytes) => codec.write(codec.read(bytes))?.equals(bytes)) ? codec : undefined;
}

/** Finds those of `hunks` that are near a hunk. It only moves forward, so it must be asked in the order of the file. */
function nearIn(hunks: SlidingHunk[]): (hunk: SlidingHunk) => SlidingHunk[] {
  let [first, after] = [0, 0];
  return ({ from, to }) => {
    while ((hunks[first]?.to ?? Infinity) < from - NEAR_LINES) first++;
    while ((hunks[after]?.from ?? Infinity) <= to + NEAR_LINES) after++;
    return hunks.slice(first, after);
  };
}

/** The merged text, or the lines of `current` that are in the way. */
async function mergeLines(base: string[], target: string[], current: string[]): Promise<string | Conflict['lines']> {
  const edits = await slidingHunks(base, current);
  const hunks = await slidingHunks(base, target);
  const pieces: string[] = [];
  const conflicts = new Map<Hunk, [number, number]>();
  const refuse = (edit: Hunk): unknown => conflicts.set(edit, [edit.start + 1, Math.max(edit.end, edit.start + 1)]);
  const matched = new Set<Hunk>();
  const [editsNear, hunksNear] = [nearIn(edits), nearIn(hunks)];
  let [copied, passed] = [0, 0];
  for (const hunk of hunks) {
    const near = editsNear(hunk);
    const overlapping = near.filter((edit) => overlap(edit, hunk));
    const same = overlapping.find((edit) => !matched.has(edit) && isSameChange(edit, hunk, base));
    if (same) matched.add(same);
    else overlapping.forEach(refuse);
    if (overlapping.length > 0) continue;
    if (await isHiddenIn(near, hunk, hunksNear(hunk), base)) near.forEach(refuse);

    while ((edits[passed]?.oldEnd ?? Infinity) <= hunk.oldStart) passed++;
    const [above, next] = [edits[passed - 1], edits[passed]];
    const text = hunk.added.join('');
    const shift = above ? above.end - above.oldEnd : 0;
    const [start, end] = [hunk.oldStart + shift, hunk.oldEnd + shift];
    // A last line that has no ending would be joined to a line that the other side put after it.
    if (above && text && current[start - 1]?.endsWith('\n') === false) refuse(above);
    if (next && text && !text.endsWith('\n') && end < current.length) refuse(next);
    pieces.push(current.slice(copied, start).join(''), text);
    copied = end;
  }
  return conflicts.size > 0 ? [...conflicts.values()] : pieces.join('') + current.slice(copied).join('');
}
