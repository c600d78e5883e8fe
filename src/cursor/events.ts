import { setTimeout as sleep } from 'node:timers/promises';
import type { RateLimit } from '../../state/permit-table.ts';
import { cursorText } from '../catalogue/cursor.ts';
import { type Ending, isEnding, type RunRef, runPath, RunState } from './api.ts';
import type { CursorClient } from './client.ts';
import { CursorError, isTransient, transportError } from './errors.ts';

/**
 * For all that the bridge sends by itself, over every run and process. Cursor gives no figure for this API;
 * the lowest for its others is 20 a minute, and the rest of those is left to the caller's own requests.
 */
const WATCHING: RateLimit = { name: 'cursor_watching', count: 12, windowMs: 60_000 };
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

export interface RunEvent {
  event: string;
  id?: string;
  data: unknown;
}

/** The events of one connection. Those after `lastEventId`, if that is given. */
export async function* readEvents(
  client: CursorClient,
  run: RunRef,
  lastEventId: string | undefined,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  // It brings in Node's web streams, which nothing else needs.
  const { EventSourceParserStream, ParseError } = await import('eventsource-parser/stream');
  const headers = { accept: 'text/event-stream', ...(lastEventId && { 'last-event-id': lastEventId }) };
  const response = await client.open({ path: `${runPath(run)}/stream`, headers }, signal);
  if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
    await response.body?.cancel();
    throw new CursorError('invalid_content_type', cursorText.badReply('not an event stream'));
  }
  const maxBufferSize = client.config.maxResponseBytes;
  const messages = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ maxBufferSize }));
  try {
    for await (const { event = 'message', id, data } of messages) yield { event, id, data: client.decode(data) };
  } catch (error) {
    if (error instanceof ParseError)
      throw new CursorError('response_too_large', cursorText.replyTooLarge(maxBufferSize));
    throw transportError(error, signal);
  }
}

/** Waits until the bridge may send a request of its own accord. */
export async function takeTurn(client: CursorClient, signal: AbortSignal): Promise<void> {
  for (;;) {
    signal.throwIfAborted();
    const wait = client.heldMs() || client.permits.take(WATCHING);
    if (wait === 0) return;
    // Chance decides who is next, so that no run waits for ever.
    await sleep(wait + Math.random() * FIRST_PAUSE_MS, undefined, { signal });
  }
}

/** The pause after so many tries in vain. */
export function backOff(tries: number, signal: AbortSignal, leastMs = FIRST_PAUSE_MS): Promise<void> {
  return sleep(Math.min(leastMs * 2 ** tries, LONGEST_PAUSE_MS), undefined, { signal });
}

interface Following {
  onStatus?(status: string): void;
  pollMs?: number;
}

/** Follows a run until it ends or the client's signal aborts. One open stream does it; where that fails, polling. */
export async function followRun(client: CursorClient, run: RunRef, following: Following): Promise<Ending> {
  const { signal } = client;
  let lastEventId: string | undefined;
  let streams = true;
  const endingOf = (data: unknown): Ending | undefined => {
    const status = RunState.safeParse(data).data?.status;
    if (status === undefined || isEnding(status)) return status;
    following.onStatus?.(status);
    return undefined;
  };
  const listen = async (): Promise<Ending | undefined> => {
    await takeTurn(client, signal);
    for await (const { event, id, data } of readEvents(client, run, lastEventId, signal)) {
      lastEventId = id ?? lastEventId;
      const ending = event === 'status' || event === 'result' ? endingOf(data) : undefined;
      if (ending || event === 'done' || event === 'error') return ending;
    }
    return undefined;
  };
  const look = async (): Promise<Ending | undefined> => {
    await takeTurn(client, signal);
    return endingOf(await client.send(RunState, { path: runPath(run) }));
  };
  const giveUpStream = (error: unknown): undefined => {
    // A run that is only being created may have no stream yet.
    const isEarly = error instanceof CursorError && error.facts.providerCode === 'stream_unavailable';
    streams = isTransient(error) || isEarly;
  };
  const tryAgain = (error: unknown): undefined => {
    if (!isTransient(error)) throw error;
  };

  for (let tries = 0; ; tries++) {
    const heard = streams ? await listen().catch(giveUpStream) : undefined;
    const ending = heard ?? (await look().catch(tryAgain));
    if (ending) return ending;
    await backOff(tries, signal, following.pollMs);
  }
}
