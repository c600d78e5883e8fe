import { runChatCommand } from '../../commands/chat.ts';
import { paragraph, render } from '../../commands/output/blocks.ts';
import { markdown } from '../../commands/output/formats.ts';
import { type Bridge, openBridge } from '../bridge.ts';
import { harnessText } from '../catalogue/harness.ts';
import { type Language, languageOf } from '../catalogue/text.ts';
import { asBridgeError, BridgeError } from '../errors.ts';
import { NO_WORKSPACE } from '../jobs/summary.ts';
import { McpEndpoint } from '../mcp/endpoint.ts';
import { callOperation } from '../operations/index.ts';
import type { Caller } from '../operations/operation.ts';
import { parseSettings } from '../settings.ts';
import { loadEncodings } from '../workspace/text-file.ts';
import { chatOfSession } from './chat.ts';
import type { Agent, CommandResult, HarnessContext } from './context.ts';
import { eventStream } from './event-stream.ts';
import { readCall } from './read-call.ts';
import type { PanelTarget, Refusal } from './wire.ts';
import { folderOfAgent, folderOfSession } from './workspace.ts';

const HTTP_STATUS: Record<string, number> = { request_too_large: 413, internal_error: 500, unloaded: 503 };

/** What `/codex` and the panel's routes do, over one bridge that opens on first use. */
export class Service {
  readonly #ctx: HarnessContext;
  readonly #config: unknown;
  readonly #unloaded = new AbortController();
  readonly #targets = new Map<string, PanelTarget>();
  readonly #unticked = new Map<string, Set<string>>();
  #opened: { bridge: Bridge; mcp: McpEndpoint } | undefined;

  constructor(ctx: HarnessContext, config: unknown) {
    this.#ctx = ctx;
    this.#config = config;
    loadEncodings();
  }

  async runCommand(agent: Agent, rawInput: string, language: Language): Promise<CommandResult> {
    this.#targets.delete(agent.id);
    try {
      const reply = await runChatCommand(
        rawInput,
        this.#caller(agent.id, await folderOfAgent(this.#ctx, agent), language),
      );
      if (reply.panel) this.#targets.set(agent.id, reply.panel);
      return { kind: reply.ok ? 'success' : 'error', text: reply.text };
    } catch (error) {
      return { kind: 'error', text: render([paragraph(asBridgeError(error).text)], markdown, language) };
    }
  }

  /** Harness passes on only a command's text, so the page that ran it asks here what to open. */
  target(request: Request): Response {
    const target = this.#targets.get(queryOf(request).sessionId) ?? null;
    return Response.json(target, { headers: { 'cache-control': 'no-store' } });
  }

  call(request: Request): Promise<Response> {
    return this.#answer(request, async (caller) => {
      const { operation, input } = await readCall(request);
      return Response.json(await callOperation(operation, input, caller));
    });
  }

  events(request: Request): Promise<Response> {
    return this.#answer(request, ({ bridge, workspace }) =>
      eventStream(request, this.#unloaded.signal, (send) => {
        let followed = workspace;
        // A job in another folder may mean that the chat has moved there. The page then loads again.
        const followChat = async (): Promise<void> => {
          const now = await folderOfSession(this.#ctx, queryOf(request).sessionId);
          if (now === followed) return;
          followed = now;
          send({ type: 'ready' });
        };
        return bridge.jobs.subscribe((job) => {
          if (job.workspace === followed || job.workspace === NO_WORKSPACE) send({ type: 'job', job });
          else followChat().catch(() => {});
        });
      }),
    );
  }

  /** Starts the MCP endpoint if it was left on. */
  async resumeMcp(): Promise<void> {
    const { problem } = await this.#open().mcp.settle();
    if (problem) this.#ctx.logger.warn(problem.en);
  }

  async close(): Promise<void> {
    this.#unloaded.abort(new BridgeError('unloaded', harnessText.unloaded));
    await this.#opened?.mcp.close();
    await this.#opened?.bridge.close();
  }

  #open(): { bridge: Bridge; mcp: McpEndpoint } {
    this.#unloaded.signal.throwIfAborted();
    if (!this.#opened) {
      const bridge = openBridge(parseSettings(this.#config));
      this.#opened = { bridge, mcp: new McpEndpoint(bridge) };
    }
    return this.#opened;
  }

  #caller(sessionId: string, workspace: string, language: Language): Caller {
    const unticked = this.#unticked.get(sessionId) ?? new Set();
    this.#unticked.set(sessionId, unticked);
    return { ...this.#open(), workspace, language, unticked, chat: chatOfSession(this.#ctx, sessionId) };
  }

  /** The page names its chat, never a folder. */
  async #answer(request: Request, respond: (caller: Caller) => Response | Promise<Response>): Promise<Response> {
    const { sessionId, language } = queryOf(request);
    try {
      return await respond(this.#caller(sessionId, await folderOfSession(this.#ctx, sessionId), language));
    } catch (error) {
      const { code, text } = asBridgeError(error);
      const refusal: Refusal = { error: { code, message: text[language] } };
      // The body may be unread, which leaves the connection unfit for another request.
      return Response.json(refusal, { status: HTTP_STATUS[code] ?? 400, headers: { connection: 'close' } });
    }
  }
}

function queryOf(request: Request): { sessionId: string; language: Language } {
  const query = new URL(request.url).searchParams;
  return { sessionId: query.get('session') ?? '', language: languageOf(query.get('language') ?? undefined) };
}
