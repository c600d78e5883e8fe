import { pace } from '../workspace/pace.ts';
import { isCode } from './file-kinds.ts';
import { findOtherSecrets, findPrivateKeys, type Secret } from './secret-rules.ts';
import { findProviderTokens } from './secretlint.ts';
import { mergeRanges, type Range } from './surroundings.ts';

/** Stands for a secret. No language has these brackets, so it is never taken for code. */
export const PLACEHOLDER = '⟦REDACTED⟧';
const CHUNK_LENGTH = 32_768;
/** Where a chunk must end inside a line, the next one starts this much earlier, so a secret is whole in one of them. */
const OVERLAP = 12_288;

/** `start` and `end` are offsets in the original text, within one line. */
export interface Redaction extends Secret {
  line: number;
  /** Where its placeholder starts in the redacted text. */
  placeholderStart: number;
}

export interface Redacted {
  text: string;
  redactions: Redaction[];
}

async function findSecrets(text: string, path: string): Promise<Secret[]> {
  const secrets = findPrivateKeys(text);
  for (let offset = 0; offset < text.length;) {
    const window = text.slice(offset, offset + CHUNK_LENGTH);
    const isLast = offset + CHUNK_LENGTH >= text.length;
    const wholeLines = isLast ? window.length : window.lastIndexOf('\n') + 1;
    const chunk = wholeLines > 0 ? window.slice(0, wholeLines) : window;
    for (const { kind, start, end } of findProviderTokens(chunk)) {
      secrets.push({ kind, start: offset + start, end: offset + end });
    }
    secrets.push(...findOtherSecrets(text, path, [offset, offset + chunk.length]));
    offset += wholeLines || CHUNK_LENGTH - OVERLAP;
    await pace();
  }
  return secrets;
}

function merged(secrets: Secret[]): Secret[] {
  const result: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
    else result.push({ ...secret });
  }
  return result;
}

/** Replaces secrets, keeping every line where it was. `path` tells a settings file, where values need no quotes. */
export async function redact(text: string, path = ''): Promise<Redacted> {
  const redactions: Redaction[] = [];
  let output = '';
  let copied = 0;
  let line = 1;
  for (const secret of merged(await findSecrets(text, path))) {
    for (const piece of text.slice(secret.start, secret.end).matchAll(/\S[^\r\n]*/g)) {
      const start = secret.start + piece.index;
      const kept = text.slice(copied, start);
      line += kept.split('\n').length - 1;
      output += kept;
      copied = start + piece[0].length;
      redactions.push({ kind: secret.kind, line, start, end: copied, placeholderStart: output.length });
      output += PLACEHOLDER;
    }
  }
  return { text: output + text.slice(copied), redactions };
}

/** How many characters away a secret's name, or the start of its command or call, may stand. */
const REACH = 640;

function widened(lines: string[], [start, end]: Range): Range {
  for (let seen = 0; seen < REACH && start > 0;) seen += (lines[--start]?.length ?? 0) + 1;
  for (let seen = 0; seen < REACH && end < lines.length;) seen += (lines[end++]?.length ?? 0) + 1;
  return [start, end];
}

/** The lines of `ranges` by index, redacted as they would be in the whole file, which is often far longer. */
export async function redactLines(
  lines: string[],
  ranges: Range[],
  path: string,
): Promise<Map<number, { text: string; kinds: string[] }>> {
  const wanted = ranges.filter(([start, end]) => end > start);
  const needsAll = wanted.length > 0 && (!isCode(path) || lines.some((line) => line.includes('PRIVATE KEY')));
  const read = mergeRanges(needsAll ? [[0, lines.length]] : wanted.map((range) => widened(lines, range)));
  const indexes: number[] = [];
  for (const [start, end] of read)
    for (let index = start; index < Math.min(end, lines.length); index++) indexes.push(index);
  const { text, redactions } = await redact(indexes.map((index) => lines[index]).join('\n'), path);
  const byLine = Map.groupBy(redactions, ({ line }) => line);
  const redacted = new Map<number, { text: string; kinds: string[] }>();
  for (const [at, line] of text.split('\n').entries()) {
    redacted.set(indexes[at] ?? -1, { text: line, kinds: byLine.get(at + 1)?.map(({ kind }) => kind) ?? [] });
    if (at % 2000 === 1999) await pace();
  }
  return redacted;
}
