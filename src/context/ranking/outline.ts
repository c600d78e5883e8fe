import { indentOf, type Range } from '../surroundings.ts';
import { LINE_END, pairOf, scanTerms, type Term, termsOf } from './terms.ts';

const MAX_DECLARATION_LENGTH = 200;
const BY_KEYWORD =
  /^\s*(?:[\w()]+ ){0,4}?(?:function\*?|def|fn|func(?: \([^)]*\))?|fun|class|struct|interface|enum|trait|impl(?:<[^>]*>)?|type|record|module|#\s*define) +([A-Za-z_$][\w$]*)/;
const BY_ASSIGNMENT = /^(?:(?:export|pub|const|let|var|static) )*([A-Za-z_$][\w$]*)(?::[^=]*)? = /;
const BY_SIGNATURE = /^\s*((?:[\w<>[\],.:?*&]+ +){0,6})[*&]*(?:\w+::)?([A-Za-z_$][\w$]*)(?:<[^(]*>)?\([^;]*$/;
const STATEMENT =
  /^\s*(?:if|else|elif|for|foreach|while|switch|catch|with|match|return|await|new|throw|raise|yield|assert|using|lock|go|defer|case|\*)(?:\b| )/;

/** The name that a line declares, in any language with braces or indentation. */
function declaredName(line: string): string | undefined {
  if (line.length > MAX_DECLARATION_LENGTH || STATEMENT.test(line)) return undefined;
  const name = (BY_KEYWORD.exec(line) ?? BY_ASSIGNMENT.exec(line))?.[1];
  if (name) return name;
  const signature = BY_SIGNATURE.exec(line);
  // Without a type in front, only the brace tells a method from a call.
  return signature && (signature[1] || /^[^'"`]*\)[^()=]*\{\s*$/.test(line)) ? signature[2] : undefined;
}

export interface Declaration {
  line: number;
  indent: number;
  terms: Term[];
}

/** Follows a text line by line, and knows which declarations are open. */
export class Nesting {
  readonly open: Declaration[] = [];

  /** Gives the line's own declaration, if it is one. */
  step(text: string, line: number, next: string | undefined): Declaration | undefined {
    const indent = indentOf(text);
    if (indent === Infinity || (/[){#]/.test(text[indent] ?? '') && !text.startsWith('#define'))) return undefined;
    while ((this.open.at(-1)?.indent ?? -1) >= indent) this.open.pop();
    const opensBlock = indent === 0 || indentOf(next) > indent || next?.[indent] === '{';
    const name = opensBlock ? declaredName(text) : undefined;
    if (!name) return undefined;
    const { names, pieces } = termsOf(name);
    const declaration = { line, indent, terms: [...names, ...pieces] };
    this.open.push(declaration);
    return declaration;
  }
}

/** A few lines that are read together: the unit that is ranked and shown. */
export interface Block {
  range: Range;
  characters: number;
  /** Its names, their pieces and their pairs, with repeats. */
  terms: Int32Array;
  declares: Declaration[];
  /** The innermost declaration that it starts inside. */
  within: Declaration | undefined;
}

const [MIN_LINES, MAX_LINES] = [5, 12];

/** Cuts a file at blank lines, into blocks of five to twelve lines. `lines` are those of `text`. */
export function* blocksOf(text: string, lines: string[]): Generator<Block> {
  const scan = scanTerms(Buffer.from(`${text}\n`));
  const all = new Int32Array(2 * scan.length);
  const lineStarts = new Int32Array(lines.length + 2);
  addPairs(scan, all, lineStarts);
  const nesting = new Nesting();
  for (let start = 0; start < lines.length;) {
    if (indentOf(lines[start]) === Infinity) {
      start++;
      continue;
    }
    const end = blockEnd(lines, start);
    yield readBlock(lines, [start, end], all.subarray(lineStarts[start], lineStarts[end]), nesting);
    start = end;
  }
}

function readBlock(lines: string[], range: Range, terms: Int32Array, nesting: Nesting): Block {
  const start = range[0];
  const block: Block = { range, characters: 0, terms, declares: [], within: undefined };
  for (let line = start; line < range[1]; line++) {
    const text = lines[line] ?? '';
    const declaration = nesting.step(text, line, lines[line + 1]);
    if (declaration) block.declares.push(declaration);
    if (line === start) block.within = nesting.open.findLast((open) => open.line < start);
    block.characters += text.trimStart().length + 4;
  }
  return block;
}

/** Copies a scan's terms, each name followed by its pair with the one before, and notes where each line starts. */
function addPairs(scan: Int32Array, terms: Int32Array, lineStarts: Int32Array): void {
  let previous = LINE_END;
  for (let at = 0, count = 0, line = 0; at < scan.length; at++) {
    const found = scan[at] ?? LINE_END;
    if (found === LINE_END) lineStarts[++line] = count;
    else terms[count++] = found < 0 ? ~found : found;
    if (found > 0 && previous !== LINE_END) terms[count++] = pairOf(previous, found);
    if (found >= 0) previous = found;
  }
}

function blockEnd(lines: string[], start: number): number {
  const limit = Math.min(lines.length, start + MAX_LINES);
  for (let end = start + MIN_LINES; end <= limit; end++)
    if (indentOf(lines[end]) === Infinity) return Math.min(end, limit);
  return limit < lines.length ? limit - 3 : limit;
}
