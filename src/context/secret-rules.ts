import { findNamedSecrets } from './named-secrets.ts';
import { isSecretValue, isWordsOnly, looksRandom, STAND_IN } from './secret-values.ts';
import type { Range } from './surroundings.ts';

export interface Secret {
  kind: string;
  start: number;
  end: number;
}

interface Rule {
  kind: string;
  /** The secret is the group `value`, or else the whole match. Every repetition is bounded or anchored. */
  pattern: RegExp;
  accepts?(value: string): boolean;
}

/** From a program's name to one of its flags: over lines that sh, cmd or PowerShell continues, not to the next command. */
const TO_FLAG = String.raw`(?:\.exe"?)? (?:(?:(?!&&|[;&] ?[a-z]{1,20} )[^\n|]|(?<=[ "'][\\^\x60]\r?)\n){0,200}?\s)?`;

/** What stands right before a password in a command. */
const COMMANDS = [
  String.raw`(?:IDENTIFIED|identified) (?:(?:WITH|with) \w{1,40} )?(?:BY|by) (?='|(?<=BY )(?:"|\w{0,40}\d))`,
  String.raw`ConvertTo-SecureString (?:-AsPlainText |-Force |-String ){0,3}(?=["'])`,
  String.raw`sshpass -p ?`,
  String.raw`(?:mysql|mariadb)[a-z]{0,8}${TO_FLAG}-p(?!\d{1,5}:)`,
  String.raw`curl${TO_FLAG}(?:-u ?|--user[ =])["']?[^\s:]{1,80}:`,
  String.raw`(?<!-)(?:sqlcmd|SQLCMD|bcp)${TO_FLAG}-P ?`,
  String.raw`(?:docker login${TO_FLAG}-p|redis-cli${TO_FLAG}-a|signtool${TO_FLAG}/p) `,
  String.raw`net use${TO_FLAG}/user:\S{1,80} (?!\d?[/>])`,
  String.raw`net user \S{1,40} (?=\S{1,80} /add)`,
];

const ARGUMENT = String.raw`\s{0,40}(?:"[^\n"]{0,200}"|'[^\n']{0,200}'|\{[^{}]{0,200}\}|[\w$.]{1,80}),`;
/** What stands before a password or a signing key that a well-known function takes by position. */
const CALLS = [
  String.raw`(?:login|auth ?= ?|NetworkCredential|(?:HTTP|Set)?BasicAuth|jwt\.(?:sign|verify|encode|decode))\(${ARGUMENT}`,
  String.raw`(?:getConnection|mysqli(?:_connect)?|PDO)\((?:${ARGUMENT}){2}`,
];

function isUrlPassword(value: string): boolean {
  if (STAND_IN.test(value) || /^(?:pass(?:word|wd)?|pwd|secret|token)$/i.test(value)) return false;
  // With a slash it is base64, or else a path.
  return !value.includes('/') || /\+|=$/.test(value) || looksRandom(value.replaceAll('/', ''));
}

const RULES: Rule[] = [
  { kind: 'deepseek', pattern: /(?<![A-Za-z\d])sk-[\da-f]{32}(?![A-Za-z\d])/dg },
  {
    kind: 'api-key',
    pattern: /(?<![A-Za-z\d])(?:(?:sk|xai)-[\w-]{32,256}|AIza[\w-]{35}|A[KS]IA[A-Z\d]{16}\b)/dg,
    accepts: (value) => /[A-Za-z\d]{16}/.test(value) && /\d/.test(value) && !STAND_IN.test(value),
  },
  { kind: 'telegram', pattern: /(?<!\d)\d{8,10}:[\w-]{35}(?![\w-])/dg },
  { kind: 'jwt', pattern: /(?<![\w-])eyJ[\w-]{8,512}\.eyJ[\w-]{8,8192}\.[\w-]{16,1024}/dg },
  {
    kind: 'authorization',
    pattern:
      /\b(?:Bearer|Basic|[Aa]uthorization\W{1,5}(?:[Tt]oken|Api-?Key|OAuth|bearer)) (?<value>[\w.~+/-]{16,4096}={0,2})/dg,
    accepts: (value) => /[\d=]/.test(value) && !STAND_IN.test(value),
  },
  {
    kind: 'url-password',
    pattern:
      /(?::\/\/[^\s:/?#'"`]{0,256}:(?!\d{2,5}(?:\/|\?\w{1,40}=))|:thin:\w{1,40}\/)(?<value>[^\s/'"`]{1,256}|[\w+/=-]{1,256})@(?=[\w[$])/dg,
    accepts: isUrlPassword,
  },
  {
    kind: 'url-password',
    // Go's MySQL driver takes an address without a scheme.
    pattern: /:(?<value>[^\s:"'`]{1,256})@(?:tcp|unix)\(/dg,
    accepts: (value) => isSecretValue(value, 'password'),
  },
  {
    kind: 'password',
    pattern: new RegExp(
      String.raw`\b(?:${COMMANDS.join('|')})["']?(?<value>(?<=')[^\n']{1,256}(?=')|(?<=")[^\n"]{1,256}(?=")|[^\s"'\x60]{1,256}(?<!;))`,
      'dg',
    ),
    accepts: (value) => isSecretValue(value, 'password'),
  },
  {
    kind: 'password',
    pattern: new RegExp(String.raw`\b(?:${CALLS.join('|')})\s{0,40}(["'])(?<value>[^\s"']{1,256})\1`, 'dg'),
    // A function of the same name may take a word or an e-mail address there.
    accepts: (value) => !isWordsOnly(value) && !/@[\w-]+\.[a-z]/.test(value) && isSecretValue(value, 'pass'),
  },
];

/** A command or a call that starts in a range may have its password this far beyond it. */
const OVERHANG = 1024;

/** Secrets of the kinds that secretlint misses, in one range of a text. */
export function findOtherSecrets(text: string, path: string, [from, to]: Range): Secret[] {
  const chunk = text.slice(from, to + OVERHANG);
  const formatted = RULES.flatMap((rule) =>
    [...chunk.matchAll(rule.pattern)].flatMap((match) => {
      const [start, end] = match.indices?.groups?.['value'] ?? [match.index, match.index + match[0].length];
      const isSecret = from + match.index < to && (rule.accepts?.(chunk.slice(start, end)) ?? true);
      return isSecret ? [{ kind: rule.kind, start: from + start, end: from + end }] : [];
    }),
  );
  const named = findNamedSecrets(text, path, [from, to]).map(([start, end]) => ({ kind: 'password', start, end }));
  return [...formatted, ...named];
}

const KEY_HEADER = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const MAX_KEY_LENGTH = 16_384;

/** The bodies of private keys, whether on their own lines, in one string or in many, whole or cut short. */
export function findPrivateKeys(text: string): Secret[] {
  const headers = [...text.matchAll(KEY_HEADER)];
  return headers.flatMap((header, index) => {
    const start = header.index + header[0].length;
    const rest = text.slice(start, Math.min(start + MAX_KEY_LENGTH, headers[index + 1]?.index ?? Infinity));
    if (!/[A-Za-z\d+/]{40}/.test(rest.slice(0, 300))) return [];
    const footer = rest.indexOf('-----END');
    const length =
      footer >= 0 ? footer : (/^(?:[^\n]{0,80}?(?:\n[^\n]{0,40}?)?[A-Za-z\d+/=]{40,})+/.exec(rest)?.[0].length ?? 0);
    return [{ kind: 'private-key', start, end: start + length }];
  });
}

/** How the `auth.json` of Composer, Docker or Codex starts. A translation of that name starts otherwise. */
const SIGN_IN_FILE =
  /^\s*\{\s*"(?:(?:auths|http-basic|bearer|(?:github|gitlab|bitbucket)-(?:oauth|token))"\s*:\s*\{|(?:auth_mode|OPENAI_API_KEY)"[^]*"(?:sk-|refresh_token"))/;

/** Neither empty, a comment nor a variable. */
const NO_DOTENV_LINE = /(?:^|\n)(?![^\S\n]*(?:[#\n]|$)|(?:export )?[A-Z][A-Z\d_]*=)/;

/** Whether a file is a credential file under any name: a `.env`, a sign-in file, a service account or a private key. */
export function holdsCredentials(text: string): boolean {
  if (text.length > 4 * MAX_KEY_LENGTH) return false;
  if (SIGN_IN_FILE.test(text)) return true;
  if (/^\s*(?:-----BEGIN|\{[^]*"type":\s*"service_account")/.test(text)) return findPrivateKeys(text).length > 0;
  const isDotenv = !text.startsWith('#!') && !NO_DOTENV_LINE.test(text);
  return isDotenv && findOtherSecrets(text, '.env', [0, text.length]).length > 0;
}
