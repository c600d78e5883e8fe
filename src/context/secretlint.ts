import { rules as presetRules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import type { Secret } from './secret-rules.ts';

const RULE_PREFIX = '@secretlint/secretlint-rule-';
const UNUSED = new Set([
  // Would let a comment in the source turn redaction off.
  'filter-comments',
  // Our own rules cover these, and mark the secret itself: not the whole URL, nor the name in front of the key.
  'aws',
  'basicauth',
  'database-connection-string',
  'privatekey',
  // Reads files from disk.
  'gcp',
]);
const NO_MESSAGE = { message: '', messageId: '', data: undefined };

let reported: Secret[] = [];
// secretlint's own runner sets every rule up again for each text, which takes longer than the rules do.
const scanners = presetRules.flatMap((rule) => {
  const kind = rule.meta.id.slice(RULE_PREFIX.length);
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => () => NO_MESSAGE,
    report: ({ range: [start, end] }) => reported.push({ kind, start, end }),
    ignore() {},
  };
  return UNUSED.has(kind) ? [] : [rule.create(context, {})];
});

/** The rules skip a token right after a letter, which is where it stands in Chinese, or after `\n` in a string. */
const FALSE_WORD_PART = /[\u0080-\uffff]+|\\[nrt]/g;

/** Tokens in the formats of well-known providers. */
export function findProviderTokens(text: string): Secret[] {
  reported = [];
  const content = text.replaceAll(FALSE_WORD_PART, (part) => ' '.repeat(part.length));
  const source = { content, filePath: 'text' } as SecretLintSourceCode;
  for (const scanner of scanners) {
    // A rule may return a promise. None does, and its secrets would come too late.
    if (scanner.file?.(source)) throw new Error('A secretlint rule reports later than it returns.');
  }
  return reported;
}
