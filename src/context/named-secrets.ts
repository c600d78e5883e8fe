import { isCode } from './file-kinds.ts';
import { type Form, FORMS, type Syntax } from './secret-forms.ts';
import { isSecretValue, isWordsOnly, looksLikeCode, looksRandom, type NameKind } from './secret-values.ts';
import type { Range } from './surroundings.ts';

/** The word that tells a secret, and the rest of its name up to the next such word. */
const NAME_END =
  /(pass(?:word|wd?|phrase)?|pwd|psw|(?<![a-z])pw|parol|пароль|密码|口令|secret|token|токен|令牌|key|ключ(?: api)?|[密秘]钥|\bauthorization\b)((?:(?!pass|pwd|secret|token|key)[\w-]){0,30})/gi;
/** The other words of `NAME_END` mean a password. */
const SYNONYMS: Record<string, NameKind> = {
  pw: 'secret',
  psw: 'pass',
  токен: 'token',
  令牌: 'token',
  密钥: 'token',
  秘钥: 'token',
  'ключ api': 'token',
  ключ: 'key',
  authorization: 'key',
};
const NAME_START = /(?<=([\w$-]{0,40}))/y;
/** Enough to see the word that says which key it is, as in `Api Key` or `"Jwt": { "Key"`. */
const QUALIFIER_LENGTH = 40;
/** Says which one it is. Any other ending, as in `passwordField`, names something else. */
const VARIANT = /^(?:[_-]?(?:prod(?:uction)?|dev|stag(?:e|ing)|test|local|live|old|new|base|value|\d{1,2})){0,2}$/i;
const GUARDED_KEY =
  /(?:(?:api|access|private|auth|signing|encryption|account|app|master)[ ._-]?|jwt[a-z]{0,8}[\W_]*)$/i;
const OTHER_PASS =
  /(?:by|com|sur|tres|over|under|proxy|cgi|wsgi|grpc|render|low|high|first|second|multi|(?:^|_)(?:n|num|test))[_-]?$/i;
/** Starts the name of a caption, a route or a state. */
const ABOUT_A_SECRET =
  /(?:^|[_-])(?:show|hide|toggle|forgot|reset|change|update|confirm|enter|invalid|wrong|missing|err|error|label|existing)/i;
const LOCALE_FILE =
  /(?:^|[/._-])(?:locales?|i18n|l10n|langs?|translations?)[/._-]|(?:messages\w{0,8}\.properties|strings\.xml|\.resx)$|(?:^|\/)(?:en|ru|zh|de|fr|es|pt|it)(?:[_-]\w{2,4})?\.\w+$/i;

function syntaxOf(path: string): Syntax {
  if (/\.ya?ml$/i.test(path)) return 'yaml';
  if (/\.(?:ini|cfg|conf|cnf|properties)$|(?:^|\/)\.env[^/]*$/i.test(path)) return 'settings';
  return isCode(path) && !/\.(?:sh|ps1)$/i.test(path) ? 'code' : 'other';
}

function kindOf(before: string, prefix: string, spelling: string, suffix: string): NameKind | undefined {
  const word = SYNONYMS[spelling.toLowerCase()] ?? spelling.toLowerCase();
  if (prefix + spelling === '$PWD') return undefined;
  if (word === 'key' && /pub(?:lic)?[_-]?$/i.test(prefix)) return undefined;
  if (!VARIANT.test(suffix)) return /^[_A-Z-]/.test(suffix) && !/id$|hash|address/i.test(suffix) ? 'key' : undefined;
  if (word === 'key' && /secret[ ._-]?$/i.test(before)) return 'secret';
  if (word === 'key') return GUARDED_KEY.test(before) ? 'token' : 'key';
  if (word === 'secret' || word === 'token') return word;
  if (word !== 'pass') return 'password';
  if (OTHER_PASS.test(prefix)) return 'key';
  return /[_-]$/.test(prefix) ? 'password' : 'pass';
}

/** Where the value of a sticky pattern lies, if the pattern matches at `at`. */
function valueAt(text: string, at: number, pattern: RegExp): Range | undefined {
  pattern.lastIndex = at;
  const match = pattern.exec(text);
  return match ? (match.indices?.groups?.['value'] ?? [at, pattern.lastIndex]) : undefined;
}

function outweighs(doubt: Form['doubt'], value: string): boolean {
  if (doubt === 'word') return !isWordsOnly(value);
  if (doubt === 'code') return !looksLikeCode(value);
  return doubt !== 'anything' || looksRandom(value);
}

/** As in `RESET_PASSWORD = 'auth/reset-password'`. */
function repeatsName(value: string, name: string): boolean {
  const letters = (text: string): string => text.replaceAll(/^.*[/.:]|[\W_]/g, '').toLowerCase();
  return letters(value) === letters(name);
}

/** The values of the names between `from` and `to` that say they hold a secret. A value may lie beyond `to`. */
export function findNamedSecrets(text: string, path: string, [from, to]: Range): Range[] {
  const syntax = syntaxOf(path);
  const forms = FORMS.filter(({ only }) => only?.includes(syntax) ?? true);
  const isLocale = LOCALE_FILE.test(path);
  const found: Range[] = [];
  for (const { 0: tail, 1: word = '', 2: suffix = '', index } of text.slice(from, to).matchAll(NAME_END)) {
    const nameEnd = from + index + tail.length;
    if (nameEnd <= (found.at(-1)?.[1] ?? 0)) continue;
    NAME_START.lastIndex = from + index;
    const prefix = NAME_START.exec(text)?.[1] ?? '';
    const before = text.slice(Math.max(0, from + index - QUALIFIER_LENGTH), from + index);
    const kind = kindOf(before, prefix, word, suffix);
    // `key` is all over ordinary code, and seldom near anything random.
    if (!kind || (kind === 'key' && !/[a-z]\d+[a-z]/i.test(text.slice(nameEnd, nameEnd + 120)))) continue;
    const isCaption = (value: string): boolean =>
      isLocale || ABOUT_A_SECRET.test(prefix)
        ? isWordsOnly(value) || value.includes(' ')
        : isWordsOnly(value) && repeatsName(value, prefix + tail);
    for (const form of forms) {
      const lead = valueAt(text, nameEnd, form.lead);
      const range = lead && valueAt(text, lead[1], form.value);
      if (!range) continue;
      const [value = ''] = text.slice(...range).split(/\r?\n/, 1);
      if (!outweighs(form.doubt, value) || isCaption(value) || !isSecretValue(value, kind)) continue;
      found.push(range);
      break;
    }
  }
  return found;
}
