/** What tells how a file writes its values. */
export type Syntax = 'yaml' | 'settings' | 'code' | 'other';

/** A way to give a name its value. Both patterns are sticky, and every repetition in them is bounded. */
export interface Form {
  /** From the end of the name to the start of the value. A lookbehind in it sees the name and what precedes it. */
  lead: RegExp;
  /** The value is the group `value`, or else the whole match. */
  value: RegExp;
  /** What else may stand there: a `word`, also `code`, or so much that only random text counts (`anything`). */
  doubt?: 'word' | 'code' | 'anything';
  only?: Syntax[];
}

function sticky(parts: TemplateStringsArray, ...pieces: string[]): RegExp {
  return new RegExp(String.raw(parts, ...pieces), 'y');
}

const SPACE = String.raw`[ \t]{0,40}`;
/** The value may be on the next line, unless the key of a nested object is. */
const GAP = String.raw`${SPACE}(?:\\?\r?\n[ \t]{0,80}(?![ \t]|["'][^\n]{0,80}["']:))?`;
/** Inside another string, as in a notebook, a quote has a backslash. */
const QUOTE = String.raw`\\?["']`;
const NAME = String.raw`[\w.:$-]{1,80}`;
const TYPE = String.raw`(?:\??: ?[\w&'[\]<>|.? ]{1,40}| (?:As S|s)tring| [Nn]?(?:VARCHAR|varchar)\(\w{1,4}\)|\[\w{0,40}\]| \{ ?get;[\w; ]{0,30}\})(?=\s{0,40}=)`;
const CONVERSION = String.raw`(?:\[\]byte|String::from|Some|Buffer\.from|SecretStr|new String|_T|TEXT)?\(`;
const OR = String.raw`(?:\|\|=?|\?\?=?|\?:|or )`;
const VALUE_FIELD = String.raw`(?:${QUOTE})?[\s,{]{1,80}(?:${QUOTE})?(?:[Vv]alue|default)(?:${QUOTE})?${SPACE}[:=]${SPACE}`;
/** A key may be several words, but in a comment those are a sentence. */
const LINE_START = String.raw`(?<=(?:^\uFEFF?|\n)(?:[ \t#;-]{0,80}(?:export )?["']?|[ \t]{0,80}["']?(?:\w{1,20} ){1,2})${NAME})["']?`;
const ANCHOR = String.raw`(?:&[\w-]{1,40} |!!str )?`;
/** As in a sentence. The verb `pass` and a shell's `$PASSWORD` are followed by anything. */
const SAYS = String.raw`(?<!\b[Pp]ass|\bPASS|\$\w{1,40})(?: (?:for|of|to|от|для|к)(?: [^\s:=]{1,20}){1,3}?(?=:| is | [—-] ))?(?: is:? | [—-] |[ \t]{1,40}|: |[：是为][:：]? ?|(?:\*\*[:：]|[:：]\*\*) ?)`;
const HAS_DIGIT = String.raw`(?=\S{0,40}\d)`;
const CONNECTION_KEY = String.raw`\b(?:server|host|data source|database|user(?: id|name)?|uid|endpoint|accountname)=`;

/** What is quoted there is code: Vue's `:password="…"`, Angular's `[password]="…"`, a shell's command in backticks. */
const QUOTES_CODE = String.raw`(?<=(?:\s|v-model):[\w-]{1,40})="|(?<=\s\[\w{1,40})\]="[a-z][A-Za-z.]{0,80}"|(?<=[A-Z])=\x60[a-z]{1,20} `;

/** Not the code between two strings, as in `"password=" + value + "&"`. */
const QUOTED =
  /[bruLN@]?(?<quote>"""|'''|\\?["'`])(?!\s|[+.,;)\]}<%][^"'`\n]{0,200}(?<=[\s+.,([<:])["'`])(?<value>(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,512})\k<quote>/dy;
/** Ends before the punctuation of a sentence, a list or a query. */
const WORD =
  /[^\s"'`:\u3000-\u9fff][^\s"`\u3000-\u9fff]{2,511}?(?=[,;.)]{0,2}(?:\s|$)|\\?["`]|'(?!\w)|\\n|[;&][\w ]{1,40}=|[\u3000-\u9fff，；（）])/y;
const REST_OF_LINE = /[^\s"'][^\r\n]{0,511}?(?=[,;]?[ \t]{0,40}(?:[\r\n]|$)|[ \t]{1,40}#)/y;
const INDENTED_LINES = /(?<=\n( {1,80}))\S[^\r\n]{0,4096}(?:\r?\n\1[^\r\n]{0,4096}){0,100}/y;

/** Tried in order, until one gives a value that is a secret. */
export const FORMS: Form[] = [
  // password: Optional[str] = "…", but not: shown ? password : "…"
  {
    lead: sticky`(?!(?<=\? ["']?${NAME})["']? :|${QUOTES_CODE})(?:${QUOTE})?\]?(?:${TYPE})?${SPACE}(?::=|=>|[=!]==?|[:=])${GAP}(?:${CONVERSION}${GAP}|${ANCHOR})`,
    value: QUOTED,
  },
  // settings["password"] ?? "…"
  { lead: sticky`(?:${QUOTE}[\])]| ?[:=] ?[\w.$()[\]"']{1,80})?${GAP}${OR}${GAP}`, value: QUOTED },
  // define("PASSWORD", "…")
  {
    lead: sticky`(?<=(?:define|[Ee]nv|ENV|\b(?:[Pp]ut|[Ss]et|[Gg]et|[Aa]dd|fetch|config))\w{0,20}\(${GAP}${QUOTE}${NAME})${QUOTE}${SPACE},${GAP}(?:default ?= ?)?`,
    value: QUOTED,
  },
  // setPassword("…"), any("password", "…")
  { lead: sticky`\(${SPACE}|(?<=\(${GAP}${QUOTE}${NAME})${QUOTE}${SPACE},${GAP}`, value: QUOTED, doubt: 'word' },
  // key="password" value="…"
  { lead: sticky`${VALUE_FIELD}`, value: QUOTED },
  // <password>…</password>, <property name="password">…</property>
  {
    lead: sticky`(?:(?<=<${NAME})|(?<=(?:name|key)=["']${NAME})["'])(?: [^<>\n]{0,200})?(?<!/)>${GAP}(?:<value>)?(?:<!\[CDATA\[)?`,
    value: /(?<=CDATA\[)[^\n]{1,512}?(?=\]\]>)|[^\s<][^\r\n<]{0,511}?(?=\s{0,80}<\/)/y,
  },
  // ${PASSWORD:-…}, password=${OTHER:…}
  {
    lead: sticky`(?:(?<=\$\{${NAME})|${SPACE}[:=]${SPACE}["']?\$\{[\w.-]{1,80}):(?![?+]|\d{1,3}:)[-=]?`,
    value: /[^\s{}]{1,512}(?=\})/y,
  },
  // Server=db;Password=…;
  {
    lead: new RegExp(
      String.raw`=(?:(?<=${CONNECTION_KEY}[^\n"]{0,200}; ?\w{1,40}=)|(?=[^\n";]{1,200}; ?${CONNECTION_KEY}))`,
      'iy',
    ),
    value: /[^\s;"'`=][^\r\n;"`]{0,511}?(?=;|\\?["`]|'(?!\w)|\r?\n|$)/y,
  },
  // ?user=app&password=…, cache:6379,password=…
  {
    lead: sticky`(?<=(?:[?&]|:\d{4},(?:\w{1,20}=\w{1,20},){0,4})password)=`,
    value: /[^\s&"'`\\]{1,512}?(?=[\s&"'`\\]|,\w{1,40}=|$)/y,
  },
  // In settings, a value runs to the end of its line. YAML's aliases and tags refer to one that is elsewhere.
  {
    lead: sticky`(?:${LINE_START}${SPACE}(?::[ \t]|=)${SPACE}|${VALUE_FIELD})${ANCHOR}(?![&*!|>#])`,
    value: REST_OF_LINE,
    only: ['yaml'],
  },
  {
    lead: sticky`(?:${LINE_START}:${SPACE}|${VALUE_FIELD})(?:[|>][+-]?\r?\n {1,80}|\r?\n {1,80}(?![#-]|[^\n]{0,200}:(?:\s|$)))`,
    value: INDENTED_LINES,
    only: ['yaml'],
  },
  { lead: sticky`${LINE_START}${SPACE}[:=]${SPACE}(?![#;] )`, value: REST_OF_LINE, only: ['settings'] },
  // {user: app, password: …}
  {
    lead: sticky`${SPACE}(?:=|:[ \t])${SPACE}(?![&*!])`,
    value: /[^\s"'{[][^\s"',;}]{0,511}/y,
    only: ['yaml', 'settings'],
  },
  // PASSWORD=…, ENV PASSWORD …, requirepass …, --password … at the end of a command or before a flag
  {
    lead: sticky`(?<=[A-Z]{3}[A-Z\d_]{0,20})=(?!=|[A-Z_]{1,80}\b|\S{0,512}[()])|(?:(?<=\bENV ${NAME})|(?<=(?:^|\n|--)requirepass)|(?<=\s--?[A-Za-z][\w-]{0,40})(?= [^\s-]\S{0,80}(?: [\\-]|\r?\n|$))) {1,40}`,
    value: WORD,
  },
  // PASSWORD '…', the password is "…"
  { lead: sticky`${SAYS}(?!\x60)`, value: QUOTED },
  { lead: sticky`${SAYS}`, value: QUOTED, doubt: 'code' },
  // A name before a bracket, or in source before a comma or semicolon, is a variable.
  {
    lead: sticky`${SPACE}(?::(?!\*\*)|=(?!\w{1,80}\)))${SPACE}|${SAYS}${HAS_DIGIT}`,
    value: WORD,
    doubt: 'code',
    only: ['other', 'yaml', 'settings'],
  },
  {
    lead: sticky`(?:${SPACE}[:=]${SPACE}|${SAYS}${HAS_DIGIT})(?![A-Za-z_]\w{0,80}(?:[,)]|;(?![\w"'])))`,
    value: WORD,
    doubt: 'code',
    only: ['code'],
  },
  { lead: sticky`${SPACE}[:=]${SPACE}|${SAYS}`, value: WORD, doubt: 'anything' },
];
