import type { Content } from '../workspace/git-objects.ts';
import { readFiles } from '../workspace/read.ts';
import type { Snapshot } from '../workspace/snapshot.ts';
import { decodeText, linesOf } from '../workspace/text-file.ts';
import type { OmissionReason } from './manifest.ts';
import { redact } from './redact.ts';
import { holdsCredentials } from './secret-rules.ts';

/** A file's text with LF endings, not yet redacted, or why none of it may be sent. */
export type Source = { type: 'text'; text: string } | { type: 'omitted'; reason: OmissionReason };

/** Memory goes by the line, and millions of short ones fit in a file of the largest size. */
const MAX_LINES = 300_000;

function sourceOf(content: Content): Source {
  if (typeof content === 'string') return { type: 'omitted', reason: content };
  const text = decodeText(content)?.text.replaceAll('\r\n', '\n');
  if (text === undefined) return { type: 'omitted', reason: 'binary' };
  if (text.length > MAX_LINES && linesOf(text).length > MAX_LINES) return { type: 'omitted', reason: 'too_large' };
  if (text.startsWith('version https://git-lfs.github.com/spec/')) return { type: 'omitted', reason: 'lfs' };
  return holdsCredentials(text) ? { type: 'omitted', reason: 'credential' } : { type: 'text', text };
}

/** Reads many files at once, in no set order. Redact whatever is sent of them. */
export async function* readSources(
  snapshot: Snapshot,
  paths: string[],
  signal?: AbortSignal,
): AsyncGenerator<[path: string, source: Source]> {
  for (const path of paths) {
    const entry = snapshot.entries.get(path);
    if (entry?.type === 'left_out') yield [path, { type: 'omitted', reason: entry.reason }];
  }
  for await (const [path, content] of readFiles(snapshot, paths, signal)) yield [path, sourceOf(content)];
}

/** A file as Codex may see it: decoded, with LF endings, redacted, with the same line numbers. */
export async function visibleText(snapshot: Snapshot, path: string): Promise<string | undefined> {
  const [file] = await Array.fromAsync(readSources(snapshot, [path]));
  return file?.[1].type === 'text' ? (await redact(file[1].text, path)).text : undefined;
}
