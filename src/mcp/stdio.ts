import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { type Bridge, openBridge } from '../bridge.ts';
import type { Language } from '../catalogue/text.ts';
import { messageOf } from '../errors.ts';
import { settingsFromEnvironment } from '../settings.ts';
import { loadEncodings } from '../workspace/text-file.ts';
import { ToolServer } from './server.ts';
import type { ServerDefinition } from './tool.ts';

/** Serves one client until it closes standard input or asks the process to stop. */
export async function serveStdio(
  definition: ServerDefinition,
  env: NodeJS.ProcessEnv,
  language: Language,
): Promise<void> {
  loadEncodings();
  const stateDirectory = ['CODEX_BRIDGE_STATE_DIR', ...definition.stateVariables]
    .map((name) => env[name]?.trim())
    .find(Boolean);
  let bridge: Bridge | undefined;
  const open = (): Bridge =>
    (bridge ??= openBridge(settingsFromEnvironment({ ...env, CODEX_BRIDGE_STATE_DIR: stateDirectory }), env));
  const server = new ToolServer(definition, {
    transport: 'stdio',
    env,
    caller: () => ({ bridge: open(), workspace: process.cwd(), language }),
  });
  try {
    definition.resume?.(open());
  } catch (error) {
    // The first call meets the same problem, and tells the client.
    console.error(messageOf(error));
  }

  const { promise: ended, resolve: end } = Promise.withResolvers<unknown>();
  process.stdin.once('end', end).once('close', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, end);
  await server.connect(Object.assign(new StdioServerTransport(), { onclose: () => end(undefined) }));
  await ended;
  await server.close();
  await bridge?.close();
  process.stdin.destroy();
}
