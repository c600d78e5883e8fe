import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PLACEHOLDER, redact, redactLines } from '../../src/context/redact.ts';
import { DEEPSEEK_KEY, GITHUB_TOKEN, KEY_LINE, numbered, PRIVATE_KEY } from './support.ts';

test.each([
  ['client("§")', DEEPSEEK_KEY],
  ['\uFEFFuse §', GITHUB_TOKEN],
  ['https://api.telegram.org/bot§/getMe', `123456789:${'AAb-9'.repeat(7)}`],
  ['const dbPassword = "§";', 'swordfish'],
  ['password = "§"', 'supersecretpassword'],
  ['SECRET_KEY = "§"', 'my-super-secret-key'],
  ['apiKey: "§"', '/k3Xxx/9fQ2mZ7pL0a'],
  ['password: str = "§"', 'correct horse battery'],
  ["'password' => '§',", 'P@ssw0rd!'],
  ['{"client_secret": "§"}', 'q8Zr1mVt'],
  ['if (password === "§")', 'hunter2'],
  ['user.setPassword("§")', 'hunter2'],
  ['export DB_PASSWORD=§', 'swordfish'],
  ['ENV DB_PASSWORD=§', 'Swordfish'],
  ['"Server=db;Password=§;User Id=sa"', 'Tr0ub4dor'],
  ['aws_secret_access_key = §', 'wJal9XUtnFEMI/K7'.repeat(3).slice(0, 40)],
  ['postgres://app:§@db/shop', 'p@ss-w0rd'],
  ['redis://:§@cache', 'swordfish'],
  ['Authorization: Bearer §', 'f3Kq9'.repeat(5)],
  ['<password>§</password>', 'swordfish'],
  ['the admin password is § and it fails', 'hunter2!'],
  ['пароль: §', 'hunter2!'],
])('hides the secret, and only that, in %s', async (template, secret) => {
  expect((await redact(template.replace('§', secret))).text).toBe(template.replace('§', PLACEHOLDER));
});

const filler = (length: number): string => 'aB3'.repeat(length).slice(0, length);

test.each([
  ['1password', `ops_${btoa(JSON.stringify({ key: filler(90) }))}`],
  ['anthropic', `sk-ant-api03-${filler(93)}AA`],
  ['cloudflare', `cfut_${filler(40)}0123abcd`],
  ['databricks', `dapi${filler(32)}`],
  ['docker', `dckr_pat_${filler(27)}`],
  ['figma', `figd_${filler(40)}`],
  ['github', GITHUB_TOKEN],
  ['gitlab', `glpat-${filler(20)}`],
  ['grafana', `glsa_${filler(32)}_0123abcd`],
  ['groq', `gsk_${filler(52)}`],
  ['hashicorp-vault', `hvs.${filler(95)}`],
  ['huggingface', `hf_${'aB'.repeat(17)}`],
  ['linear', `lin_api_${filler(40)}`],
  ['notion', `ntn_12345678901${filler(35)}`],
  ['npm', `npm_${filler(36)}`],
  ['openai', `sk-${filler(20)}T3BlbkFJ${filler(20)}`],
  ['sendgrid', `SG.${filler(22)}.${filler(43)}`],
  ['shopify', `shpat_${filler(32)}`],
  ['slack', `xoxb-1234-${filler(24)}`],
  ['stripe', `sk_live_${filler(24)}`],
  ['tailscale', `tskey-auth-${filler(12)}-${filler(32)}`],
  ['vercel', `vcp_${filler(24)}`],
])('hides a token of %s exactly, each time and after any text', async (kind, token) => {
  for (const template of ['\uFEFF§\r\n😀\r\n§\r\n', '请用§登录§', String.raw`"one\n§\t§"`]) {
    const { text, redactions } = await redact(template.replaceAll('§', token));
    expect(text).toBe(template.replaceAll('§', PLACEHOLDER));
    expect(redactions).toMatchObject([{ kind }, { kind }]);
  }
});

test('a settings file needs no quotes', async () => {
  expect((await redact('db:\n  password: swordfish\n', 'compose.yml')).text).toBe(`db:\n  password: ${PLACEHOLDER}\n`);
});

test.each([
  'password: string;',
  'docker run -v "$PWD:/work"',
  'const password = request.body.password;',
  'connect(password=password, token=self.token2)',
  'const token = await readToken(sha256);',
  'password: "Enter your password",',
  'password: "Пароль",',
  'const PASSWORD = "password_field";',
  'DB_PASSWORD=${DB_PASSWORD}',
  'API_KEY=your-key-goes-here-123',
  'token = "IDENTIFIER"',
  'log("password: " + value + ", user: " + user)',
  'postgres://${user}:${password}@db/shop',
  'http://localhost:3000/@scope/name',
  'class="task-0123456789abcdef0123456789abcdef"',
  'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) parse(text);',
])('leaves %s alone', async (line) => {
  expect(await redact(line)).toEqual({ text: line, redactions: [] });
});

test.each([PRIVATE_KEY, JSON.stringify(PRIVATE_KEY), PRIVATE_KEY.replace(/-----END.*/, '')])(
  'hides a private key, keeping the lines',
  async (key) => {
    const source = `before\n${key}\nafter`;
    const { text } = await redact(source);
    expect(text).not.toContain(KEY_LINE.slice(0, 8));
    expect(text.split('\n').indexOf('after')).toBe(source.split('\n').indexOf('after'));
  },
);

test('an excerpt hides a password whose command starts many lines above it', async () => {
  const lines = ['curl -s \\', ...Array<string>(8).fill('  -H "A: b" \\'), '  -u admin:hunter2'];
  const excerpt = await redactLines(lines, [[9, 10]], 'a.sh');
  expect(excerpt.get(9)).toEqual({ text: `  -u admin:${PLACEHOLDER}`, kinds: ['password'] });
});

test('counts lines through a long text', async () => {
  const { redactions } = await redact(`${numbered(20_000, (n) => `line ${n}`)}${GITHUB_TOKEN}`);
  expect(redactions).toMatchObject([{ kind: 'github', line: 20_001 }]);
});

test('a planted secret never survives, and the spans give the original back', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(DEEPSEEK_KEY, GITHUB_TOKEN, PRIVATE_KEY, '\r\n'),
  );
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const source = pieces.join(' ');
    const { text, redactions } = await redact(source);
    for (const secret of [DEEPSEEK_KEY, GITHUB_TOKEN, KEY_LINE]) expect(text).not.toContain(secret);
    const restored = redactions.reduceRight(
      (rest, { start, end, placeholderStart: at }) =>
        rest.slice(0, at) + source.slice(start, end) + rest.slice(at + PLACEHOLDER.length),
      text,
    );
    expect(restored).toBe(source);
  });
  await fc.assert(property, { seed: 1 });
});

test('finds a secret wherever it falls in a very long line', async () => {
  const { text } = await redact(`${GITHUB_TOKEN} `.repeat(3000));
  expect(text).toBe(`${PLACEHOLDER} `.repeat(3000));
});

test('a command that is continued over lines loses its password wherever it stands in a long file', async () => {
  const command = 'mysql -u root \\\n  -h db \\\n  -pTr0ub4dor9 shop\n';
  for (let length = 32_720; length < 32_780; length += 5) {
    const { text } = await redact(`${'\n'.repeat(length)}${command}`, 'setup.sh');
    expect(text.slice(length)).toBe(command.replace('Tr0ub4dor9', '⟦REDACTED⟧'));
  }
});
