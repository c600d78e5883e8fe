import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

const ALLOWED_PATHS = [
  /^(package\.json|cordis\.patch\.yml|LICENSE|README(\.ru)?\.md)$/,
  /^(codex-plugins\/[\w-]+\/)?lib\/([\w.-]+\.c?js|licenses-\w+\.md|package\.json)$/,
  /^codex-plugins\/[\w-]+\/(\.mcp\.json|\.codex-plugin\/plugin\.json|skills\/[\w-]+\/SKILL\.md)$/,
  /^\.agents\/plugins\/marketplace\.json$/,
];
const LICENCE_FILES = ['lib/licenses-host.md', 'lib/licenses-client.md'];
const REQUIRED_PATHS = [
  'LICENSE',
  'cordis.patch.yml',
  'lib/plugin.js',
  'lib/cli.js',
  'lib/client.js',
  'lib/runner.cjs',
  ...LICENCE_FILES,
];
/** Each lets us bundle the code under MIT, as long as its notice ships too. */
const ALLOWED_LICENCES = ['MIT', 'ISC', 'BSD-2-Clause', 'BSD-3-Clause', 'Apache-2.0', 'BlueOak-1.0.0', '0BSD'];
const SCRIPTED_MODEL = /startScripted|resp_scripted|Scripted (DeepSeek|Grok|demo)/;

/** The paths that `npm pack` takes from a built checkout. */
export async function packedPaths(root: string): Promise<string[]> {
  const { stdout } = await execa('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], { cwd: root });
  return JSON.parse(stdout)[0].files.map(({ path }: { path: string }) => path);
}

/** Why these files of `root` may not be released; empty if they may. */
export function contentProblems(root: string, paths: string[]): string[] {
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const bundled = LICENCE_FILES.filter((path) => paths.includes(path)).flatMap((path) => [
    ...read(path).matchAll(/^## (\S+) - \S+(?: \((.+)\))?$/gm),
  ]);
  return [
    ...REQUIRED_PATHS.filter((path) => !paths.includes(path)).map((path) => `${path} is missing`),
    ...paths
      .filter((path) => !ALLOWED_PATHS.some((allowed) => allowed.test(path)))
      .map((path) => `${path} does not belong`),
    ...paths.filter((path) => SCRIPTED_MODEL.test(read(path))).map((path) => `${path} holds a scripted model`),
    ...paths.filter((path) => read(path).includes(root)).map((path) => `${path} names the folder that it was built in`),
    ...bundled
      .filter(([, , licence]) => !ALLOWED_LICENCES.includes(licence))
      .map(([, name, licence]) => `${name} has the licence ${licence}`),
    ...(JSON.parse(read('package.json')).dependencies
      ? ['package.json has dependencies, so it would not install offline']
      : []),
  ];
}
