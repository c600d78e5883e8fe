/** A word as a number. Letter case and underscores do not count, so `maxSize` and `MAX_SIZE` are one term. */
export type Term = number;

/** In a scan, this stands for a line feed, and `~term`, which is negative, for a piece of a compound name. */
export const LINE_END = 0;

const MIN_LENGTH = 3;
/** Russian words are compared by their start, which leaves most endings out. */
const STEM_LENGTH = 5;
const SEED = 0x81_1c_9d_c5 | 0;
const PRIME = 0x01_00_01_93;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, PRIME);
/** Thirty bits, which engines keep unboxed; never `LINE_END`. */
const finish = (hash: number): Term => (hash ^ (hash >>> 15)) & 0x3f_ff_ff_ff || 1;

const isCyrillic = (code: number): boolean => code >= 0x4_10 && code <= 0x4_51;
const isHan = (code: number): boolean => code >= 0x4e_00 && code <= 0x9f_ff;

export function pairOf(first: Term, second: Term): Term {
  return finish(mix(mix(SEED, first) >>> 1, second));
}

const scratch = new Int32Array(2 ** 17);

/** Every name after its pieces, Russian word and pair of Chinese characters; valid until the next scan. */
export function scanTerms(utf8: Buffer): Int32Array {
  const found = utf8.length <= scratch.length ? scratch : new Int32Array(utf8.length);
  return found.subarray(0, scanInto(found, utf8));
}

/** All source passes through here, mostly before the engine has compiled it, so a letter costs no call. */
function scanInto(found: Int32Array, utf8: Buffer): number {
  const { length } = utf8;
  let count = 0;
  for (let at = 0; at < length;) {
    const start = at;
    const first = utf8[at] ?? 0;
    if (first > 127) {
      while (at < length && (utf8[at] ?? 0) > 127) at++;
      count = addOtherScripts(found, count, utf8.toString('utf8', start, at));
    } else if ((first | 32) < 97 || (first | 32) > 122) {
      if (first === 10) found[count++] = LINE_END;
      at++;
    } else {
      let whole = SEED;
      let piece = SEED;
      let pieceStart = at;
      let afterUpper = true;
      for (; at < length; at++) {
        const code = utf8[at] ?? 0;
        const isUpper = code <= 90 && code >= 65;
        if (code < 97 || code > 122) {
          const isGap = code === 95;
          if (!isGap && !isUpper && (code < 48 || code > 57)) break;
          if (isGap || (isUpper && !afterUpper)) {
            if (at - pieceStart >= MIN_LENGTH) found[count++] = ~finish(piece);
            piece = SEED;
            pieceStart = isGap ? at + 1 : at;
            if (isGap) continue;
          }
        }
        afterUpper = isUpper;
        whole = Math.imul(whole ^ (code | 32), PRIME);
        piece = Math.imul(piece ^ (code | 32), PRIME);
      }
      if (pieceStart > start && at - pieceStart >= MIN_LENGTH) found[count++] = ~finish(piece);
      if (at - start >= MIN_LENGTH) found[count++] = finish(whole);
    }
  }
  return count;
}

/** Adds the terms of a text without ASCII characters after the first `count`, and gives the new count. */
function addOtherScripts(found: Int32Array, count: number, text: string): number {
  for (let at = 0; at < text.length;) {
    const start = at;
    const first = text.charCodeAt(at);
    if (isCyrillic(first)) {
      while (at < text.length && isCyrillic(text.charCodeAt(at))) at++;
      if (at - start > MIN_LENGTH) found[count++] = russianStem(text.slice(start, Math.min(at, start + STEM_LENGTH)));
    } else if (++at < text.length && isHan(first) && isHan(text.charCodeAt(at))) {
      found[count++] = pairOf(first, text.charCodeAt(at));
    }
  }
  return count;
}

function russianStem(start: string): Term {
  let hash = SEED;
  for (const letter of start.toLowerCase()) hash = mix(hash, letter.charCodeAt(0));
  return finish(hash);
}

export function termsOf(text: string): { names: Term[]; pieces: Term[] } {
  const names: Term[] = [];
  const pieces: Term[] = [];
  for (const found of scanTerms(Buffer.from(text))) {
    if (found < 0) pieces.push(~found);
    else if (found !== LINE_END) names.push(found);
  }
  return { names, pieces };
}

/** Each name with the one before it: what a line still shares with an edited copy of itself. */
export function pairsOf(names: Term[]): Term[] {
  return names.slice(1).map((name, index) => pairOf(names[index] ?? 0, name));
}
