import { expect, test } from 'vitest';
import { PLACEHOLDER, redact } from '../../src/context/redact.ts';
import { holdsCredentials } from '../../src/context/secret-rules.ts';
import { isCredentialPath } from '../../src/workspace/path-rules.ts';

const PASSWORD = ['Zq01', 'vR8m', 'Kp2x'].join('');
const KEY = ['Zq02f8a7', 'c6d5e4b3', 'a2918f7e'].join('');

/** A file's name, its text with § for the secret, and the secret if it is not the usual one. */
const HIDDEN: [path: string, template: string, secret?: string][] = [
  ['a.php', "define( 'DB_PASSWORD', '§' );", 'swordfish'],
  ['a.php', "'password' => env('DB_PASSWORD', '§'),"],
  ['A.java', 'props.put("password", "§");'],
  ['a.py', 'os.getenv("SECRET_KEY", "§")'],
  ['Web.config', '<add key="SmtpPassword" value="§"/>'],
  ['a.xml', '<property name="hibernate.connection.password">§</property>'],
  ['a.xml', '<db.password>\n  §\n</db.password>'],
  ['a.xml', '<wsse:Password Type="x">§</wsse:Password>'],
  ['a.xml', '<password><![CDATA[§]]></password>', 'a<b]9z'],
  ['a.json', '{"key":"password","value":"§"}'],
  ['a.yaml', '- name: DB_PASSWORD\n  value: "§"'],
  ['a.yaml', '- name: DB_PASSWORD\r\n  value: §\r\n', 'swordfish'],
  ['a.tf', 'variable "db_password" {\n  default = "§"\n}'],

  ['a.ipynb', String.raw`"password = \"§\"\n",`],
  ['a.js', "const signer = process.env.JWT_SECRET || '§';"],
  ['a.js', "const password = process.env.DB || '§';"],
  ['A.cs', 'var found = cfg["Password"] ?? "§";'],
  ['a.sh', 'run "${DB_PASSWORD:-§}"'],
  ['a.properties', 'db.password=${DB_PW:§}'],
  ['A.cs', 'public string Password { get; set; } = "§";'],
  ['a.py', 'password: Optional[str] = "§"'],
  ['a.go', 'var jwtSecret = []byte("§")'],
  ['a.sql', "CREATE LOGIN a WITH PASSWORD = N'§';"],
  ['a.py', 'PASSWORD = """§"""'],
  ['a.py', 'secret_key = (\n    "§"\n)'],
  ['a.py', 'if password == "§":'],
  ['a.py', "SECRET_KEY = '§'", `)${KEY}`],
  ['A.java', 'String API_KEY =\n    "§";', KEY],
  ['a.yaml', 'password: >-\n  §\nuser: app'],
  ['a.yaml', 'db:\n  api_key: |\n    §\n    §\n  user: app', KEY],

  ['a.sql', "CREATE USER app WITH PASSWORD '§';", 'swordfish'],
  ['a.sql', "CREATE USER 'a'@'%' IDENTIFIED BY '§';"],
  ['Dockerfile', 'ENV DB_PASSWORD §', 'swordfish'],
  ['build.gradle', 'storePassword "§"'],
  ['redis.conf', 'requirepass §', 'swordfish'],
  ['a.ps1', 'ConvertTo-SecureString "§" -AsPlainText'],
  ['a.ps1', 'Invoke-Sqlcmd -Password "§"'],
  ['a.sh', 'docker login --password § registry'],
  ['a.sh', 'docker login --password § --username app', 'swordfish'],
  ['a.sh', 'mysql -u root -p§ shop'],
  ['a.sh', 'curl -s \\\n  -u admin:§ https://host.invalid'],
  ['a.sh', "sshpass -p '§' ssh host"],
  ['a.sh', 'curl -H "Authorization: Token §"', KEY],
  ['a.go', 'const dsn = "root:§@tcp(db:3306)/app"'],
  ['', 'the password is "§"', 'swordfish'],
  ['', 'log in with password §.'],
  ['', 'the password for the database is §, try it', 'hunter2!'],
  ['', 'Пароль от базы: §'],
  ['', '密码是§，请检查'],

  ['a.js', "auth: { user: 'bob', pass: '§' }", 'abcd efgh ijkl mnop'],
  ['a.php', '$pass = "§";'],
  ['A.cs', 'const string DbPass = "§";'],
  ['a.sh', 'DBPASS=§'],
  ['a.js', "const PASSWORD_PROD = '§';", 'swordfish'],
  ['a.js', "const PASSWORD_OF_ADMIN = '§';"],
  ['a.js', "const API_KEY_2 = '§';", KEY],
  ['a.js', "const WEATHER_KEY = '§';", KEY],
  ['a.json', '"Jwt": { "Key": "§" }', KEY],

  ...['Zq75.Winter2024', '!Zq76vR8m', 'Zq74(vR8m', 'OnlyLetters'].map((secret): [string, string, string] => [
    'a.json',
    '"Db": "Server=db;Password=§;"',
    secret,
  ]),
  ['a.json', '{"Password": "§"}', 'Zq72 abcd efgh'],
  ['a.yaml', 'db_password: § # rotated', 'Zq15 horse battery'],
  ['a.yaml', 'password: &dbpw §'],
  ['a.yaml', 'db: {password: §, user: app}', 'swordfish'],
  ['a.properties', 'db.pass=§', "Zq83'vR8m;TAIL=3"],
  ['', 'db.pass=§', "Zq83'vR8mTAIL"],
  ['locales/en.json', '"password": "§"'],

  ['a.py', 'url = "postgres://app:§@db/shop"', 'Zqx/vRm+Kpx=='],
  ['a.py', 'url = "amqp://app:§@mq:5672/"', `/${PASSWORD}/`],
  ['A.java', '"jdbc:oracle:thin:scott/§@db:1521:xe"'],
  ['A.java', '"jdbc:mysql://db/shop?user=app&password=§&ssl=true"', 'swordfish'],
  ['A.cs', 'Connect("cache:6379,password=§,ssl=True")'],

  ['a.bat', String.raw`"C:\MySQL\mysqldump.exe" -uroot -p§ shop`],
  ['a.bat', 'curl.exe -s ^\r\n  -u admin:§ https://host.invalid'],
  ['a.sh', 'curl -H "Type: text/xml; charset=utf-8" "host.invalid?a=1&b=2" \\\r\n  -u admin:§'],
  ['a.ps1', 'sqlcmd -S db -U sa `\r\n  -P "§" -Q "select 1"'],
  ['a.bat', String.raw`net use Z: \\files\share /user:bob § /persistent:no`],
  ['a.bat', 'net user bob § /add'],
  ['a.bat', 'signtool sign /f app.pfx /p § app.exe'],
  ['a.sh', 'docker login -u bob -p § registry'],
  ['a.sh', 'redis-cli -h cache -a § ping'],
  ['a.sql', 'CREATE USER app IDENTIFIED BY "§";'],
  ['a.sql', 'CREATE USER app IDENTIFIED BY §;'],
  ['a.js', 'headers: { Authorization: "OAuth §" }', KEY],
  ['a.py', 'smtp.login("bob@mail.invalid", "§")'],
  ['a.py', 'requests.get(url, auth=(user, "§"))'],
  ['A.cs', 'new NetworkCredential("bob", "§")'],
  ['A.java', 'DriverManager.getConnection(\n  url,\n  "root",\n  "§");'],
  ['a.php', "new mysqli('localhost', 'root', '§', 'shop');"],
  ['a.js', "jwt.sign({ id, role }, '§')"],

  ['a.ini', 'db password = §\r\n', 'correct horse battery'],
  ['a.ini', 'secret key = §', 'plain-words-only'],
  ['a.ini', '; password = §', 'correct horse battery'],
  ['a.yaml', '\uFEFFAdmin Password: §', 'correct horse battery'],
  ['a.json', '{"Api Key": "§"}', 'abcdef0123456789abcdef'],
  ['a.properties', 'jwt.secret.key=§', 'plain-words-only'],
  ['appsettings.json', '"JwtSettings": {\r\n    "Key": "§",', 'ThisIsMyLongSigningValue123'],

  ['a.md', '**Password:** §'],
  ['a.md', '- **Пароль**: `§`'],
  ['', 'Токен: §', KEY],
  ['', 'Ключ API: §', KEY],
  ['', '密钥：§，请保密', KEY],
  ['', '口令：§'],
  ['a.py', 'db_pw = "§"'],
  ['a.py', 'psw = "§"'],
  ['a.py', 'parol = "§"'],
  ['a.js', 'headers: { Authorization: "§" }', KEY],
  ['a.cpp', 'const wchar_t* password = L"§";'],
  ['a.cpp', 'TCHAR password[MAX_PATH] = _T("§");'],
  ['a.vb', 'Dim password As String = "§"'],
  ['a.sql', "DECLARE @password NVARCHAR(50) = N'§';"],

  ['a.yaml', '# the old password: § for staging', 'swordfish'],
  ['a.js', "password: '§'", '!SECRET!'],
  ['a.js', "password: '§'", '#MyPassword'],
  ['a.js', "password: '§'", '$UPER_S3CRET'],
];

test.each(HIDDEN.map(([path, template, secret = PASSWORD]) => ({ path, template, secret })))(
  'hides the secret, and only that, in $path: $template',
  async ({ path, template, secret }) => {
    expect((await redact(template.replaceAll('§', secret), path)).text).toBe(template.replaceAll('§', PLACEHOLDER));
  },
);

test.each([
  ['a.py', 'connect(user=u, password=pw1)'],
  ['', 'connect(user=u, password=hash12)'],
  ['a.js', 'login({ password: hash12, user });'],
  ['a.js', 'console.log("password="+pw+"&x")'],
  ['a.py', 'print("password:", value, "user:", user)'],
  ['a.cc', 'out<<"password="<<value<<"\\n";'],
  ['a.c', 'test_pass = count+1;'],
  ['a.c', 'n_pass = 1000;'],
  ['a.h', '#define SET_PASSWORD 0xBA\n#define AES_KEY_GEN 0x0000108aUL'],
  ['a.py', "user_pass = '%s:%s' % pair"],
  ['a.js', "const INVALID_PASSWORD = 'invalid_password';"],
  ['a.js', "const SET_PASSWORD = 'auth/SET_PASSWORD';"],
  ['a.js', "resetPassword: '/reset-password',"],
  ['a.js', "errors.password = 'Must have 8 characters';"],
  ['a.js', 'const type = shown ? "password" : "text-field";'],
  ['a.js', "const fields = ['password', 'username'];"],
  ['a.js', "const key = 'settings.panel2.width';"],
  ['a.php', "'password' => 'required|min:8',"],
  ['a.php', "$request->only('password', 'email');"],
  ['a.json', '"showPassword": "Show"'],
  ['package.json', '"minipass": "^7.1.2"'],
  ['locales/de/auth.json', '"password": "Mindestens 8 Zeichen"'],
  ['a.yaml', 'password: *default_pw'],
  ['a.yaml', 'password: !secret mqtt'],
  ['a.yaml', 'password:\n  type: string\n  "format": "email"'],
  ['a.yaml', '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: {name: db}'],
  ['a.sh', 'login $PASSWORD host1234 "${PASSWORD:?unset}"'],
  ['a.sh', 'docker run --name mysql -p3306:3306 -v $PWD:/data2/db1 mysql'],
  ['nginx.conf', 'fastcgi_pass 127.0.0.1:9000;'],
  ['', 'use the --password option, pass "verbose", and hash the password sha256 style'],
  ['', '密码为6-20位'],
  ['a.js', '"http://localhost:3000?email=bob@mail.invalid"'],
  ['a.js', '"https://cdn.invalid:8443/Zq01vR8mKp2x@2x.png"'],
  ['a.js', '"file://C:/Users/User1/node_modules/@types/node"'],
  ['a.js', '"/login?user=" + user + "&password=" + password'],
  ['a.sh', 'mysql shop; mkdir -pv1234 && docker login registry && mkdir -p build'],
  ['a.bat', String.raw`net use Z: \\files\share /user:bob /persistent:no`],
  ['a.js', 'login("google", "redirect"); login(page, "bob1@mail.invalid")'],
  ['a.ini', 'password = ; set by the installer'],
  ['a.js', "const JWT_KEY = 'jwt_token';"],
  ['a.md', '**Password:** required. Ключ: settings.panel2. 密钥：见第2节'],
  ['a.js', 'const pwsh = "pwsh7.exe", pwm = "timer2";'],
  ['a.vue', '<Field :password="form.password" v-model:secret="clientSecretValue" />'],
  ['a.html', '<app-field [password]="model.value">'],
  ['a.cshtml', '<input name="password" value="@Model.Password">'],
  ['a.sh', 'PASSWORD=`cat file`\nPGPASSWORD=$DB2_PASS'],
  ['a.bat', 'set /p PASSWORD=Enter password: \r\nmysql -u root -p!DB_PASS! shop'],
  ['a.ps1', 'Connect -Password $cred.Password -User bob'],
  ['a.yaml', 'password: "%env(DB_PW)%"'],
  ['a.properties', 'password=@db.password@'],
  ['a.js', "{ password: '#login-password', pwd: 'input[name=pwd]', passwd: 'At least 8 chars' }"],
  ['a.yaml', 'test: mysqladmin ping -p$$MYSQL_ROOT_PASSWORD'],
  ['a.css', '.panel { --pw: 100px; }'],
  ['a.sh', 'mysql shop;mkdir -pv1234'],
  ['a.ps1', 'Invoke-sqlcmd -ServerInstance db -Password $saved'],
  ['a.py', '"EndpointAuthorization": "e72be424d109da1d",'],
])('leaves alone in %s: %s', async (path, text) => {
  expect((await redact(text, path)).text).toBe(text);
});

test('a value is hidden wherever a long file is cut between it and its name', async () => {
  const entry = '- name: DB_PASSWORD\n  value: §\n';
  const { text } = await redact(entry.replace('§', PASSWORD).repeat(5000), 'a.yaml');
  expect(text).not.toContain(PASSWORD);
});

test.each([
  '.netrc.bak',
  'terraform.tfvars.bak',
  'prod.env.backup',
  'env.local',
  'config/secrets.prod.yaml',
  'db-credentials.json',
  'pgpass.conf',
  'auth.json',
  'home/.composer/auth.json',
])('%s is a credential file', (path) => {
  expect(isCredentialPath(path)).toBe(true);
});

test.each([
  'secretary.js',
  'credentials.ts',
  'env.test.ts',
  'locales/en/auth.json',
  'secrets.example.yaml',
  'credentials.schema.json',
  '.github/workflows/scan-secrets.yml',
])('%s is not', (path) => {
  expect(isCredentialPath(path)).toBe(false);
});

test('a sign-in file is told from a translation by its content', () => {
  expect(holdsCredentials(JSON.stringify({ 'github-oauth': { 'github.com': KEY } }))).toBe(true);
  expect(holdsCredentials(JSON.stringify({ OPENAI_API_KEY: null, tokens: { refresh_token: KEY } }))).toBe(true);
  expect(holdsCredentials(JSON.stringify({ bearer: 'Bearer', password: 'Password' }))).toBe(false);
});
