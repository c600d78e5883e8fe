import { pace } from '../workspace/pace.ts';
import type { Snapshot } from '../workspace/snapshot.ts';
import { comparisonFor, type Handoffs } from './comparison.ts';
import type { Manifest, OmissionReason } from './manifest.ts';
import { FRAME_TOKENS, renderPart } from './render.ts';
import type { ContextScope } from './scope.ts';
import type { Subject } from './section.ts';
import { splitIntoParts } from './split.ts';
import { subjectOf } from './subject.ts';
import { chooseSupport } from './support.ts';
import { estimateTokens } from './tokens.ts';

export interface ContextRequest {
  workspace: string;
  scope: ContextScope;
  /** The user's focus or task. It is not put into the parts. */
  query: string;
  /** Unticked files and folders. */
  exclude: string[];
  /** For each part; at least 1,000. */
  budgetTokens: number;
  handoffs: Handoffs;
  signal: AbortSignal;
}

export interface ChosenContext {
  /** The project as Codex sees it: for a commit or a handoff, as it was then. */
  snapshot: Snapshot;
  /** What a change is measured against; the snapshot itself where the scope is not a change. */
  baseline: Snapshot;
  /** Redacted text, one part a Codex turn. None when there is nothing to review. */
  parts: string[];
  manifest: Manifest;
}

const MIN_BUDGET_TOKENS = 1000;
/** The share of a part that its subject leaves for supporting text. */
const SUPPORT_SHARE = 0.08;
const MAX_LISTED_OMISSIONS = 300;
/** Omissions that the user did not ask for, of text that a reviewer would have read. */
const LIMITING = new Set<OmissionReason>(['budget', 'too_large', 'unreadable']);

/** Decides what Codex sees: snapshot, subject, parts, support for each part, text. */
export async function chooseContext(request: ContextRequest): Promise<ChosenContext> {
  const { scope, query, signal } = request;
  const room = Math.max(request.budgetTokens, MIN_BUDGET_TOKENS) - FRAME_TOKENS;
  const subjectRoom = Math.floor(room * (1 - SUPPORT_SHARE));

  const comparison = await comparisonFor(request);
  const { coverage, after: snapshot } = comparison;
  const subject = await subjectOf(comparison, { scope, query, room: subjectRoom, signal });
  const groups =
    scope.type === 'places' ? [subject.sections] : await splitIntoParts(subject.sections, subjectRoom, signal);
  const support = await chooseSupport({ comparison, subjects: groups, query, room, signal });

  const { omissions } = subject;
  const paths = subject.sections.map(({ path }) => path).filter(Boolean);
  const messages = comparison.subjects ?? [];
  const framing: Manifest['redactions'] = [];
  const parts: string[] = [];
  let estimatedTokens = 0;
  for (const [index, group] of groups.entries()) {
    const here = new Set(group.map(({ path }) => path));
    const elsewhere = paths.filter((path) => !here.has(path));
    const sections = [...(support[index] ?? []), ...group];
    const part = await renderPart({ coverage, sections, omissions, index, count: groups.length, elsewhere, messages });
    parts.push(part.text);
    framing.push(...part.redactions);
    estimatedTokens += estimateTokens(part.text);
    await pace(signal);
  }

  const distinctSupport = new Map(
    support.flat().map((section) => [`${section.path}:${section.lines.join()}`, section]),
  );
  const sent = [...subject.sections, ...distinctSupport.values()];
  const manifest: Manifest = {
    coverage,
    commit: comparison.commit ?? null,
    handoff_id: comparison.handoff?.id ?? null,
    files: new Set(paths).size,
    parts: parts.length,
    excerpts: sent.map(({ path, reason, lines, tokens }) => ({ path, reason, lines, tokens })),
    omitted: omissions.length,
    omissions: listed(subject),
    redactions: [...sent.flatMap(({ redactions }) => redactions), ...framing],
    lookups: [],
    global_instructions: null,
    estimated_tokens: estimatedTokens,
    limited: omissions.some(({ reason }) => LIMITING.has(reason)),
  };
  return { snapshot, baseline: comparison.before, parts, manifest };
}

/** The commonest reasons come last, so that they cannot crowd out a credential file or an unticked one. */
function listed({ omissions }: Subject): Manifest['omissions'] {
  const byReason = [...Map.groupBy(omissions, ({ reason }) => reason).values()];
  return byReason
    .toSorted((a, b) => a.length - b.length)
    .flat()
    .slice(0, MAX_LISTED_OMISSIONS);
}
