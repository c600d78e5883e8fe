import { pace } from '../workspace/pace.ts';
import { foldersAbove } from '../workspace/path-rules.ts';
import { fileAt, type Snapshot } from '../workspace/snapshot.ts';
import { linesOf } from '../workspace/text-file.ts';
import type { Comparison } from './comparison.ts';
import { cluesOf } from './ranking/clues.ts';
import { readProject, relatedSections } from './related.ts';
import { fileSection, type Section } from './section.ts';
import { estimateTokens, tokensOf } from './tokens.ts';
import { readSources, type Source } from './visible-text.ts';

const CONVENTION_FILES = ['AGENTS.md', 'CLAUDE.md', '.cursorrules', '.github/copilot-instructions.md'];
const MAX_CONVENTION_FILES = 3;
const MAX_CONVENTION_TOKENS = 500;
const HEADING_TOKENS = 40;
/** Left unused by related code, so that with the instructions a request still keeps to the budget. */
const INSTRUCTION_SHARE = 0.03;
/** The parts of a split change share this much of one part's room for related code, but each may have the minimum. */
const [SPLIT_SHARE, MIN_SHARE] = [0.6, 0.08];
const MIN_RELATED_TOKENS = 100;

interface SupportRequest {
  comparison: Comparison;
  /** What each part puts under review. */
  subjects: Section[][];
  /** The user's focus or task. */
  query: string;
  /** The tokens of a part, its subject included. */
  room: number;
  signal: AbortSignal;
}

/** The stage that chooses what to show beside the subject of each part, within the room that the subject leaves. */
export async function chooseSupport({
  comparison,
  subjects,
  query,
  room,
  signal,
}: SupportRequest): Promise<Section[][]> {
  const { coverage, before, after: snapshot } = comparison;
  const wanted = subjects.map((subject) => ({ subject, paths: conventionPaths(snapshot, subject) }));
  const allPaths = [...new Set(wanted.flatMap(({ paths }) => paths))];
  // A whole project's subject is already chosen by relevance.
  const wantsRelated = subjects.length > 0 && coverage !== 'project' && coverage !== 'no_git';
  const [project, conventions] = await Promise.all([
    wantsRelated && readProject(snapshot, before, signal),
    Array.fromAsync(readSources(snapshot, allPaths, signal)),
  ]);
  const sources = new Map(conventions);
  const allowance = subjects.length > 1 ? room * Math.max(SPLIT_SHARE / subjects.length, MIN_SHARE) : room;

  const support: Section[][] = [];
  for (const { subject, paths } of wanted) {
    const share = Math.min(room - tokensOf(subject), MAX_CONVENTION_TOKENS) / paths.length;
    const sections = (await Promise.all(paths.map((path) => brief(path, sources.get(path), share)))).flat();
    const left = Math.min(allowance, room * (1 - INSTRUCTION_SHARE) - tokensOf(subject) - tokensOf(sections));
    if (project && left >= MIN_RELATED_TOKENS) {
      const clues = await cluesOf(subject, query);
      const shown = [...subjects.flat(), ...sections];
      const numbered = coverage === 'places';
      sections.push(...(await relatedSections({ snapshot, project, clues, shown, room: left, numbered, signal })));
    }
    support.push(sections);
    await pace(signal);
  }
  return support;
}

/** The instructions for agents in the folders of the subject, outermost first. */
function conventionPaths(snapshot: Snapshot, subject: Section[]): string[] {
  const shown = new Set(subject.map(({ path }) => path));
  return [...new Set([...shown].flatMap(foldersAbove))]
    .flatMap((folder) => CONVENTION_FILES.map((name) => folder + name).find((path) => fileAt(snapshot, path)) ?? [])
    .filter((path) => !shown.has(path))
    .slice(0, MAX_CONVENTION_FILES);
}

/** As much of the start of a file as fits. */
async function brief(path: string, source: Source | undefined, room: number): Promise<Section[]> {
  if (source?.type !== 'text') return [];
  const lines = linesOf(source.text);
  let left = room - HEADING_TOKENS;
  const overflow = lines.findIndex((line) => (left -= estimateTokens(` ${line}`)) < 0);
  const count = overflow < 0 ? lines.length : overflow;
  if (count === 0) return [];
  const note = 'project conventions, not under review';
  const section = await fileSection({ path, text: lines, reason: 'conventions', note, numbered: false }, [[0, count]]);
  return section.tokens <= room ? [section] : [];
}
