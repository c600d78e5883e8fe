import { isUtf8 } from 'node:buffer';
import { decode, encode, encodingExists } from 'iconv-lite';
import { chardet, detect } from 'jschardet';

interface Encoding {
  encoding: string;
  /** `guessed` and `unsure` come from the detector, above and below its own threshold. */
  certainty: 'known' | 'guessed' | 'unsure';
}

export interface TextFile extends Encoding {
  /** Without the byte order mark, with the file's own line endings. */
  text: string;
  bom: boolean;
}

const SAMPLE_BYTES = 4096;
const BYTE_ORDER_MARKS: Record<string, string> = { fffe: 'UTF-16LE', feff: 'UTF-16BE' };
/** Not KOI8-R, which wins Windows-1251 text in capitals, nor EUC-KR, which wins short GBK text. */
const detectEncodings = ['UTF-8', 'windows-1251', 'IBM866', 'GB18030', 'Big5', 'windows-1252', 'Shift_JIS'];

/** Only the lines that are not ASCII are judged: the code around them would outvote any comment. */
function guessEncoding(bytes: Buffer): Encoding | undefined {
  const lines = bytes
    .toString('latin1')
    .split('\n')
    .filter((line) => /[\x80-\xff]/.test(line));
  const sample = Buffer.from(lines.join('\n').slice(0, SAMPLE_BYTES), 'latin1');
  const { encoding, confidence } = detect(sample, { detectEncodings });
  return encoding ? { encoding, certainty: confidence > chardet.MINIMUM_THRESHOLD ? 'guessed' : 'unsure' } : undefined;
}

/** For a process that may outlive its files: an upgrade would take away tables that it has not loaded yet. */
export function loadEncodings(): void {
  encodingExists('UTF-16LE');
}

/** UTF-8 needs none of the library's tables, which the build loads on first use. */
function decoded(bytes: Buffer, encoding: string): string {
  return encoding === 'UTF-8' ? bytes.toString() : decode(bytes, encoding, { stripBOM: false });
}

/** The text of a file; none if it is binary. `earlier` is the encoding of another version, which replaces a new guess. */
export function decodeText(bytes: Buffer, earlier?: Encoding): TextFile | undefined {
  const marked = BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)];
  if (!marked && bytes.includes(0)) return undefined;
  const known = marked ?? (isUtf8(bytes) ? 'UTF-8' : undefined);
  const found: Encoding | undefined = known
    ? { encoding: known, certainty: 'known' }
    : (earlier ?? guessEncoding(bytes));
  if (!found) return undefined;
  const text = decoded(bytes, found.encoding);
  const bom = text.startsWith('\uFEFF');
  return { ...found, text: bom ? text.slice(1) : text, bom };
}

/** Whether `added` has non-ASCII text that `text` lacks. A copy keeps its bytes under a wrong guess; new text does not. */
export function addsNonAscii(text: string, added: string): boolean {
  return [...new Set(added.match(/\P{ASCII}+/gu))].some((run) => !text.includes(run));
}

/**
 * The bytes of a text; none if its encoding cannot hold it. A legacy encoding is a guess, so edit a file only if its
 * unedited text encodes to the bytes that it came from.
 */
export function encodeText({ text, encoding, bom }: Omit<TextFile, 'certainty'>): Buffer | undefined {
  const marked = bom ? `\uFEFF${text}` : text;
  const bytes = Buffer.from(encoding === 'UTF-8' ? marked : encode(marked, encoding, { addBOM: false }));
  return decoded(bytes, encoding) === marked ? bytes : undefined;
}

/** Lines without their endings, numbered as Git and editors number them. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
