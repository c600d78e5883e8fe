import { realpathSync } from 'node:fs';
import { help, parseCommand } from './grammar.ts';
import { paragraph, render } from './output/blocks.ts';
import { terminal } from './output/formats.ts';
import { runInTerminal } from './terminal.ts';
import { UsageError, Words } from './words.ts';
import { openBridge } from '../src/bridge.ts';
import { languageOf } from '../src/catalogue/text.ts';
import { asBridgeError } from '../src/errors.ts';
import type { ServerDefinition } from '../src/mcp/tool.ts';
import { languageFor } from '../src/operations/operation.ts';
import { VERSION } from '../src/package-info.ts';
import { settingsFromEnvironment } from '../src/settings.ts';

const EXIT = { completed: 0, failed: 1, usage: 2 };

/** Imported on demand, so that no other command pays for the MCP SDK. */
async function stdioServerFor(args: string[]): Promise<ServerDefinition | undefined> {
  switch (args.join(' ').toLowerCase()) {
    case 'mcp':
      return (await import('../src/mcp/control-server.ts')).controlServer;
    case 'mcp cursor':
      return (await import('../src/mcp/cursor-tools.ts')).cursorServer;
    default:
      return undefined;
  }
}

/** Runs `codex-bridge …` and gives its exit code. */
export async function main(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const words = Words.fromArguments(args);
  const json = words.flags.has('--json');
  let language = languageOf(env.LC_ALL || env.LC_MESSAGES || env.LANG || globalThis.navigator?.language);
  try {
    if (words.keyword('--version', '-v')) {
      console.log(VERSION);
      return EXIT.completed;
    }
    const server = await stdioServerFor(args);
    if (server) {
      await (await import('../src/mcp/stdio.ts')).serveStdio(server, env, language);
      return EXIT.completed;
    }
    const action = parseCommand(words) ?? help();
    const bridge = openBridge(settingsFromEnvironment(env), env);
    try {
      const caller = { bridge, workspace: realpathSync.native('.'), language };
      language = languageFor(caller);
      return (await runInTerminal(action, words, caller)) ? EXIT.completed : EXIT.failed;
    } finally {
      await bridge.close();
    }
  } catch (thrown) {
    const error = asBridgeError(thrown);
    const message = render([paragraph(error.text)], terminal, language);
    if (json) console.log(JSON.stringify({ ok: false, code: error.code, error: message }));
    console.error(message);
    return error instanceof UsageError ? EXIT.usage : EXIT.failed;
  }
}
