/** What a name promises. The later in this list, the more its value must look like a secret. */
export type NameKind = 'password' | 'pass' | 'secret' | 'token' | 'key';

/** A reference to a secret, or a stand-in for one. */
export const STAND_IN =
  /^(?:\$(?:[A-Z_]+\d?|[a-z_]+|\d|env:\w+)$|\$[{(]|[<[].*[>\]]$|%(?:\w+%|\w(?:\W%\w)*$|\()|\{.*\}$|[./~]\/|\/(?:run|etc|var|home|tmp|usr|opt|api)\/|\w+:\/\/|(.)\1*$)|[$#]\{|\{\{|x{6}|\*\*\*|\.\.\.|⟦|your[_ -]|example|placeholder|change[_-]?me|redacted/i;
/** A route, a folder, a command's flag, a version, a constant or a colour code. */
const SYNTAX =
  /^(?:\/[a-z][a-z/_.:-]*\d?|--?[a-z][a-z-]*|[\^~]?\d+\.\d+\.\d+|0x[\da-fA-F]{1,16}[uUlL]{0,3})$|^\\(?:033|x1b|u001b|e)\[/;
/** A variable of a shell, Compose, cmd or Symfony, a template's field, or the selector of a form's field. */
const REFERENCE =
  /^(?:\${1,2}[A-Z][A-Z\d]*(?:_[A-Z]+)+|![A-Z_]*(?:PASS(?:WORD)?|PWD?)!|%env\(.*\)%|[@$][A-Za-z.]+\.[A-Za-z]*[Pp]assword@?|#[a-z_-]*[Pp]assword|input\[.*\])$/;
/** Words that are a label, a field's name or a keyword. */
const LABEL =
  /^(?:(?:new|old|current|confirm|forgot|reset|change|user|db|client|api|access)[_.-]?)?(?:pass(?:word|wort|wd|phrase)?|pwd|secret|token|key)s?(?:[_.:-]|$)|^(?:true|false|null|none|undefined|string|text|required|optional|hidden|inherit|test|empty|options?|flag|enter)$/i;
/** Text for a person, or a rule for a form's field. */
const MESSAGE =
  /(?:^|[ |])(?:pass(?:word|phrase|e)?s?|secrets?|must|should|is|not|too|enter|please|required|invalid|incorrect|characters|at least)(?![\w-])|[^ -~]|[:.?]$/i;
const EXPRESSION =
  /[([<]|=>|^[&*!@$=]|^[a-z_]\w*(?:\??\.|->|::)[a-z_]|^[a-z_]+[+*/]\w+$|^[a-z_-]+=\w|^[\d.-]{1,5}$|^[a-z_]*(?:pass|pw|token|secret|key|int|str)[a-z_]*\d{0,2}!?$|^(?:sha|md|aes|utf|base|argon|pbkdf|oauth)-?\d/i;

export function isWordsOnly(value: string): boolean {
  return !/[\d!@#$%^&*+=]/.test(value);
}

/** Without quotes, most values are expressions or the next word of a sentence. */
export function looksLikeCode(value: string): boolean {
  return isWordsOnly(value) || EXPRESSION.test(value);
}

/** Words make long runs of one case; generated text changes between cases and digits every two or three characters. */
export function looksRandom(value: string): boolean {
  if (value.length < 12 || !/^[\w+/=.-]+$/.test(value) || !/[a-z\d]{10}/i.test(value) || !/\d/.test(value))
    return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return runs.join('').length <= 3.2 * runs.length;
}

/** Whether a literal under a name of this kind is a secret, and not a stand-in, a label or a message. */
export function isSecretValue(value: string, kind: NameKind): boolean {
  if (STAND_IN.test(value) || SYNTAX.test(value) || REFERENCE.test(value)) return false;
  if (isWordsOnly(value) && LABEL.test(value)) return false;
  if (/[\s|\u3000-\u9fff]/.test(value) && MESSAGE.test(value)) return false;
  const isOneWord = !/\s|^[A-Z]+(?:_[A-Z\d]+)+$/.test(value);
  switch (kind) {
    case 'password':
      return value.length >= 4 && /[a-z\d]/i.test(value);
    case 'pass':
      return value.length >= (isWordsOnly(value) ? 8 : 6) && /[a-z\d]/i.test(value);
    case 'secret':
      return isOneWord && value.length >= 8;
    case 'token':
      if (!isOneWord || value.length < 12 || /^(?:[a-z]+\.){2,}[a-z]+\d?$/.test(value)) return false;
      return /[a-z]/i.test(value) && (/\d/.test(value) || /^[a-z]{24,}$/i.test(value));
    case 'key':
      return looksRandom(value);
  }
}
